import { expect, test } from 'vitest';
import { heatsOf } from './run-case.js';

test('only servers over loopback are started anew between rounds', () => {
  expect(heatsOf([{ loopback: true }] as any, 7)).toEqual([[0, 1, 2], [3, 4, 5], [6]]);
  expect(heatsOf([{}] as any, 4)).toEqual([[0, 1, 2, 3]]);
});
