import { getEventListeners } from 'node:events';
import { setImmediate as turn } from 'node:timers/promises';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { remote, userEngine } from '../../test/user-engine.js';
import {
  type Clock,
  concurrency,
  createBatchStore,
  createLimiter,
  fixedWindow,
  gcra,
  manualClock,
  type Store,
  slidingLog,
  systemClock,
} from '../index.js';

const sharing = (store: Store, all: any, user: any = gcra({ limit: 1e6, period: '1s' })) =>
  createLimiter({ name: 'shared', store, buckets: { user: { key: String, rule: user }, all: { rule: all } } });

describe.each([
  ['in the process', (clock: Clock): Store => memoryStore({ clock })],
  ['outside the process', remote],
])('wait, on a store %s', (_, makeStore) => {
  function setUp(rule: any = gcra({ limit: 1, period: '1s', burst: 5 })) {
    const clock = manualClock(0);
    const store = makeStore(clock);
    let asked = 0;
    const counted = () => {
      asked++;
      return rule;
    };
    const limiter = createLimiter({ name: 'test', store, rule: counted });
    const pass = async (ms: number) => {
      await turn();
      clock.advance(ms);
      await turn();
    };
    return { clock, store, limiter, pass, rule, asked: () => asked };
  }

  test('serves in order, so small costs do not starve a large one', async () => {
    const { limiter, pass, store, rule } = setUp();
    const twin = createLimiter({ name: 'test', store, rule });
    const served: string[] = [];
    for (const [index, cost] of [5, 3, 1, 2, 0].entries()) {
      void (index % 2 ? limiter : twin).wait('a', { cost }).then(({ at }) => served.push(`${cost}@${at}`));
    }
    expect((await limiter.wait('b')).at).toBe(0);
    for (let step = 0; step < 12; step++) await pass(500);
    expect(served).toEqual(['5@0', '3@3000', '1@4000', '2@6000', '0@6000']);
  });

  test('a higher priority goes first, even past a waiter that is asleep', async () => {
    const { clock, limiter } = setUp();
    await limiter.consume('a', { cost: 5 });
    const served: string[] = [];
    for (const [index, priority] of [0, -1, 0, 5, 5, 0.5].entries()) {
      void limiter.wait('a', { priority, cost: index === 0 ? 3 : 1 }).then(({ at }) => served.push(`${index}@${at}`));
      await clock.advanceAsync(1);
    }
    await clock.advanceAsync(9000);
    expect(served).toEqual(['3@1000', '4@2000', '5@3000', '0@6000', '2@7000', '1@8000']);
  });

  test("a slot's hint never ends a wait before maxWait, and a release ends it at once", async () => {
    const { clock, limiter } = setUp(concurrency({ limit: 1, lease: '1h' }));
    const held = await limiter.consume('a');
    const ends: string[] = [];
    for (const maxWait of [2500, 130, 0, 9000]) {
      void limiter.wait('a', { maxWait }).then(({ allowed }) => ends.push(`${allowed}@${clock.now()}`));
    }
    await clock.advanceAsync(3333);
    await limiter.release(held);
    await clock.advanceAsync(1);
    expect(ends).toEqual(['false@0', 'false@130', 'false@2500', 'true@3333']);
  });

  test('a freed slot goes by priority and then to each key in turn', async () => {
    const { clock, store } = setUp();
    const limiter = sharing(store, concurrency({ limit: 1 }));
    let order = '';
    const task = (name: string) => () => clock.sleep(10).then(() => (order += name));
    for (const name of 'aaacaB') {
      void limiter.run(name, task(name), { priority: name === 'B' ? 9 : 0 });
      await clock.advanceAsync(1);
    }
    await clock.advanceAsync(100);
    expect(order).toBe('aBacaa');
  });

  test("one key's small waits do not starve another's large one on a count that they share", async () => {
    const { clock, store } = setUp();
    const limiter = sharing(store, gcra({ limit: 40_000, period: '1m' }));
    await limiter.consume('small', { cost: 40_000 });
    for (let call = 0; call < 200; call++) void limiter.wait('small', { cost: 500 });
    const large = limiter.wait('large', { cost: 8000, maxWait: '2m' });
    await clock.advanceAsync(120_000);
    expect(await large).toSatisfy(({ allowed, at }: any) => allowed && at < 30_000);
  });

  test.each(['its own slot', 'a block'])('a waiter that is held up by %s leaves no slot idle', async (why) => {
    const { clock, store } = setUp();
    const limiter = sharing(store, concurrency({ limit: 2, lease: '1h' }), concurrency({ limit: 1, lease: '1h' }));
    const [, freed] = [await limiter.consume(why === 'a block' ? 'y' : 'a'), await limiter.consume('z')];
    void limiter.wait('a');
    await clock.advanceAsync(1000);
    if (why === 'a block') await limiter.block('a', '1h', ['user']);
    await limiter.release(freed);
    const other = limiter.wait('b', { maxWait: '4s' });
    await clock.advanceAsync(4000);
    expect((await other).allowed).toBe(true);
  });

  test('a block is reported at once, even beside a claim, and a short one does not end a wait for a slot', async () => {
    const { clock, store } = setUp();
    const limiter = sharing(store, concurrency({ limit: 1, lease: '1h' }));
    const held = await limiter.consume('z');
    await limiter.block('a', 100, ['all']);
    const patient = limiter.wait('a', { maxWait: 900 });
    await clock.advanceAsync(800);
    await limiter.release(held);
    expect(await patient).toMatchObject({ allowed: true, at: 800 });

    void limiter.wait('a');
    await clock.advanceAsync(800);
    await limiter.block('b', '1h', ['all']);
    expect(await limiter.wait('b', { maxWait: 1500 })).toMatchObject({ blocked: true, retryAfterMs: 3_600_000 });
  });

  test('a short block beside a claim is not taken for a long wait', async () => {
    const { clock, store } = setUp();
    const limiter = sharing(store, gcra({ limit: 1, period: '1m', burst: 4 }));
    await limiter.consume('z', { cost: 4 });
    void limiter.wait('a', { cost: 4 });
    await clock.advanceAsync(239_500);
    await limiter.consume('z', { cost: 2 });
    await clock.advanceAsync(600);
    await limiter.block('b', '2s', ['all']);
    expect(await limiter.wait('b', { maxWait: '1s' })).toMatchObject({ blocked: true, retryAfterMs: 2000 });
  });

  test.each([
    gcra({ limit: 10, period: '1s', burst: 1 }),
    slidingLog({ limit: 1, period: 100 }),
    fixedWindow({ limit: 1, period: 100 }),
    slidingLog({ limit: 5, period: 500 }),
  ])('turns among many keys leave no room unused under %j', async (rule) => {
    const { clock, store } = setUp();
    const limiter = sharing(store, rule);
    const waits = Promise.all(Array.from({ length: 30 }, (_, user) => limiter.wait(user)));
    await clock.advanceAsync(30_000);
    expect(Math.max(...(await waits).map(({ at }) => at))).toBeLessThanOrEqual(3000);
  });

  test('an unblock wakes a waiter', async () => {
    const { clock, limiter } = setUp();
    await limiter.block('a', '1h');
    const waiting = limiter.wait('a');
    await clock.advanceAsync(5);
    await limiter.unblock('a');
    expect(await waiting).toMatchObject({ allowed: true, at: 5 });
  });

  test('sleeps instead of polling', async () => {
    const { limiter, pass, asked } = setUp();
    await limiter.consume('a', { cost: 5 });
    const waiting = limiter.wait('a');
    await pass(0);
    const before = asked();
    for (let step = 0; step < 100; step++) await pass(10);
    expect((await waiting).at).toBe(1000);
    expect(asked() - before).toBe(1);
  });

  test('gives up as soon as maxWait cannot be met', async () => {
    const { limiter, pass } = setUp();
    await limiter.consume('a', { cost: 5 });
    expect(await limiter.wait('a', { maxWait: 999 })).toMatchObject({ reason: 'limited', retryAfterMs: 1000 });
    expect(await limiter.wait('a', { maxWait: 0 })).toMatchObject({ reason: 'limited' });
    const [first, second, third] = [1000, undefined, 1500].map((maxWait) => limiter.wait('a', { maxWait }));
    await pass(400);
    expect(await limiter.wait('a', { maxWait: 599 })).toMatchObject({ reason: 'limited', at: 400, retryAfterMs: 600 });
    expect(await limiter.wait('a', { cost: 6 })).toMatchObject({ reason: 'exceeds-capacity' });
    await pass(600);
    expect(await first).toMatchObject({ allowed: true, at: 1000 });
    expect(await third).toMatchObject({ allowed: false, at: 1000 });
    await pass(1000);
    expect(await second).toMatchObject({ allowed: true, at: 2000 });
  });

  test('a waiter that gives up does not have the whole line ask', async () => {
    const { clock, limiter, asked } = setUp(concurrency({ limit: 1, lease: '1h' }));
    await limiter.consume('a');
    for (let waiter = 0; waiter < 200; waiter++) {
      void limiter.wait('a', { maxWait: '1s' });
      await clock.advanceAsync(1);
    }
    await clock.advanceAsync(1000);
    expect(asked()).toBeLessThan(200 * 5);
  });

  test('an abort charges nothing, and lets the next waiter move up', async () => {
    const { limiter, pass } = setUp();
    await expect(limiter.wait('a', { signal: AbortSignal.abort('early') })).rejects.toBe('early');
    await limiter.consume('a', { cost: 4 });
    const controller = new AbortController();
    const aborted = [5, 1].map((cost) =>
      limiter.wait('a', { cost, signal: controller.signal }).catch((reason) => reason),
    );
    const next = limiter.wait('a');
    await pass(0);
    controller.abort('stop');
    expect(await Promise.all(aborted)).toEqual(['stop', 'stop']);
    expect(await next).toMatchObject({ allowed: true, at: 0, remaining: 0 });
  });

  test.each(['refund', 'reset'])("a teammate's %s wakes every waiter that the team's count holds up", async (call) => {
    const { store, pass } = setUp();
    const rule = slidingLog({ limit: 2, period: '1h' });
    const buckets = { user: { key: String, rule }, team: { key: () => 'acme', rule } };
    const limiter = createLimiter({ name: 'teams', store, buckets });
    const charge = await limiter.consume('mate', { cost: 2 });
    const waiting = Promise.all([limiter.wait('ann'), limiter.wait('bob')]);
    await pass(5);
    await (call === 'refund' ? limiter.refund(charge) : limiter.reset('mate', ['team']));
    expect(await waiting).toMatchObject([{ at: 5 }, { at: 5 }]);
  });

  test('a stream of refunds has only the first of a crowd ask again, and none is slept through', async () => {
    const { store, pass } = setUp();
    const rule = vi.fn(() => slidingLog({ limit: 100, period: '1h' }));
    const buckets = { user: { key: String, rule: gcra({ limit: 99, period: '1h' }) }, team: { key: () => 1, rule } };
    const limiter = createLimiter({ name: 'teams', store, buckets });
    const charges = await Promise.all(Array.from({ length: 100 }, (_, mate) => limiter.consume(`mate${mate}`)));
    const first = Promise.race(Array.from({ length: 400 }, (_, user) => limiter.wait(user, { cost: 50 })));
    await pass(0);
    rule.mockClear();
    for (const charge of charges.slice(0, 50)) await limiter.refund(charge).then(() => pass(0));
    expect(rule.mock.calls.length).toBeLessThanOrEqual(51);
    expect(await first).toMatchObject({ allowed: true, at: 0 });
  });

  test('units that come back to a bucket that is not in the way wake nobody', async () => {
    const { store, pass } = setUp();
    const rule = vi.fn(() => slidingLog({ limit: 1, period: '1h' }));
    const buckets = {
      user: { key: String, rule },
      team: { key: () => 'acme', rule: gcra({ limit: 9, period: '1h' }) },
    };
    const limiter = createLimiter({ name: 'teams', store, buckets });
    const [, charge] = [await limiter.consume('ann'), await limiter.consume('mate')];
    void limiter.wait('ann');
    await pass(0);
    rule.mockClear();
    await limiter.refund(charge);
    await pass(0);
    expect(rule).not.toHaveBeenCalled();
  });

  test('waiters that share a signal add one listener to it, and leave none', async () => {
    const { limiter, pass } = setUp();
    const controller = new AbortController();
    const { signal } = controller;
    await limiter.wait('a', { cost: 5, signal });
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
    const waits = Array.from({ length: 30_000 }, (_, call) => limiter.wait(call % 2 ? 'a' : 'b', { signal }));
    const ends = Promise.allSettled(waits);
    await pass(0);
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    controller.abort();
    expect((await ends).filter(({ status }) => status === 'fulfilled')).toHaveLength(5);
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
  });

  test('a refund or a reset wakes the line', async () => {
    const { limiter, pass } = setUp(slidingLog({ limit: 1, period: '1h' }));
    const charge = await limiter.consume('a');
    const [first, second] = [limiter.wait('a'), limiter.wait('a')];
    await pass(5);
    await limiter.refund(charge);
    expect(await first).toMatchObject({ allowed: true, at: 5 });
    await limiter.reset('a');
    expect(await second).toMatchObject({ allowed: true, at: 5 });
  });
});

