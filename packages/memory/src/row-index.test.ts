import { expect, test } from 'vitest';
import { hashOf } from './places.js';
import { RowIndex } from './row-index.js';

test.each<[string, (row: number) => [string, string]]>([
  ['numbered keys', (row) => ['', `user-${row}`]],
  ['addresses', (row) => ['', `10.${row >> 16}.${(row >> 8) & 255}.${row & 255}`]],
  ['one key in many tenants', (row) => [`${row}`, 'all']],
])('a million %s spread so that no step of growth moves more than a small share', (_, count) => {
  const index = new RowIndex();
  const hashes = new Set<number>();
  let largest = 0;
  for (let row = 0; row < 1e6; row++) {
    const hash = hashOf(...count(row));
    hashes.add(hash);
    index.add(hash, row);
    largest = Math.max(largest, index.shardOf(hash).length / 2);
  }
  expect(largest).toBeLessThanOrEqual(32_768);
  expect(hashes.size).toBeGreaterThan(999_000);
});
