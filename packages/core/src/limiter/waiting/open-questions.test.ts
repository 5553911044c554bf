// Priority while the higher waiter has yet to hear that it is refused.
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test } from 'vitest';
import { remote, userEngine } from '../../../test/user-engine.js';
import { type Clock, concurrency, createLimiter, manualClock, type Store } from '../../index.js';

const ROUND_TRIP_MS = 50;

function pipelined(clock: Clock, delayMs = 0): Store {
  const decide = userEngine(clock);
  const run = async (batch: any) => {
    const reply = await decide(batch);
    if (delayMs > 0) await clock.sleep(delayMs);
    return reply;
  };
  return remote(clock, { batchSize: 32, concurrency: 16, run });
}
const distant = (clock: Clock): Store => pipelined(clock, ROUND_TRIP_MS);

function setUp(makeStore: (clock: Clock) => Store, slots: number) {
  const clock = manualClock(0);
  const buckets = {
    user: { key: String, rule: concurrency({ limit: 5 }) },
    team: { key: (user: string) => user[0], rule: concurrency({ limit: slots }) },
  };
  const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets, timeout: '1h' });
  const served = new Map<string, number>();
  const wait = (user: string, priority: number) =>
    void limiter.wait(user, { priority }).then(() => served.set(user, clock.now()));
  return { clock, limiter, served, wait };
}

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', (clock: Clock): Store => pipelined(clock)],
  ['at a distance', distant],
])('on a store %s', (_, makeStore) => {
  test.each([
    ['awaited', true, [5, 0]],
    ['not awaited', false, [5, 0]],
    ['awaited, and the higher has the default priority', true, [0, -1]],
  ])('a newcomer does not take a slot that was just released: %s', async (_, awaits, [high, low]) => {
    const { clock, limiter, served, wait } = setUp(makeStore, 1);
    const holder = limiter.consume('a-holder');
    await clock.advanceAsync(ROUND_TRIP_MS);
    const held = await holder;
    wait('a-high', high);
    const released = limiter.release(held);
    if (awaits) void released.then(() => wait('a-low', low));
    else wait('a-low', low);
    await clock.advanceAsync(1000);
    expect([...served.keys()]).toEqual(['a-high']);
  });

  test('one that gives way on one count keeps its turn on another', async () => {
    const clock = manualClock(0);
    const buckets = {
      user: { key: (subject: string) => subject[0], rule: concurrency({ limit: 5 }) },
      team: { key: (subject: string) => subject[1], rule: concurrency({ limit: 1 }) },
    };
    const limiter = createLimiter({ name: 'test', store: makeStore(clock), buckets, timeout: '1h' });
    const priorities = { zZ: 0, aX: 9, aY: 5, bY: 0 };
    // A waiter that sleeps, so that the others are not answered at once in memory.
    void limiter.wait('zZ');
    const waits = Object.entries(priorities).map(([subject, priority]) =>
      limiter.wait(subject, { priority, maxWait: '1s' }),
    );
    await clock.advanceAsync(2000);
    expect((await Promise.all(waits)).map(({ allowed }) => allowed)).toEqual([false, true, true, false]);
  });

  test('the lowest of three takes nothing that the middle one is gathering', async () => {
    const { clock, limiter, served, wait } = setUp(makeStore, 5);
    void limiter.consume('a-holder', { cost: { team: 3 } });
    wait('a-top', 9);
    void limiter.wait('a-middle', { priority: 5, cost: { team: 4 } });
    wait('a-low', 0);
    await clock.advanceAsync(1000);
    expect([...served.keys()]).toEqual(['a-top']);
  });
});

test('only a lower priority that shares a count waits for an answer', async () => {
  const { clock, served, wait } = setUp(distant, 10);
  wait('a-high', 1);
  wait('a-equal', 1);
  wait('a-low', 0);
  wait('b-low', 0);
  await clock.advanceAsync(1000);
  expect(Object.fromEntries(served)).toEqual({ 'a-high': 50, 'a-equal': 50, 'b-low': 50, 'a-low': 100 });
});

test('it costs a few round trips, however many priorities there are', async () => {
  const { clock, served, wait } = setUp(distant, 1000);
  for (let user = 0; user < 200; user++) wait(`a${user}`, -user);
  await clock.advanceAsync(3 * ROUND_TRIP_MS);
  expect(served.size).toBe(200);
});

test('and one, however many higher ones follow', async () => {
  const { clock, served, wait } = setUp(distant, 1000);
  for (let user = 0; user < 30; user++) {
    wait(`a${user}`, 1);
    if (user === 0) wait('a-low', 0);
    await clock.advanceAsync(10);
  }
  expect(served.get('a-low')).toBe(2 * ROUND_TRIP_MS);
});

test('an answer that is stuck holds a lower priority up only briefly', async () => {
  const withOneStuck = (clock: Clock): Store => {
    const decide = userEngine(clock);
    const run = async (batch: any) => {
      await clock.sleep(batch.counts[0].key === 'a-high' ? 3000 : ROUND_TRIP_MS);
      return decide(batch);
    };
    return remote(clock, { batchSize: 1, concurrency: 16, run });
  };
  const { clock, served, wait } = setUp(withOneStuck, 10);
  wait('a-high', 1);
  wait('a-low', 0);
  await clock.advanceAsync(5 * ROUND_TRIP_MS);
  expect([...served.keys()]).toEqual(['a-low']);
});

test('one that is aborted meanwhile takes nothing, and leaves its line open to others', async () => {
  const { clock, limiter, served, wait } = setUp(distant, 2);
  const giveUp = new AbortController();
  wait('a-high', 1);
  const low = limiter.wait('a-low', { signal: giveUp.signal }).catch((reason) => [reason, clock.now()]);
  giveUp.abort('gave up');
  wait('a-low', 0);
  await clock.advanceAsync(1000);
  expect(await low).toEqual(['gave up', 0]);
  expect([...served.keys()]).toEqual(['a-high', 'a-low']);
});
