// What things take on V8's heap, with 8-byte references, to hold against `maxKeys` and `maxBytes`.
import { StoreError } from '@sluicegate/core';
import type { KeptReceipt } from '@sluicegate/core/internal';

/** What a count weighs against `maxKeys`: 1 for each 64 characters. */
export const weightOf = (partition: string, key: string): number => (partition.length + key.length + 63) >> 6;

/** A GCRA row's six numbers, and its key's reference and header. A window's row and its place in the index are less. */
const ROW_BYTES = 72;
/** A partition's header, and its reference in an array that grows. */
const PARTITION_BYTES = 28;
const WIDE_CHARACTER = /[^\0-\xff]/;

/** Text is padded to a multiple of 8 bytes. */
const bytesOf = (text: string): number => ((WIDE_CHARACTER.test(text) ? 2 : 1) * text.length + 7) & ~7;

export const rowBytes = (partition: string, key: string): number =>
  ROW_BYTES + bytesOf(key) + (partition === '' ? 0 : PARTITION_BYTES + bytesOf(partition));

/** A cell of a log or of slots. An array that grows keeps up to half as much again in hand, and 16 cells more. */
export const CELL_BYTES = 12;
export const LOG_BYTES = 144;

/** Four numbers, three of them boxed, and their place in a map. */
export const HOLD_BYTES = 160;

/** A receipt's name and its places in a map and a queue; and for each charge, its item, terms, mark and key. */
export const receiptBytes = ({ estimate }: KeptReceipt): number =>
  estimate.items.reduce((bytes, { partition, key }) => bytes + 320 + rowBytes(partition, key), 480);

/** A table with one row: its index, its first page, and the rule that it keeps. */
export const TABLE_BYTES = 2048;

export const storeIsFull = (bound: string, value: number): StoreError =>
  new StoreError(new RangeError(`the memory store is full of live keys (${bound} is ${value})`), 'overloaded');
