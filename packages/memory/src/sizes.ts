// What things take on V8's heap, with 8-byte references, to hold against `maxKeys` and `maxBytes`.
import type { Terms } from '@sluicegate/core';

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

/** A cell of a log. An array that grows keeps up to half as much again in hand, and 16 cells more. */
export const CELL_BYTES = 12;
export const ENTRY_BYTES: number = 2 * CELL_BYTES;
export const LOG_BYTES = 144;

/** Four numbers, three of them boxed, and their place in a map. */
const HOLD_BYTES = 160;

/** What a count pays for a hold before it has one. A reset gives slots a hold, and must work in a full store. */
export const holdBytesInAdvance = ({ holdUse }: Terms): number => (holdUse === 'resets' ? HOLD_BYTES : 0);

export const newHoldBytes = (terms: Terms): number => HOLD_BYTES - holdBytesInAdvance(terms);

/** A table with one row: its index, its first page, and the rule that it keeps. */
export const TABLE_BYTES = 2048;
