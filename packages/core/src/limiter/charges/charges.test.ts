import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { userEngine } from '../../../test/user-engine.js';
import {
  applyRequest,
  type CountState,
  concurrency,
  countState,
  createBatchStore,
  createLimiter,
  type Item,
  LimitError,
  manualClock,
  StoreError,
  type SyncStore,
  slidingLog,
  unlimited,
} from '../../index.js';
import { upsert } from '../../maps.js';

const SECRET = 'sk-a-secret-token';
const buckets = {
  tokens: { key: String, rule: slidingLog({ limit: 100, period: '1h' }) },
  exports: { key: String, rule: slidingLog({ limit: 5, period: '1h' }) },
  slots: { key: String, rule: concurrency({ limit: 1, lease: '3s' }) },
};

function setUp(where: string, options: object = {}) {
  const clock = manualClock(1e12);
  const run = vi.fn(userEngine(clock));
  const store =
    where === 'memory' ? memoryStore({ clock }) : createBatchStore({ batchSize: 8, concurrency: 1, run }, { clock });
  const limiter = createLimiter({ name: 'test', store, buckets, ...options });
  const usage = async () => Object.values((await limiter.peek(SECRET)).buckets).map(({ used }) => used);
  return {
    clock,
    run,
    store,
    limiter,
    usage,
    charge: () => limiter.consume(SECRET, { cost: { tokens: 50, exports: 0 } }),
  };
}

