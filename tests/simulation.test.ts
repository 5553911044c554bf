// A fleet of `run` workers goes through stalls, lost replies and killed processes.
import { concurrency, createLimiter, fixedWindow, gcra, type Limiter, StoreError, slidingLog } from 'sluicegate';
import { afterEach, expect, test, vi } from 'vitest';
import { type Fault, type Process, startWorld } from './simulation/world.js';

const [SLOTS, LEASE_MS, ESTIMATE] = [6, 12_000, 10];
/** A timeout, the pause before a silent store is tried again, a background release, and a waiter's next look. */
const RECOVERY_MS = 4000;
const FAULTS: Fault[] = ['stall', 'lost replies', 'dropped connections'];
const FIRST_SEED = Number(process.env.SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 6) }, (_, index) => FIRST_SEED + index);

interface Job {
  readonly id: number;
  readonly actual: number;
  hasRun: boolean;
  /** Whether it waited through a fault, in which each question whose reply was lost may stay charged. */
  metFault: boolean;
  timesSettled: number;
}

/** Each job has a count of tokens to itself, which then shows all that was charged for it. */
const buckets = {
  slots: { rule: concurrency({ limit: SLOTS, lease: LEASE_MS }) },
  tokens: { key: (job: Job) => job.id, rule: fixedWindow({ limit: 1000, period: 'year' }) },
};

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const unlessStoreError = (error: unknown) => (error instanceof StoreError ? undefined : Promise.reject(error));

test.each(SEEDS)(
  'seed %d: tasks keep within their slots, which come back, and nothing is corrected twice',
  async (seed) => {
    const { clock, between, pick, pass, observer, ...world } = startWorld(seed);
    const jobs: Job[] = [];
    const tasks = new Set<{ process: Process; signal: AbortSignal }>();
    const running = () => [...tasks].filter(({ process, signal }) => !process.isDead && !signal.aborted).length;
    const limiters: { process: Process; limiter: Limiter<Job> }[] = [];
    let mostRunning = 0;
    let signalled = 0;
    let isOpen = true;

    function startProcess() {
      const process = world.startProcess();
      const limiter = createLimiter({ name: 'jobs', store: process.store, buckets });
      limiters.push({ process, limiter });

      /** It tries again whatever the outcome, as a careless caller would. */
      async function settle(job: Job, decision: any) {
        const charge = job.id % 2 ? decision : await limiter.receipt(decision).catch(unlessStoreError);
        for (let tries = 0; tries < 3; tries++) {
          if (await limiter.settle(charge ?? decision, { tokens: job.actual }).catch(unlessStoreError))
            job.timesSettled++;
          await clock.sleep(between(0, 1500));
        }
      }

      async function perform(job: Job, decision: unknown, signal: AbortSignal) {
        const task = { process, signal };
        job.hasRun = true;
        tasks.add(task);
        mostRunning = Math.max(mostRunning, running());
        void settle(job, decision);
        await clock.sleep(between(1, 30) === 1 ? 1.5 * LEASE_MS : between(200, 1500));
        tasks.delete(task);
        if (signal.aborted && !process.isDead) signalled++;
      }

      async function work() {
        while (isOpen && !process.isDead) {
          const job = {
            id: jobs.length,
            actual: pick([7, 23]),
            hasRun: false,
            metFault: process.fault !== undefined,
            timesSettled: 0,
          };
          jobs.push(job);
          await limiter
            .run(job, (decision, signal) => perform(job, decision, signal), { cost: { tokens: ESTIMATE } })
            .catch((error) => unlessStoreError(error) ?? clock.sleep(100));
        }
      }

      for (let worker = 0; worker < 4; worker++) void work();
      return process;
    }

    async function expectFullUse(after: string) {
      await pass(RECOVERY_MS);
      let most = 0;
      // A task that was signalled may still have its slot.
      await pass(1500, () => (most = Math.max(most, [...tasks].filter(({ process }) => !process.isDead).length)));
      expect(most, `tasks at once after ${after}`).toBeGreaterThanOrEqual(SLOTS);
    }

    const processes = [startProcess(), startProcess(), startProcess()];
    await expectFullUse('the start');
    for (let episode = 0; episode < 5; episode++) {
      const fault = pick(FAULTS);
      const ms = episode === 4 ? LEASE_MS + 2000 : between(500, 4000);
      const victims = pick([processes, [pick(processes)]]);
      for (const victim of victims) victim.fault = fault;
      for (const job of jobs) job.metFault ||= !job.hasRun;
      await pass(ms);
      for (const victim of victims) victim.fault = undefined;
      await expectFullUse(`${fault} for ${ms} ms`);
      if (episode === 3) expect(signalled, 'tasks that were signalled in outages well under a lease').toBe(0);
    }
    (processes.shift() as Process).isDead = true;
    processes.push(startProcess());
    await pass(LEASE_MS);
    await expectFullUse('a process was killed');
    isOpen = false;
    while (running() > 0 || limiters.some(({ process, limiter }) => !process.isDead && limiter.waiting() > 0))
      await pass(500);
    await pass(RECOVERY_MS);

    expect(mostRunning).toBe(SLOTS);
    const inspector = createLimiter({ name: 'jobs', store: observer, buckets });
    const states = await Promise.all(jobs.map((job) => inspector.peek(job)));
    expect(states[0].buckets.slots.used).toBe(0);
    for (const [index, { id, actual, hasRun, metFault, timesSettled }] of jobs.entries()) {
      const possible = timesSettled > 0 ? [actual] : hasRun ? [ESTIMATE, actual] : [0, ESTIMATE];
      const { used } = states[index].buckets.tokens;
      const isPossible = (units: number) =>
        units === used || (metFault && used > units && (used - units) % ESTIMATE === 0);
      expect(possible.some(isPossible), `job ${id} was charged ${used}, for one of ${possible}`).toBe(true);
      expect(timesSettled).toBeLessThanOrEqual(1);
    }
    expect(jobs.filter(({ timesSettled }) => timesSettled === 1).length).toBeGreaterThan(100);
  },
);

