import { createHash } from 'node:crypto';
import {
  concurrency,
  createLimiter,
  createStore,
  fixedWindow,
  gcra,
  manualClock,
  type Rule,
  slidingLog,
} from 'sluicegate';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { seedRandom } from '../packages/core/test/seed-random.js';
import { mapEngine } from './map-engine.js';

// Web Crypto answers from another thread, and the manual clock would move on meanwhile.
const digest = vi.spyOn(crypto.subtle, 'digest').mockImplementation(
  async (_, bytes) =>
    Uint8Array.from(
      createHash('sha256')
        .update(bytes as Uint8Array)
        .digest(),
    ).buffer,
);
afterAll(() => digest.mockRestore());

/** Each process has a store of its own, so that they share nothing but the stored values and the time. */
function deployment(rule: Rule | ((user: string) => Rule), ownRules?: Record<string, Rule>) {
  const clock = manualClock(Date.UTC(2030, 0, 1));
  const shared = mapEngine();
  const stopping = new AbortController();
  const { signal } = stopping;
  seedRandom(2030);
  onTestFinished(() => stopping.abort());

  function startProcess() {
    const transact = vi.fn(shared.transact);
    const store = createStore({ transact } as typeof shared, { clock });
    const own = Object.entries(ownRules ?? {}).map(([name, rule]) => [name, { key: String, rule }]);
    const counts: any = ownRules ? { buckets: { ...Object.fromEntries(own), all: { rule } } } : { rule };
    return { transact, limiter: createLimiter<string>({ name: 'fair', store, timeout: '30s', ...counts }) };
  }
  /** Runs it without waiting. Only the end of the test may make it fail. */
  function inBackground(task: () => Promise<unknown>) {
    task().catch((error) => {
      if (!signal.aborted) throw error;
    });
  }
  function keepDoing(callers: number, task: () => Promise<unknown>) {
    for (let caller = 0; caller < callers; caller++) {
      inBackground(async () => {
        while (!signal.aborted) await task();
      });
    }
  }
  return { clock, signal, startProcess, inBackground, keepDoing };
}

const rate = { limit: 40_000, period: '1m' } as const;

describe.each([
  ['gcra', gcra(rate)],
  ['slidingLog', slidingLog(rate)],
  ['fixedWindow', fixedWindow(rate)],
])('with %s at 40,000 a minute', (_, rule) => {
  test.each([
    ['offers 500-unit waits at one and a half times the rate', 500],
    ['offers them at three times the rate', 250],
  ])('an 8,000-unit wait is admitted within 20 s while another process %s', async (_, everyMs) => {
    const { clock, signal, startProcess, inBackground, keepDoing } = deployment(rule);
    const [small, large] = [startProcess().limiter, startProcess().limiter];
    const admitted = { small: 0, large: 0 };
    const offer = (limiter: typeof small, cost: number, who: keyof typeof admitted) =>
      inBackground(async () => {
        if ((await limiter.wait('key', { cost, signal })).allowed) admitted[who]++;
      });
    keepDoing(1, () => {
      offer(small, 500, 'small');
      return clock.sleep(everyMs, signal);
    });
    await clock.advanceAsync(170_100);
    expect((await large.peek('key', { cost: 8000 })).allowed).toBe(false);

    offer(large, 8000, 'large');
    await clock.advanceAsync(20_000);
    expect(admitted.large).toBe(1);

    const before = admitted.small;
    await clock.advanceAsync(60_000);
    expect(admitted.small - before, 'the claim is gone').toBeGreaterThanOrEqual(60);
  });
});

