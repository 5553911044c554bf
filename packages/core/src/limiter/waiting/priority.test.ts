// Priority between waiters for different keys that share a count.
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test } from 'vitest';
import { remote } from '../../../test/user-engine.js';
import { fingerprintOf } from '../../digests.js';
import { type Clock, concurrency, createLimiter, gcra, manualClock, type Store, slidingLog } from '../../index.js';

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', remote],
])('on a store %s', (_, makeStore) => {
  function sharing(rule: any, ownPeriod = '1h') {
    const clock = manualClock(0);
    const own = { key: String, rule: slidingLog({ limit: 3, period: ownPeriod }) };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets: { own, all: { rule } } });
    const served: string[] = [];
    const wait = (user: string, priority: number, cost = 1) =>
      void limiter.wait(user, { priority, cost: { all: cost } }).then(({ at }) => served.push(`${user}@${at}`));
    return { clock, limiter, served, wait };
  }

  test('a higher priority goes first when the clock wakes both', async () => {
    const { clock, limiter, served, wait } = sharing(gcra({ limit: 1, period: '1s' }));
    await limiter.consume('first');
    wait('low', 0);
    wait('middle', 1);
    await clock.advanceAsync(100);
    wait('high', 5);
    wait('high', 5);
    await clock.advanceAsync(5000);
    expect(served).toEqual(['high@1000', 'high@2000', 'middle@3000', 'low@4000']);
  });

  test('a lower one does not take the units that a larger cost is gathering, and follows it at once', async () => {
    const { clock, limiter, served, wait } = sharing(slidingLog({ limit: 5, period: '10s' }));
    await limiter.consume('first', { cost: { all: 3 } });
    wait('high', 1, 4);
    await clock.advanceAsync(150);
    wait('low', 0);
    await clock.advanceAsync(10_000);
    expect(served).toEqual(['high@10000', 'low@10000']);
  });

  test('one that waits for a count of its own holds nobody up', async () => {
    const { clock, limiter, served, wait } = sharing(gcra({ limit: 1, period: '1s' }));
    await limiter.consume('high', { cost: { own: 3 } });
    wait('high', 1);
    wait('low', 0);
    await clock.advanceAsync(2000);
    expect(served).toEqual(['low@1000']);
  });

  /** The higher one has used up a count of its own, which is whole again at 2 s. */
  async function behindItsOwn(rule: any) {
    const shared = sharing(rule, '2s');
    await shared.limiter.consume('high', { cost: { own: 3, all: 0 } });
    return shared;
  }

  test('a higher one goes first at a shared count that filled up after it began to wait', async () => {
    const { clock, limiter, served, wait } = await behindItsOwn(slidingLog({ limit: 1, period: '1500ms' }));
    wait('high', 1);
    await clock.advanceAsync(500);
    await limiter.consume('first');
    wait('low', 0);
    await clock.advanceAsync(5000);
    expect(served).toEqual(['high@2000', 'low@3500']);
  });

  test('one that must leave room is still told its true wait when it would not fit anyway', async () => {
    const { clock, limiter, wait } = sharing(slidingLog({ limit: 3, period: '60m' }), '90m');
    await limiter.consume('high', { cost: 3 });
    wait('high', 1);
    await clock.advanceAsync(31 * 60_000);
    const low = limiter.wait('low', { maxWait: '2s' });
    await clock.advanceAsync(2000);
    expect(await low).toMatchObject({ allowed: false, at: 31 * 60_000, retryAfterMs: 29 * 60_000 });
  });

  test('one that waits for a slot of its own leaves no shared slot idle', async () => {
    const clock = manualClock(0);
    const buckets = { own: { key: String, rule: concurrency({ limit: 1 }) }, all: { rule: concurrency({ limit: 2 }) } };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets });
    const [, other] = [await limiter.consume('high'), await limiter.consume('other')];
    void limiter.wait('high', { priority: 1 });
    const low = limiter.wait('low', { maxWait: '5s' });
    await clock.advanceAsync(100);
    await limiter.release(other);
    await clock.advanceAsync(5000);
    expect(await low).toMatchObject({ allowed: true, at: 100 });
  });

  test('a lower one goes as soon as the higher gives up', async () => {
    const { clock, limiter, served, wait } = sharing(slidingLog({ limit: 5, period: '10s' }));
    await limiter.consume('first', { cost: { all: 3 } });
    const giveUp = new AbortController();
    limiter.wait('high', { priority: 1, cost: { all: 4 }, signal: giveUp.signal }).catch(() => {});
    await clock.advanceAsync(100);
    wait('low', 0);
    await clock.advanceAsync(150);
    giveUp.abort();
    await clock.advanceAsync(1000);
    expect(served).toEqual(['low@250']);
  });

  test('a newcomer at the head of the higher line lets no lower one through', async () => {
    const { clock, limiter, served, wait } = sharing(slidingLog({ limit: 5, period: '10s' }));
    await limiter.consume('first', { cost: { all: 3 } });
    wait('high', 1, 4);
    await clock.advanceAsync(100);
    wait('low', 0);
    await clock.advanceAsync(100);
    wait('high', 2, 1);
    await clock.advanceAsync(11_000);
    expect(served).toEqual(['high@200', 'high@10000', 'low@10200']);
  });

  test.each([2, 1])('nor does the turn from one waiter to the next, of priority %d', async (priority) => {
    const { clock, limiter, served, wait } = sharing(slidingLog({ limit: 5, period: '10s' }));
    await limiter.consume('first', { cost: { all: 5 } });
    wait('high', 2, 2);
    await clock.advanceAsync(9500);
    wait('high', priority, 4);
    wait('low', 0);
    await clock.advanceAsync(11_000);
    expect(served).toEqual(['high@10000', 'high@20000', 'low@20000']);
  });

  test('a lower one is told at once, and truly, when its own wait passes maxWait', async () => {
    const { clock, limiter, wait } = sharing(slidingLog({ limit: 1, period: '1h' }));
    await limiter.consume('first');
    wait('high', 1);
    await clock.advanceAsync(0);
    const low = limiter.wait('low', { maxWait: '5s' });
    await clock.advanceAsync(5000);
    expect(await low).toMatchObject({ allowed: false, at: 0, retryAfterMs: 3_600_000 });
  });

  test('a lower one sits out a short block, however long the usage lasts', async () => {
    const { clock, limiter, wait } = sharing(slidingLog({ limit: 5, period: '1h' }));
    await limiter.consume('first');
    await limiter.block('first', '2s', ['all']);
    wait('high', 1);
    await clock.advanceAsync(0);
    const low = limiter.wait('low', { maxWait: '5s' });
    await clock.advanceAsync(5000);
    expect(await low).toMatchObject({ allowed: true, at: 2000 });
  });

  test('keys that only share a fingerprint do not hold each other up', async () => {
    const { clock, limiter, served, wait } = sharing(gcra({ limit: 99, period: '1s' }));
    const keys = ['user144881', 'user558800'];
    const [one, other] = keys.map((key) => fingerprintOf({ terms: {}, partition: '', key } as any));
    expect(one).toBe(other);
    await limiter.consume(keys[0], { cost: { own: 3 } });
    wait(keys[0], 1);
    await clock.advanceAsync(0);
    wait(keys[1], 0);
    await clock.advanceAsync(0);
    expect(served).toEqual([`${keys[1]}@0`]);
  });
});

test('a crowd of priorities leaves no room unused', async () => {
  const clock = manualClock(0);
  const rule = gcra({ limit: 1, period: 10 });
  const buckets = { own: { key: String, rule }, all: { rule } };
  const limiter = createLimiter({ name: 'test', store: memoryStore({ clock }), buckets });
  const waits = Promise.all(Array.from({ length: 150 }, (_, user) => limiter.wait(user, { priority: user })));
  await clock.advanceAsync(5000);
  expect(Math.max(...(await waits).map(({ at }) => at))).toBe(1490);
});