/** Workers that loop on one to three random buckets, with costs up to the whole of a limit. */
test.each(SEEDS)('seed %d: through faults, queued calls keep their places, and no worker starves', async (seed) => {
  const { clock, between, pick, pass, startProcess } = startWorld(seed);
  const shapes = Array.from({ length: between(1, 3) }, () => ({ limit: pick([1, 2, 4, 8]), keys: pick([0, 0, 2, 3]) }));
  const ruleOf = (limit: number) =>
    pick([
      concurrency({ limit, lease: LEASE_MS }),
      ...[gcra, slidingLog, fixedWindow].map((rate) => rate({ limit, period: 300 })),
    ]);
  const buckets = Object.fromEntries(
    shapes.map(({ limit, keys }, index) => [
      index,
      { rule: ruleOf(limit), ...(keys > 0 && { key: (worker: number) => worker % keys }) },
    ]),
  );
  const processes = Array.from({ length: between(1, 4) }, startProcess);
  const limiters = processes.map(({ store }) => createLimiter<number, string>({ name: 'turns', store, buckets }));
  const stop = new AbortController();
  const lastServed: number[] = [];
  const workers = Array.from({ length: 8 }, async (_, worker) => {
    const limiter = pick(limiters);
    const cost = Object.fromEntries(shapes.map(({ limit }, index) => [index, pick([0, 1, 1, 1, between(1, limit)])]));
    const taskMs = pick([50, 200, 500]);
    while (!stop.signal.aborted) {
      const askedAt = clock.now();
      try {
        await limiter.run(worker, () => clock.sleep(taskMs), { cost, signal: stop.signal });
        lastServed[worker] = clock.now();
      } catch (error) {
        if (stop.signal.aborted) return;
        expect(error).toBeInstanceOf(StoreError);
        expect(askedAt, 'only a call that had not queued may fail').toBeGreaterThan(faultAt - 200);
        await clock.sleep(100);
      }
    }
  });
  let faultAt = Infinity;

  for (let episode = 0; episode < 3; episode++) {
    const calmAt = clock.now();
    await pass(RECOVERY_MS + 8000);
    expect(lastServed.filter((at) => at > calmAt)).toHaveLength(workers.length);
    const [fault, victims] = [pick(FAULTS), pick([processes, [pick(processes)]])];
    faultAt = clock.now();
    for (const victim of victims) victim.fault = fault;
    await pass(between(500, 3000));
    for (const victim of victims) victim.fault = undefined;
  }
  stop.abort();
  await pass(RECOVERY_MS);
  await Promise.all(workers);
  expect(limiters.map((limiter) => limiter.waiting())).toEqual(limiters.map(() => 0));
});