test('an abort ends a wait that only a shadow takes part in, and charges nothing', async () => {
  const rule = gcra({ limit: 5, period: '1h' });
  const limiter = createLimiter({ name: 'test', store: remote(manualClock(0)), rule, shadow: true });
  const giveUp = new AbortController();
  const waiting = limiter.wait('a', { signal: giveUp.signal });
  giveUp.abort('gave up');
  await expect(waiting).rejects.toBe('gave up');
  expect((await limiter.peek('a')).remaining).toBe(5);
});

describe('wait, on a store 50 ms away', () => {
  function setUp(rule: any) {
    const clock = manualClock(0);
    const decide = userEngine(clock);
    const run = vi.fn(async (batch: any) => {
      const reply = await decide(batch);
      await clock.sleep(50);
      return reply;
    });
    const store = createBatchStore({ batchSize: 32, concurrency: 16, run }, { clock });
    const limiter = createLimiter({ name: 'test', store, rule, timeout: '1h' });
    /** Lets time pass until every call has ended, and gives each one's outcome and time. */
    async function play(calls: Promise<any>[]) {
      const ends: any[] = [];
      const note = (index: number) => (outcome: any) => (ends[index] = { outcome, time: clock.now() });
      let isOver = false;
      void Promise.all(calls.map((call, index) => call.then(note(index), note(index)))).then(() => (isOver = true));
      for (await turn(); !isOver; await turn()) clock.advance(10);
      return ends;
    }
    const waits = (options: (call: number) => object) =>
      play(Array.from({ length: 100 }, (_, call) => limiter.wait('a', options(call))));
    return { clock, run, store, limiter, play, waits };
  }
  const latest = (ends: any[]) => Math.max(...ends.map(({ time }) => time));
  const admitted = (ends: any[]) => ends.filter(({ outcome }) => outcome.allowed).length;

  test('waiters that all fit take two round trips, in order', async () => {
    const ends = await setUp(gcra({ limit: 1, period: '1h', burst: 150 })).waits((call) => ({ cost: 1 + (call % 2) }));
    expect(latest(ends)).toBe(100);
    expect(ends.map(({ outcome }) => outcome.remaining)).toEqual(
      ends.map((_, call) => 149 - Math.floor(1.5 * call + 0.5)),
    );
  });

  test('those that will not fit in time are told together', async () => {
    const ends = await setUp(gcra({ limit: 1, period: '1h', burst: 40 })).waits(() => ({ maxWait: '1s' }));
    expect(admitted(ends)).toBe(40);
    expect(latest(ends)).toBeLessThanOrEqual(150);
  });

  test.each([
    ['is admitted in each round trip', gcra({ limit: 1, period: 50 * 2, burst: 2 })],
    ['is refused in each round trip', gcra({ limit: 1, period: '1h', burst: 2 })],
    ['is never refused', gcra({ limit: 2, period: 50 })],
  ])('maxWait holds for every waiter of a line that %s', async (_, rule) => {
    const ends = await setUp(rule).waits((call) => ({ cost: 1 + (call % 2), maxWait: '1s' }));
    expect(latest(ends)).toBeLessThanOrEqual(1200);
  });

  test('maxWait holds while ever higher priorities go to the front', async () => {
    const { clock, limiter, play } = setUp(concurrency({ limit: 1, lease: '1h' }));
    await play([limiter.consume('a')]);
    const startedAt = clock.now();
    for (let priority = 1; priority <= 100; priority++)
      void clock.sleep(10 * priority).then(() => limiter.wait('a', { priority }));
    void limiter.wait('a');
    const [{ time }] = await play([limiter.wait('a', { maxWait: 200 })]);
    expect(time - startedAt).toBeLessThanOrEqual(250);
  });

  test.each([120, 160, 200])('slots that come free after %d ms go to many keys in a few round trips', async (ms) => {
    const { clock, store, play } = setUp(gcra({ limit: 1, period: '1h' }));
    const limiter = sharing(store, concurrency({ limit: 30 }));
    const [{ outcome: held }] = await play([limiter.consume('holder', { cost: { all: 30 } })]);
    const waits = Array.from({ length: 30 }, (_, user) => limiter.wait(`${user}`));
    await play([clock.sleep(ms)]);
    await play([limiter.release(held)]);
    const releasedAt = clock.now();
    expect(latest(await play(waits)) - releasedAt).toBeLessThanOrEqual(250);
  });

  test('maxWait holds behind a waiter whose refusals a stream of refunds keeps stale', async () => {
    const { clock, limiter, play } = setUp(slidingLog({ limit: 1000, period: '1h' }));
    const charges = await play(Array.from({ length: 100 }, () => limiter.consume('a', { cost: 10 })));
    const startedAt = clock.now();
    for (const [index, { outcome }] of charges.entries())
      clock.sleep(10 * index).then(() => limiter.settle(outcome, 9));
    void limiter.wait('a', { cost: 500 });
    const [{ outcome, time }] = await play([limiter.wait('a', { cost: 400, maxWait: 200 })]);
    expect(outcome.reason).toBe('limited');
    expect(time - startedAt).toBeLessThanOrEqual(250);
  });

  test('the first round trip counts towards maxWait', async () => {
    const { limiter, play } = setUp(concurrency({ limit: 1 }));
    await play([limiter.consume('a')]);
    const [{ outcome, time }] = await play([limiter.wait('a', { maxWait: 40 })]);
    expect(outcome.reason).toBe('limited');
    expect(time).toBe(100);
  });

  test('when the store fails, its waiters do not each take a round trip to learn that', async () => {
    const { clock, run, waits } = setUp(gcra({ limit: 1000, period: '1h' }));
    run.mockImplementation(() => clock.sleep(50).then(() => Promise.reject(new Error('down'))));
    expect(latest(await waits(() => ({})))).toBe(100);
  });

  test('a refund that lands while a refusal is on its way is not slept through', async () => {
    const { clock, run, limiter, play } = setUp(slidingLog({ limit: 1, period: '1m' }));
    const [{ outcome: charge }] = await play([limiter.consume('a')]);
    const quick = run.getMockImplementation() as any;
    run.mockImplementationOnce((batch) => quick(batch).then((reply: any) => clock.sleep(200).then(() => reply)));
    const waiting = limiter.wait('a');
    await turn();
    expect(latest(await play([waiting, limiter.refund(charge)]))).toBe(350);
  });
});

