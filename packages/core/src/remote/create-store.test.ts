import { hash } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { createLimiter, createStore, type Engine, gcra, manualClock, StoreError } from '../index.js';

const rule = gcra({ limit: 1, period: '1s' });

test.each([undefined, 1])(
  'queued waiters outlast an outage, but not a closed client, with keysPerTransaction %s',
  async (keysPerTransaction) => {
    const clock = manualClock();
    const sleep = vi.spyOn(clock, 'sleep');
    const map = new Map<string, string | undefined>();
    let fault: string | undefined;
    const engine: Engine = {
      transact(keys, step) {
        if (fault !== undefined) throw fault;
        const { result, writes } = step(keys.map((key) => map.get(key)));
        for (const { key, value } of writes) map.set(key, value);
        return result;
      },
      isClosed: (cause) => cause === 'closed',
    };
    const failures: unknown[] = [];
    const store = createStore(engine, { clock, keysPerTransaction });
    const limiter = createLimiter({ name: 'test', store, rule, onError: (error) => failures.push(error) });
    await limiter.consume('key');
    let outcome: unknown;
    limiter.wait('key').catch((error) => {
      outcome = error;
    });
    const advanceUntil = (isDone: () => boolean) =>
      vi.waitUntil(() => clock.advanceAsync(500).then(isDone), { interval: 1, timeout: 30_000 });
    await vi.waitUntil(() => sleep.mock.calls.length > 0, { interval: 1, timeout: 30_000 });

    fault = 'down';
    await advanceUntil(() => failures.length > 0);
    expect(outcome).toBeUndefined();
    fault = 'closed';
    await advanceUntil(() => outcome !== undefined);
    expect(outcome).toEqual(new StoreError('closed'));
  },
);

test('an engine can tell when the limiter has given up', async () => {
  let timeLeft: (() => number) | undefined;
  const store = createStore({
    transact(_keys, _step, given) {
      timeLeft = given;
      expect(timeLeft?.()).toBeGreaterThan(0);
      return new Promise<never>(() => {});
    },
  });
  const limiter = createLimiter({ name: 'test', store, rule, timeout: 300 });
  await expect(limiter.consume('key')).rejects.toThrow('no answer within 300 ms');
  expect(timeLeft?.()).toBe(0);
});

test("an engine's own sha256 names counts as Web Crypto does", async () => {
  const sha256 = vi.fn((text: string) => hash('sha256', text, 'base64url'));
  const asked: unknown[] = [];
  function transact(keys: readonly string[], step: any) {
    asked.push(keys);
    return step([undefined]).result;
  }
  for (const engine of [{ transact }, { transact, sha256 }]) {
    await createLimiter({ name: 'test', store: createStore(engine), rule: gcra({ limit: 1, period: '1s' }) }).peek('é');
  }
  expect([asked[1], sha256.mock.calls.length]).toEqual([asked[0], 1]);
});
