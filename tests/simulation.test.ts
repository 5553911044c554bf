// A fleet of `run` workers goes through stalls, lost replies and killed processes.
import { concurrency, createLimiter, fixedWindow, StoreError } from 'sluicegate';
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

test.each(SEEDS)('seed %d', async (seed) => {
  const { clock, between, pick, pass, observer, ...world } = startWorld(seed);
  const jobs: Job[] = [];
  const tasks = new Set<{ process: Process; signal: AbortSignal }>();
  const running = () => [...tasks].filter(({ process, signal }) => !process.isDead && !signal.aborted).length;
  let mostRunning = 0;
  let signalled = 0;
  let isOpen = true;

  function startProcess() {
    const process = world.startProcess();
    const limiter = createLimiter({ name: 'jobs', store: process.store, buckets });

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
        const job = { id: jobs.length, actual: pick([7, 25]), hasRun: false, timesSettled: 0 };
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
  while (running() > 0) await pass(RECOVERY_MS);
  await pass(RECOVERY_MS);

  expect(mostRunning).toBe(SLOTS);
  const inspector = createLimiter({ name: 'jobs', store: observer, buckets });
  const states = await Promise.all(jobs.map((job) => inspector.peek(job)));
  expect(states[0].buckets.slots.used).toBe(0);
  for (const [index, { id, actual, hasRun, timesSettled }] of jobs.entries()) {
    const possible = timesSettled > 0 ? [actual] : hasRun ? [ESTIMATE, actual] : [0, ESTIMATE];
    expect(states[index].buckets.tokens.used, `the tokens of job ${id}`).toBeOneOf(possible);
    expect(timesSettled).toBeLessThanOrEqual(1);
  }
  expect(jobs.filter(({ timesSettled }) => timesSettled === 1).length).toBeGreaterThan(100);
});