describe.each(['memory', 'a server'])('on %s', (where) => {
  test('a copy of an allowed decision is refused, naming receipt', async () => {
    const { limiter, charge, usage } = setUp(where);
    const decision = await charge();
    for (const copy of [{ ...decision }, structuredClone(decision)]) {
      await expect(limiter.refund(copy)).rejects.toThrow(/a copy.*receipt/);
      await expect(limiter.release(copy)).rejects.toThrow(TypeError);
    }
    const others = [{ ...(await charge()) }, await limiter.peek('other')];
    expect(await Promise.all(others.map((other) => limiter.refund(other)))).toEqual([false, false]);
    expect(await usage()).toEqual([50, 0, 1]);
  });

  test('a receipt is URL-safe, hides the key, and leaves the slots with the decision', async () => {
    const { limiter, charge, usage } = setUp(where);
    const decision = await charge();
    const receipt = await limiter.receipt(decision);
    expect(receipt).toMatch(/^[\w-]+$/);
    expect(Buffer.from(receipt.slice(4), 'base64url').toString()).not.toContain(SECRET);
    await expect(limiter.settle(receipt, { exports: 1 })).rejects.toThrow(/never checked/);
    await expect(limiter.settle(receipt, -1)).rejects.toThrow(RangeError);
    expect(await limiter.settle(receipt, 20)).toBe(true);
    expect(await limiter.refund(receipt)).toBe(false);
    expect(await usage()).toEqual([20, 0, 1]);
    expect(await limiter.refund(decision)).toBe(false);
    expect(await usage()).toEqual([20, 0, 0]);
  });

  test('a receipt with any character changed never applies, and does not spend the true one', async () => {
    const { limiter, charge, usage } = setUp(where);
    const receipt = await limiter.receipt(await charge());
    for (let at = 0; at <= receipt.length; at++) {
      const altered = receipt.slice(0, at) + (receipt[at] === 'B' ? 'C' : 'B') + receipt.slice(at + 1);
      expect(await limiter.refund(altered).catch((error) => error.name)).toBeOneOf([false, 'TypeError']);
    }
    expect(await usage()).toEqual([50, 0, 1]);
    expect(await limiter.refund(receipt)).toBe(true);
  });

  test("other text is refused unquoted, and so is another limiter's receipt", async () => {
    const { limiter, store, charge } = setUp(where);
    for (const text of ['', SECRET, 'sg1_', 'sg1_e30', 'sg2_e30', `sg2_${'A'.repeat(2 ** 20)}`])
      await expect(limiter.refund(text)).rejects.toThrow(/got other text$/);
    const other = createLimiter({ name: 'other', store, buckets });
    await expect(other.refund(await limiter.receipt(await charge()))).rejects.toThrow(/from the limiter 'test'/);
  });

  test('a receipt ends after validFor', async () => {
    const { clock, limiter } = setUp(where);
    const receiptFor = async (key: string) => limiter.receipt(await limiter.consume(key), { validFor: '1s' });
    const [early, late] = [await receiptFor('a'), await receiptFor('b')];
    clock.advance(999);
    expect(await limiter.refund(early)).toBe(true);
    clock.advance(1);
    expect(await limiter.refund(late)).toBe(false);
  });

  describe.each(['decision', 'receipt'])('bad input does not spend a %s', (kind) => {
    test.each<[unknown, RegExp]>([
      [1250, /cost was a record, so settle it with one/],
      [{}, /names no bucket/],
      [{ tokens: undefined }, /names no bucket/],
    ])('%j after a record cost', async (actual, message) => {
      const { limiter, usage } = setUp(where);
      const decision = await limiter.consume(SECRET, { cost: { tokens: 40 } });
      const charge = kind === 'receipt' ? await limiter.receipt(decision) : decision;
      const error = await limiter.settle(charge, actual as any).catch((reason) => reason);
      expect([error.name, error.message]).toEqual(['TypeError', expect.stringMatching(message)]);
      expect(await usage()).toEqual([40, 1, 1]);
      expect(await limiter.settle(charge, { tokens: 12 })).toBe(true);
      expect((await usage()).slice(0, 2)).toEqual([12, 1]);
    });
  });

  test('a number does not settle a record whose named bucket is unlimited for this subject', async () => {
    const { limiter } = setUp(where, { buckets: { ...buckets, tokens: { key: String, rule: unlimited } } });
    const decision = await limiter.consume(SECRET, { cost: { tokens: 4000 } });
    await expect(limiter.settle(decision, 1250)).rejects.toThrow(/cost was a record/);
  });

  test('a number settles a numeric cost, a record on one rate bucket, and any cost to 0', async () => {
    const { limiter } = setUp(where);
    const settled = async (key: string, cost: any, actual: number) => {
      await limiter.settle(await limiter.consume(key, { cost }), actual);
      return Object.values((await limiter.peek(key)).buckets).map(({ used }) => used);
    };
    expect(await settled('a', 4, 2)).toEqual([2, 2, 0]);
    expect(await settled('b', { tokens: 40, exports: 0 }, 2)).toEqual([2, 0, 0]);
    expect(await settled('c', { tokens: 40 }, 0)).toEqual([0, 0, 0]);
  });

  test('a refund by receipt wakes a waiter and ends a cached refusal at once', async () => {
    const { clock, limiter } = setUp(where, { buckets: { tokens: buckets.tokens }, cacheRefusals: '1m' });
    const receipt = await limiter.receipt(await limiter.consume(SECRET, { cost: 100 }));
    expect((await limiter.consume(SECRET)).allowed).toBe(false);
    const waiting = limiter.wait(SECRET);
    await clock.advanceAsync(5);
    await limiter.refund(receipt);
    expect((await waiting).at).toBe(1e12 + 5);
    expect((await limiter.consume(SECRET)).allowed).toBe(true);
  });

  test('calls on one decision run in order', async () => {
    const { clock, limiter, charge, usage } = setUp(where);
    const decision = await charge();
    clock.advance(2000);
    const calls = [
      limiter.renew(decision),
      limiter.renew(decision),
      limiter.release(decision),
      limiter.renew(decision),
    ];
    expect(await Promise.all(calls)).toEqual([true, true, true, false]);
    expect(await usage()).toEqual([50, 0, 0]);
  });

  test.each(['returns', 'throws'])('run holds its slot past the lease until the task %s', async (how) => {
    const { clock, limiter, usage } = setUp(where);
    const task = () => clock.sleep(10_000).then(() => (how === 'returns' ? 'done' : Promise.reject('done')));
    const outcome = limiter.run(SECRET, task).catch((reason) => reason);
    await clock.advanceAsync(9999);
    const refusal = await limiter.run(SECRET, task, { maxWait: 0 }).catch((error) => error);
    expect(refusal).toBeInstanceOf(LimitError);
    expect(refusal.decision.deniedBy).toEqual(['slots']);
    await clock.advanceAsync(1);
    expect(await outcome).toBe('done');
    expect(await usage()).toEqual([1, 1, 0]);
  });
});

