import { expect, test } from 'vitest';
import { createLimiter, createStore, type Engine, gcra, manualClock, StoreError } from '../index.js';

const rule = gcra({ limit: 1, period: '1s' });

test.each([undefined, 1])(
  'queued waiters outlast an outage, but not a closed client, with keysPerTransaction %s',
  async (keysPerTransaction) => {
    const clock = manualClock();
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
    await limiter.peek('key');

    fault = 'down';
    while (failures.length === 0) await clock.advanceAsync(100);
    expect(outcome).toBeUndefined();
    fault = 'closed';
    while (outcome === undefined && clock.now() < 600_000) await clock.advanceAsync(100);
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