describe.each([1, 2, 3, 4])('with %d slots', (limit) => {
  test.each([
    [2, 100],
    [3, 1000],
    [4, 230],
    [4, 1000],
  ])('%d processes with jobs of %d ms keep them busy, and each gets half an equal share', async (processes, jobMs) => {
    const { clock, signal, startProcess, keepDoing } = deployment(concurrency({ limit }));
    const runMs = Math.max(10_000, 80 * jobMs);
    const jobs = Array<number>(processes).fill(0);
    let running = 0;
    let mostRunning = 0;
    for (const index of jobs.keys()) {
      const { limiter } = startProcess();
      async function job() {
        mostRunning = Math.max(mostRunning, ++running);
        await clock.sleep(jobMs, signal);
        running--;
        jobs[index]++;
      }
      keepDoing(2 * limit, () => limiter.run('key', job, { signal }));
      await clock.advanceAsync(7);
    }
    await clock.advanceAsync(runMs);

    const total = jobs.reduce((sum, count) => sum + count);
    expect(mostRunning).toBe(limit);
    expect((total * jobMs) / (limit * runMs), 'the share of time that slots are in use').toBeGreaterThan(0.8);
    expect(Math.min(...jobs), `the least of ${jobs}`).toBeGreaterThanOrEqual(total / processes / 2);
  });
});

describe('with a limit for each user beside the shared slots', () => {
  const JOB_MS = 100;
  const RUN_MS = 20_000;

  /** The jobs of each process, when the first also has a waiter who has spent `stuckBy` of its own. */
  async function jobsOf(users: number[], stuckBy?: Record<string, number>) {
    const own = { user: concurrency({ limit: 2, lease: '1h' }), day: slidingLog({ limit: 1000, period: '1d' }) };
    const { clock, signal, startProcess, keepDoing, inBackground } = deployment(concurrency({ limit: 1 }), own);
    const limiters = users.map(() => startProcess().limiter);
    const jobs = users.map(() => 0);
    if (stuckBy) await limiters[0].consume('stuck', { cost: { user: 0, day: 0, all: 0, ...stuckBy } });
    for (const [index, limiter] of [...limiters.entries()].reverse()) {
      const job = () => clock.sleep(JOB_MS, signal).then(() => jobs[index]++);
      if (stuckBy && index === 0) inBackground(() => limiter.wait('stuck', { signal }));
      await clock.advanceAsync(7);
      for (let user = 0; user < users[index]; user++)
        keepDoing(1, () => limiter.run(`${index}:${user}`, job, { signal }));
      await clock.advanceAsync(7);
    }
    await clock.advanceAsync(RUN_MS);
    return jobs;
  }

  test.each([
    ['one has many more keys', [30, 2], undefined],
    ['one has a waiter whose own slots are full', [3, 3], { user: 2 }],
    ['one has a waiter whose quota is spent', [3, 3], { day: 1000 }],
  ])('two processes keep them busy, and each gets half an equal share, when %s', async (_, users, stuckBy) => {
    const jobs = await jobsOf(users, stuckBy);
    const total = jobs[0] + jobs[1];
    expect((total * JOB_MS) / RUN_MS, 'the share of time that the slot is in use').toBeGreaterThan(0.8);
    expect(Math.min(...jobs), `the least of ${jobs}`).toBeGreaterThanOrEqual(total / 4);
  });
});

describe.each([
  ['units', slidingLog({ limit: 1, period: '1h' }), 1000],
  ['slots', concurrency({ limit: 1, lease: '1h' }), 250],
])('%s that another process hands back', (_, rule, withinMs) => {
  async function lineOf(waiters: number) {
    const { clock, signal, startProcess, inBackground } = deployment(rule);
    const [holder, waiting] = [startProcess(), startProcess()];
    const held = await holder.limiter.consume('key');
    const admitted: number[] = [];
    for (let waiter = 0; waiter < waiters; waiter++) {
      inBackground(async () => {
        if ((await waiting.limiter.wait('key', { signal })).allowed) admitted.push(waiter);
      });
    }
    return { clock, admitted, transact: waiting.transact, handBack: () => holder.limiter.refund(held) };
  }

  test.each([1, 260, 1001, 4321])(`are noticed within ${withinMs} ms, after a wait of %d ms`, async (waitedMs) => {
    const { clock, admitted, handBack } = await lineOf(20);
    await clock.advanceAsync(waitedMs);
    expect(admitted).toEqual([]);
    await handBack();
    await clock.advanceAsync(withinMs);
    expect(admitted).toEqual([0]);
  });

  test('are looked for as often by a line of 200 as by one waiter', async () => {
    async function checksBy(waiters: number) {
      const { clock, transact } = await lineOf(waiters);
      await clock.advanceAsync(2000);
      transact.mockClear();
      await clock.advanceAsync(10_000);
      return transact.mock.calls.length;
    }
    const alone = await checksBy(1);
    expect(alone).toBeGreaterThanOrEqual(10_000 / withinMs);
    expect(await checksBy(200)).toBe(alone);
  });
});

