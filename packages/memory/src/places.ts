// Where a count is: its table, and its hash there. Windows that differ only in their offset, anchor or zone share a table, since each customer may
// have their own. Their rows hold the offset or anchor.
import type { Terms } from '@sluicegate/core';

export function tableNameOf(limiter: string, { bucket, series, rule }: Terms): string {
  if (rule.algorithm !== 'fixedWindow') return series;
  return `${limiter}|${bucket}|window:${rule.period}:${rule.anchor === undefined ? 'offset' : 'anchor'}`;
}

/** For terms of one limiter. It spares making the names. */
export function shareTable(one: Terms, other: Terms): boolean {
  const [a, b] = [one.rule, other.rule];
  if (a.algorithm !== 'fixedWindow' || b.algorithm !== 'fixedWindow') return one.series === other.series;
  return one.bucket === other.bucket && a.period === b.period && (a.anchor === undefined) === (b.anchor === undefined);
}

export function offsetOf({ rule }: Terms): number {
  if (rule.algorithm !== 'fixedWindow') return 0;
  return rule.anchor ?? (typeof rule.period === 'number' ? rule.offset % rule.period : rule.offset);
}

/** Drawn for each process, so that nobody can prepare keys that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

function absorb(start: number, text: string): number {
  const { length } = text;
  // Two characters a step, after the first one alone, which an odd length would leave out.
  let hash = Math.imul(start ^ length ^ (text.charCodeAt(0) << 16), 0x297a2d39);
  for (let index = length & 1; index < length; index += 2) {
    hash ^= hash >>> 15;
    hash = Math.imul(hash ^ text.charCodeAt(index) ^ (text.charCodeAt(index + 1) << 16), 0x2c1b3c6d);
  }
  return hash ^ (hash >>> 16);
}

/** 32 well-mixed bits for a count's partition and key. */
export function hashOf(partition: string, key: string): number {
  return absorb(partition.length === 0 ? SEED : absorb(SEED, partition), key);
}

/** Added to a count's hash, so that one key under many offsets does not pile up in one place. */
export function saltOf(offset: number): number {
  return offset === 0 ? 0 : absorb(SEED, `${offset}`);
}
