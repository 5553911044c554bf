import { expect, test } from 'vitest';
import { heatsOf } from './run-case.js';

test('only servers over loopback are started anew between rounds', () => {
  expect(heatsOf([{ framework: 'express' }] as any, 9)).toEqual([[0, 1, 2, 3], [4, 5, 6, 7], [8]]);
  expect(heatsOf([{}] as any, 5)).toEqual([[0, 1, 2, 3, 4]]);
});
