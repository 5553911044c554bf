import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newItem, termsLike } from '../../model/request.js';
import { bindingOn, claimOf, unitsOf } from './claim-items.js';

const MOST = 2 ** 48 - 1;
const itemOf = (capacity: number, cost: number) =>
  newItem(termsLike({ series: 'a|b|log:1', capacity } as any), '', 'key', 'fit', cost);
const weightOf = (capacity: number, cost: number) => claimOf(itemOf(capacity, cost)).cost;
const nearPowerOfTwo = fc
  .tuple(fc.integer({ min: 0, max: 48 }), fc.integer({ min: -2, max: 2 }))
  .map(([bits, offset]) => Math.min(Math.max(2 ** bits + offset, 1), MOST));
const units = fc.oneof(nearPowerOfTwo, fc.integer({ min: 1, max: MOST }), fc.integer({ min: 1, max: 2 ** 20 }));

test('a weight is as the stored format describes', () => {
  expect(weightOf(40_000, 8000)).toBe(40_000 * 2 ** 24 + 8000);
  expect(weightOf(1_000_000, 300_001)).toBe((2 * 2 ** 19 + 250_000) * 2 ** 24 + 2 ** 19 + 150_001);
});

test('a claim of any size fits its log, and keeps its cost or a trifle more', () => {
  const property = fc.property(units, units, (capacity, cost) => {
    const weight = weightOf(capacity, cost);
    expect(weight).toBeLessThanOrEqual(MOST);
    expect(unitsOf(weight)).toBeGreaterThanOrEqual(cost);
    expect(unitsOf(weight)).toBeLessThanOrEqual(cost <= 2 ** 18 ? cost : cost * 1.00001);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('a claim binds the same limit and lower ones, and none that is plainly higher', () => {
  const property = fc.property(units, units, units, (capacity, cost, other) => {
    const binds = (limit: number) => bindingOn(itemOf(limit, 1), weightOf(capacity, cost)) > 0;
    expect(binds(capacity)).toBe(true);
    if (other < capacity || other > capacity * 1.00001) expect(binds(other)).toBe(other < capacity);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
