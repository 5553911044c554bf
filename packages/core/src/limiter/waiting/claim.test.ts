import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gcra } from '../../index.js';
import { newItem } from '../../model/request.js';
import { termsOf } from '../bucket-planner.js';
import { Claim } from './claim.js';

const bucket = { name: 'all', isShadow: false, isGlobal: false };
const itemOf = (limit: number, cost: number) =>
  newItem(termsOf('test', bucket, gcra({ limit, period: 1 })), '', '', 'fit', cost);

/** What another process knows after it has read this claim. */
function claimFor(limit: number, cost: number, since: number) {
  const reader = new Claim();
  const applyToStore = async (request: any) => {
    reader.read({ used: request.items[0].cost } as any);
    expect(request.items[0].cost).toBeLessThan(2 ** 49);
    return request;
  };
  new Claim().make({}, itemOf(limit, cost), since, since, { applyToStore } as any);
  return reader;
}

const amounts = fc.oneof(fc.integer({ min: 1, max: 200 }), fc.integer({ min: 1, max: 2 ** 48 - 1 }));

test('a claim keeps its cost exactly up to 90, and at most 1.1% more above that', () => {
  const property = fc.property(amounts, amounts, (one, other) => {
    const [cost, limit] = [Math.min(one, other), Math.max(one, other)];
    const kept = claimFor(limit, cost, 0).roomKeptFrom(itemOf(limit, 1), undefined);
    expect(kept).toBeGreaterThanOrEqual(cost);
    expect(kept).toBeLessThanOrEqual(cost <= 90 ? cost : 1.011 * cost);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('it binds shorter waits and lower limits, also where its time goes round', () => {
  for (const since of [1e12, 2 ** 28 - 20, 2 ** 28 + 20]) {
    const keptFrom = (limit: number, ownSince: number) =>
      claimFor(50, 3, since).roomKeptFrom(itemOf(limit, 1), ownSince);
    expect([keptFrom(50, since + 100), keptFrom(50, since - 100), keptFrom(50, since)]).toEqual([3, 0, 0]);
    expect([keptFrom(49, since - 100), keptFrom(51, since + 100)]).toEqual([3, 0]);
  }
});
