import { expect, test, vi } from 'vitest';

async function load() {
  vi.resetModules();
  return {
    ...(await import('./index.js')),
    ...(await import('./internal.js')),
    ...(await import('@sluicegate/memory')),
  };
}
const [one, other] = [await load(), await load()];

test("each copy knows the other's errors, and a subclass knows only its own", () => {
  class Special extends one.StoreError {}
  expect(one.StoreError).not.toBe(other.StoreError);
  expect(new other.StoreError('down')).toBeInstanceOf(one.StoreError);
  expect(new other.LimitError('api', {} as any)).toBeInstanceOf(one.LimitError);
  expect(new other.StoreError('down')).not.toBeInstanceOf(one.LimitError);
  expect(new other.StoreError('down')).not.toBeInstanceOf(Special);
  expect(new Special('down')).toBeInstanceOf(other.StoreError);
  expect(null).not.toBeInstanceOf(one.StoreError);
});

test("onStoreError absorbs the failure of another copy's store", async () => {
  const store = other.createStore({ transact: () => Promise.reject(new Error('down')) });
  const rule = other.gcra({ limit: 1, period: '1m' });
  expect(await one.createLimiter({ name: 'api', store, rule, onStoreError: 'allow' }).consume('a')).toMatchObject({
    allowed: true,
    degraded: true,
  });
});

function twins(rule: any, options = {}) {
  const clock = one.manualClock();
  const store = other.memoryStore({ clock });
  const [mine, theirs] = [one, other].map((copy) => copy.createLimiter({ name: 'api', store, rule, ...options }));
  return { clock, store, mine, theirs };
}

test("another copy's middleware releases a decision's slots", async () => {
  const { mine } = twins(one.concurrency({ limit: 1 }));
  await other.autoRenew(mine, await mine.consume('a'))?.release();
  expect((await mine.peek('a')).remaining).toBe(1);
});

test('decisions and receipts settle in the other copy', async () => {
  const { mine, theirs } = twins(one.fixedWindow({ limit: 10, period: 'day' }));
  expect(await theirs.settle(await mine.consume('a'), 3)).toBe(true);
  expect(await theirs.settle(await mine.receipt(await mine.consume('a')), 4)).toBe(true);
  expect((await mine.peek('a')).remaining).toBe(3);
});

test("what one copy hands back wakes the other's waiters, and ends its cached refusals", async () => {
  const { clock, store, mine, theirs } = twins(one.gcra({ limit: 1, period: '1h' }), { cacheRefusals: '1m' });
  const first = await theirs.consume('a');
  await mine.consume('a');
  await theirs.refund(first);
  expect((await mine.consume('a')).allowed).toBe(true);
  const waiting = mine.wait('a');
  await clock.advanceAsync(1);
  store.clear();
  expect((await waiting).at).toBe(1);
});