test('a process claims a shared slot though an earlier waiter is stuck on its own', async () => {
  const slots = (limit: number) => concurrency({ limit, lease: '1h' });
  const { clock, signal, startProcess, inBackground, keepDoing } = deployment(slots(2), { user: slots(1) });
  const [one, other] = [startProcess().limiter, startProcess().limiter];
  await one.consume('stuck');
  for (const user of ['a', 'b']) keepDoing(1, () => other.run(user, () => clock.sleep(2000, signal), { signal }));
  await clock.advanceAsync(20);
  inBackground(() => one.wait('stuck', { signal }));
  await clock.advanceAsync(20);
  const admitted = vi.fn();
  inBackground(() => one.wait('fresh', { signal }).then(admitted));
  await clock.advanceAsync(20_000);
  expect(admitted).toHaveBeenCalled();
});

test('slots that only a higher plan can use are noticed within 250 ms behind a crowd on a lower one', async () => {
  const [free, paid] = [2, 10].map((limit) => concurrency({ limit, lease: '1h' }));
  const planOf = (user: string) => (user === 'paid' ? paid : free);
  const { clock, signal, startProcess, inBackground } = deployment(planOf, { user: paid });
  const [holder, waiting] = [startProcess().limiter, startProcess().limiter];
  const [held] = await Promise.all([0, 1].map(() => holder.consume('paid', { cost: { user: 0, all: 5 } })));
  for (let user = 0; user < 300; user++) inBackground(() => waiting.wait(`${user}`, { signal }));
  await clock.advanceAsync(10);
  const admitted = vi.fn();
  inBackground(() => waiting.wait('paid', { signal }).then(admitted));
  await clock.advanceAsync(10);
  await holder.release(held);
  await clock.advanceAsync(250);
  expect(admitted).toHaveBeenCalled();
});

test("a higher priority passes its own process's claim, but not that of another process in another count", async () => {
  const rule = slidingLog(rate);
  const { clock, signal, keepDoing, inBackground } = deployment(rule);
  const shared = mapEngine();
  const buckets = { user: { key: String, rule }, team: { key: (user: string) => user[0], rule }, all: { rule } };
  const [one, other] = [0, 1].map(() =>
    createLimiter({ name: 'fair', store: createStore(shared, { clock }), buckets, timeout: '30s' }),
  );
  keepDoing(1, () => {
    inBackground(() => one.wait('A high', { cost: 500, priority: 1, signal }));
    return clock.sleep(830, signal);
  });
  await clock.advanceAsync(90_000);
  inBackground(() => one.wait('A low', { cost: { user: 8000, team: 8000, all: 0 }, signal }));
  await clock.advanceAsync(20_000);
  const admitted = vi.fn();
  inBackground(() => other.wait('B', { cost: 8000, signal }).then(admitted));
  await clock.advanceAsync(120_000);
  expect(admitted).toHaveBeenCalled();
});