test('an abort while the store is deciding takes the charge back', async () => {
  const limiter = createLimiter({ name: 'test', store: remote(manualClock()), rule: gcra({ limit: 5, period: '1m' }) });
  const controller = new AbortController();
  const waiting = limiter.wait('a', { signal: controller.signal });
  controller.abort('stop');
  await expect(waiting).rejects.toBe('stop');
  expect((await limiter.peek('a')).remaining).toBe(5);
});

test('on the real clock, a short wait passes and one of 30 days overflows no timer', async () => {
  const warnings: Error[] = [];
  process.on('warning', (warning) => warnings.push(warning));
  const store = memoryStore();
  const quick = createLimiter({ name: 'quick', store, rule: gcra({ limit: 1, period: 20 }) });
  const [first, second] = await Promise.all([quick.wait('a'), quick.wait('a')]);
  expect(second.at - first.at).toBeGreaterThanOrEqual(20);

  const slow = createLimiter({ name: 'slow', store, rule: slidingLog({ limit: 5, period: '30 days' }) });
  let admitted = 0;
  for (let call = 0; call < 50; call++, await systemClock.sleep(5)) admitted += Number(slow.consumeSync('a').allowed);
  await expect(slow.wait('a', { signal: AbortSignal.timeout(30) })).rejects.toThrow(/timeout/);
  expect(admitted).toBe(5);
  expect(warnings).toEqual([]);
});

test('bad options are refused', async () => {
  const limiter: any = createLimiter({ name: 'test', store: memoryStore(), rule: gcra({ limit: 1, period: 1 }) });
  await expect(limiter.wait('a', { maxWait: '60' })).rejects.toThrow(/maxWait.*ambiguous/);
  await expect(limiter.wait('a', { signal: new AbortController() })).rejects.toThrow(/must be an AbortSignal/);
});
