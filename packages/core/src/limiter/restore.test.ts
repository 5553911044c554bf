import { memoryStore } from '@sluicegate/memory';
import { expect, test, vi } from 'vitest';
import { remote } from '../../test/user-engine.js';
import { concurrency, createLimiter, fixedWindow, gcra, manualClock, StoreError, unlimited } from '../index.js';

const clock = manualClock(0);
const buckets = {
  month: { key: String, rule: fixedWindow({ limit: 1000, period: 'month' }) },
  banned: { key: String, rule: gcra({ limit: 0, period: '1m' }) },
  free: { key: String, rule: unlimited },
  slots: { key: String, rule: concurrency({ limit: 1 }) },
};

test('it raises only the named buckets that can hold usage, and is no decision', async () => {
  const onDecision = vi.fn();
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), buckets, onDecision });
  await limiter.restore('acme', { month: 777, banned: 3, free: 4, slots: undefined });
  expect(Object.values((await limiter.peek('acme')).buckets).map(({ used }) => used)).toEqual([777, 0, 0, 0]);
  expect(onDecision).not.toHaveBeenCalled();
});

test.each<[unknown, RegExp]>([
  [777, /takes a record with the usage of one or more of month, /],
  [{}, /takes a record/],
  [undefined, /usage must be a whole number/],
  [{ month: -1 }, /usage.month must be a whole number/],
  [{ moth: 1 }, /names the bucket 'moth'/],
  [{ month: 1, slots: 1 }, /slots holds slots/],
])('the usage %j is refused, and nothing is charged', async (usage, message) => {
  const store = memoryStore({ clock });
  await expect(createLimiter({ name: 'test', store, buckets }).restore('acme', usage as any)).rejects.toThrow(message);
  expect(store.size).toBe(0);
});

test('a limiter with one bucket takes a number', async () => {
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), rule: buckets.month.rule });
  await limiter.restore('acme', 777);
  expect((await limiter.peek('acme')).remaining).toBe(223);
});

test.each(['allow', memoryStore()] as const)('a failure rejects, whatever onStoreError says', async (onStoreError) => {
  const store = remote(clock, { run: () => Promise.reject(new Error('down')) });
  const limiter = createLimiter({ name: 'test', store, buckets, onStoreError });
  await expect(limiter.restore('acme', { month: 1 })).rejects.toThrow(StoreError);
});
