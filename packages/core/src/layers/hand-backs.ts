// Remembers, in a fixed space and without keeping any key, when this process last handed units back to each key.
// Keys that share a cell only make a cached refusal end early.
import type { StoreRequest } from '../model/request.js';

const CELLS = 4096;

const lastHandBack: number[] = [];
let handBacks = 0;

function cellOf(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = Math.imul(hash ^ key.charCodeAt(index), 0x9e3779b1);
  return (hash >>> 16) % CELLS;
}

/** How many times this process has handed units back. */
export function handBacksSoFar(): number {
  return handBacks;
}

export function noteHandBack({ items }: StoreRequest): void {
  if (handBacks++ === 0) lastHandBack.push(...new Array<number>(CELLS).fill(0));
  for (const { key } of items) lastHandBack[cellOf(key)] = handBacks;
}

/** Whether any of the request's keys may have had units back since {@link handBacksSoFar} gave `soFar`. */
export function handedBackSince(soFar: number, { items }: StoreRequest): boolean {
  return soFar !== handBacks && items.some(({ key }) => lastHandBack[cellOf(key)] > soFar);
}