test.each([
  [60_000, 60_000],
  [60_000, 30_000],
])('a large wait on logs of %d and %d ms gets in while other waiters each drain one', async (...periods) => {
  const { clock, signal, keepDoing } = deployment(gcra(rate));
  const shared = mapEngine();
  const [one, other] = periods.map((period) => ({ rule: slidingLog({ limit: 12, period }) }));
  const startProcess = () =>
    createLimiter({ name: 'fair', store: createStore(shared, { clock }), buckets: { one, other }, timeout: '30s' });
  // Out of step, so that one count is taken again while the other still holds the large call up.
  for (const cost of [{ other: 0 }, { one: 0 }]) {
    const small = startProcess();
    keepDoing(1, () => small.wait('key', { cost, signal }));
    await clock.advanceAsync(20_000);
  }
  const admitted = vi.fn();
  startProcess()
    .wait('key', { cost: 10, signal })
    .then(admitted, () => {});
  await clock.advanceAsync(240_000);
  expect(admitted).toHaveBeenCalledWith(expect.objectContaining({ allowed: true }));
});

test('between processes, the longest wait goes first', async () => {
  const { clock, signal, startProcess, inBackground } = deployment(slidingLog({ limit: 1, period: '10s' }));
  const limiters = [0, 1, 2, 3].map(() => startProcess().limiter);
  await limiters[0].consume('key');
  const order: number[] = [];
  for (const index of [2, 0, 3, 1]) {
    inBackground(() => limiters[index].wait('key', { signal }).then(() => order.push(index)));
    await clock.advanceAsync(1900);
  }
  await clock.advanceAsync(40_000);
  expect(order).toEqual([2, 0, 3, 1]);
});

test('the claim of a process that has died lapses within 3 s', async () => {
  const { clock, signal, startProcess, inBackground } = deployment(concurrency({ limit: 2, lease: '1h' }));
  const [doomed, { limiter }] = [startProcess(), startProcess()];
  await limiter.consume('key');
  void doomed.limiter.wait('key', { cost: { default: 2 }, maxWait: '1h' });
  await clock.advanceAsync(5000);
  const admitted = vi.fn();
  inBackground(() => limiter.wait('key', { signal }).then(admitted));
  await clock.advanceAsync(5000);
  expect(admitted).not.toHaveBeenCalled();
  doomed.transact.mockImplementation(() => new Promise(() => {}));
  await clock.advanceAsync(3250);
  expect(admitted).toHaveBeenCalled();
});

test('processes that each want a whole window take turns at it', async () => {
  const { clock, signal, startProcess, keepDoing } = deployment(fixedWindow({ limit: 10, period: '5s' }));
  const admitted = [0, 0, 0, 0];
  for (const index of admitted.keys()) {
    const { limiter } = startProcess();
    keepDoing(1, () => limiter.wait('key', { cost: 10, signal }).then(() => admitted[index]++));
  }
  await clock.advanceAsync(200 * 5000);
  expect(Math.min(...admitted), `the least of ${admitted}`).toBe(50);
});

describe.each([
  ['slots', (limit: number) => concurrency({ limit, lease: '1h' }), 2000],
  ['a rate', (limit: number) => slidingLog({ limit, period: '2s' }), 6000],
])('with two plans on one count of %s', (_, ruleOf, withinMs) => {
  /** Workers on a limit of 8 keep the count too busy for `lowCost` under a limit of 4. */
  async function besideLowWaiters(waiters: number, lowCost: number, workers: number) {
    const planOf = (user: string) => ruleOf(user === 'low' ? 4 : 8);
    const { clock, signal, startProcess, keepDoing, inBackground } = deployment(planOf, {
      user: concurrency({ limit: 100 }),
    });
    const job = vi.fn(() => clock.sleep(1000, signal));
    function waitFor(user: string, all: number) {
      const admitted = vi.fn();
      inBackground(() => startProcess().limiter.run(user, admitted, { cost: { all }, signal }));
      return admitted;
    }
    const { limiter } = startProcess();
    for (let worker = 0; worker < workers; worker++) {
      keepDoing(1, () => limiter.run('worker', job, { signal }));
      await clock.advanceAsync(110);
    }
    for (let waiter = 0; waiter < waiters; waiter++) waitFor('low', lowCost);
    await clock.advanceAsync(60_000);
    return { clock, job, waitFor };
  }

  test("the lower plan's claim keeps no room from the higher", async () => {
    const [alone, beside] = [await besideLowWaiters(0, 1, 8), await besideLowWaiters(1, 1, 8)];
    expect(beside.job.mock.calls.length).toBe(alone.job.mock.calls.length);
  });

  test.each([
    [1, 1, 8],
    [1, 4, 2],
    [6, 4, 2],
  ])('a large waiter on the higher gets in behind %d on the lower who want %d', async (...crowd) => {
    const { clock, waitFor } = await besideLowWaiters(...crowd);
    const admitted = waitFor('large', 8);
    await clock.advanceAsync(withinMs);
    expect(admitted).toHaveBeenCalled();
  });
});