describe.each(['throw', 'allow'])('when the store fails, under %s', (onStoreError) => {
  async function expectFailure(call: Promise<boolean>) {
    if (onStoreError === 'throw') await expect(call).rejects.toThrow(StoreError);
    else expect(await call).toBe(false);
  }

  test('a renewal can be made again', async () => {
    const { clock, run, limiter, charge, usage } = setUp('a server', { onStoreError });
    const decision = await charge();
    run.mockRejectedValueOnce(new Error('down'));
    await expectFailure(limiter.renew(decision));
    clock.advance(2000);
    expect(await limiter.renew(decision)).toBe(true);
    clock.advance(2000);
    expect(await usage()).toEqual([50, 0, 1]);
  });

  describe.each(['decision', 'receipt'])('a correction by %s', (kind) => {
    async function charged() {
      const world = setUp('a server', { onStoreError });
      const decision = await world.charge();
      return { ...world, made: kind === 'receipt' ? await world.limiter.receipt(decision) : decision };
    }

    test('that was never sent can be made again', async () => {
      const { run, limiter, made, usage } = await charged();
      run.mockImplementationOnce(async (batch) => {
        batch.isUnsent = true;
        throw new Error('down');
      });
      await expectFailure(limiter.settle(made, 70));
      expect([await limiter.settle(made, 70), await limiter.settle(made, 70)]).toEqual([true, false]);
      expect((await usage())[0]).toBe(70);
    });

    test('whose reply was lost is not made twice', async () => {
      const { run, limiter, made, usage } = await charged();
      const decide = run.getMockImplementation() as any;
      // A receipt's first batch spends its marker.
      if (kind === 'receipt') run.mockImplementationOnce(decide);
      run.mockImplementationOnce((batch) => decide(batch).then(() => Promise.reject(new Error('lost'))));
      await expectFailure(limiter.settle(made, 70));
      expect(await limiter.settle(made, 70)).toBe(false);
      expect((await usage())[0]).toBe(70);
    });
  });

  test('a receipt that could not be made leaves the right to settle with the decision', async () => {
    const { run, limiter, charge } = setUp('a server', { onStoreError });
    const decision = await charge();
    run.mockRejectedValueOnce(new Error('down'));
    await expectFailure(limiter.receipt(decision).then(limiter.refund));
    expect(await limiter.refund(decision)).toBe(true);
  });

  test("run still gives its task's value, and tells onError", async () => {
    const onError = vi.fn();
    const { run, limiter } = setUp('a server', { onStoreError, onError });
    expect(await limiter.run(SECRET, () => run.mockRejectedValue(new Error('down')) && 'done')).toBe('done');
    expect(onError).toHaveBeenCalledOnce();
  });
});

test("a store's failure fails no receipt of a limiter that has only shadow buckets", async () => {
  const { run, limiter, charge } = setUp('a server', { shadow: true });
  const [receipt, other] = [await limiter.receipt(await charge()), await limiter.consume('other')];
  run.mockRejectedValue(new Error('down'));
  expect(await limiter.refund(receipt)).toBe(false);
  expect(await limiter.refund(await limiter.receipt(other))).toBe(false);
});

test("a user's own store inside the process settles receipts too", async () => {
  const states = new Map<string, CountState>();
  const stateOf = ({ terms, key }: Item) => upsert(states, terms.series + key, () => countState(terms.algorithm));
  const store: SyncStore = {
    synchronous: true,
    bind: () => (request) => applyRequest(request, request.items.map(stateOf), Date.now()),
  };
  const [one, other] = [1, 2].map(() => createLimiter({ name: 'test', store, buckets }));
  const receipt = await one.receipt(await one.consume('a', { cost: 5 }));
  expect([await other.settle(receipt, 2), await one.settle(receipt, 2)]).toEqual([true, false]);
  expect((await one.peek('a')).buckets.tokens.used).toBe(2);
});

test('a degraded decision gives a receipt that does nothing', async () => {
  const { run, limiter, charge } = setUp('a server', { onStoreError: memoryStore() });
  run.mockRejectedValueOnce(new Error('down'));
  const receipt = await limiter.receipt(await charge());
  expect(await limiter.refund(receipt)).toBe(false);
  expect(run.mock.calls.length).toBe(1);
});

describe('paying into a bucket that was given 0 is an error', () => {
  const limiterOf = (rule: any) =>
    createLimiter({ name: 'api', store: memoryStore(), buckets: { only: { key: String, rule } } });

  test('when it is one of slots', async () => {
    const limiter = limiterOf(concurrency({ limit: 1 }));
    const decision = await limiter.consume('a', { cost: { only: 0 } });
    await expect(limiter.settle(decision, { only: 1 })).rejects.toThrow(/never checked/);
  });

  test('by a receipt that charged nothing, which otherwise does nothing', async () => {
    const limiter = limiterOf(slidingLog({ limit: 1, period: '1h' }));
    const receipt = await limiter.receipt(await limiter.consume('a', { cost: { only: 0 } }));
    await expect(limiter.settle(receipt, { only: 1 })).rejects.toThrow(/never checked/);
    expect(await limiter.settle(receipt, 1)).toBe(false);
  });
});
