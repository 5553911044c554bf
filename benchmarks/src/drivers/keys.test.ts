import { expect, test } from 'vitest';
import { keysFor } from './keys.js';

test('fresh keys have 15 characters, and come round again', () => {
  const nextKey = keysFor({ store: 'memory', library: 'gcra', keys: 12, inFlight: 1, freshStrings: true });
  const keys = Array.from({ length: 13 }, nextKey);
  expect(keys.slice(10)).toEqual(['user-0000000010', 'user-0000000011', 'user-0000000000']);
});