test("waiters on a lower plan leave room for a higher plan's claim", async () => {
  const planOf = (user: string) => concurrency({ limit: user === 'low' ? 4 : 8 });
  const { clock, signal, startProcess, keepDoing, inBackground } = deployment(planOf, { user: planOf('high') });
  const { limiter } = startProcess();
  for (const jobMs of [230, 370, 470, 610]) {
    keepDoing(1, () => limiter.run('low', () => clock.sleep(jobMs, signal), { signal }));
  }
  await clock.advanceAsync(10);
  const admitted = vi.fn();
  inBackground(() => startProcess().limiter.run('high', admitted, { cost: { all: 8 }, signal }));
  await clock.advanceAsync(1500);
  expect(admitted).toHaveBeenCalled();
});

test('a claim on slots lasts through jobs of many leases', async () => {
  const { clock, signal, startProcess, keepDoing, inBackground } = deployment(concurrency({ limit: 4, lease: '3s' }));
  const { limiter } = startProcess();
  for (const jobMs of [11_000, 17_000, 23_000, 29_000]) {
    keepDoing(1, () => limiter.run('key', () => clock.sleep(jobMs, signal), { signal }));
  }
  await clock.advanceAsync(1000);
  const admitted = vi.fn();
  inBackground(() => startProcess().limiter.run('key', admitted, { cost: { default: 4 }, signal }));
  await clock.advanceAsync(28_250);
  expect(admitted).toHaveBeenCalled();
});

test('a claim on a rate lasts while others settle far above their estimates', async () => {
  const { clock, signal, startProcess, keepDoing, inBackground } = deployment(slidingLog({ limit: 100, period: '1m' }));
  const { limiter } = startProcess();
  keepDoing(20, async () => {
    const decision = await limiter.wait('key', { cost: 5, signal });
    await clock.sleep(15_000 + Math.ceil(30_000 * Math.random()), signal);
    await limiter.settle(decision, 30);
  });
  await clock.advanceAsync(200_000);
  const admitted = vi.fn();
  inBackground(() => startProcess().limiter.wait('key', { cost: 80, signal }).then(admitted));
  await clock.advanceAsync(180_000);
  expect(admitted).toHaveBeenCalled();
});

test('a waiter leaves a shared rate to other users while its own slot is taken, and gets in after that', async () => {
  const own = { user: concurrency({ limit: 1, lease: '1h' }) };
  const { clock, signal, startProcess, keepDoing, inBackground } = deployment(gcra({ limit: 100, period: '2s' }), own);
  const [small, large] = [startProcess().limiter, startProcess().limiter];
  const [smallJob, largeJob] = [vi.fn(), vi.fn()];
  const held = await small.consume('user');
  keepDoing(1, () => small.run('other', smallJob, { cost: 10, signal }));
  await clock.advanceAsync(1000);
  inBackground(() => large.run('user', largeJob, { cost: 100, signal }));
  await clock.advanceAsync(15_000);
  smallJob.mockClear();
  await clock.advanceAsync(60_000);
  expect(smallJob).toHaveBeenCalledTimes(300);
  await small.release(held);
  await clock.advanceAsync(5000);
  expect(largeJob).toHaveBeenCalled();
});
