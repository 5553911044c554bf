import type { Hold } from '@sluicegate/core';
import { blankCells } from '@sluicegate/core/internal';

export const PAGE_ROWS = 256;

/** A run of rows. Numbers side by side take a fraction of the room of an object for each key. */
export interface Page {
  readonly keys: string[];
  /** Empty for rows without a partition. */
  readonly partitions: string[];
  readonly cells: number[];
  /** For an algorithm whose state grows, each row's own cells. */
  readonly logs: number[][];
  /** By row. Made with the first, since most pages never have one. */
  holds: Map<number, Hold> | undefined;
  /** No row here dies before this. */
  soonest: number;
}

/** With room for this many rows. Writing past that makes it grow, by more than it needs. */
export function newPage(rows: number, stride: number): Page {
  const keys = new Array<string>(rows).fill('');
  return {
    keys,
    partitions: [],
    cells: blankCells(Math.max(rows * stride, 1)),
    logs: [],
    holds: undefined,
    soonest: Infinity,
  };
}

export const partitionAt = ({ partitions }: Page, at: number): string => (at < partitions.length ? partitions[at] : '');

export function setPartition({ partitions }: Page, at: number, partition: string): void {
  if (partition === '' && at >= partitions.length) return;
  while (partitions.length < at) partitions.push('');
  partitions[at] = partition;
}
