import { expect, test } from 'vitest';
import { userEngine } from '../../test/user-engine.js';
import { createBatchStore, createLimiter, fixedWindow, gcra, manualClock, slidingLog } from '../index.js';

/** A first call has taken its tenant's only unit, and the ceiling will refuse it once `proceed` is called. */
async function betweenSteps() {
  const clock = manualClock(0);
  const decide = userEngine(clock);
  let batches = 0;
  let proceed = () => {};
  const store = createBatchStore(
    {
      batchSize: 8,
      concurrency: 4,
      groupOf: ({ partition }) => partition,
      async run(batch) {
        if (++batches === 2) await new Promise<void>((resolve) => (proceed = resolve));
        return decide(batch);
      },
    },
    { clock },
  );
  const rule = slidingLog({ limit: 1, period: '1h' });
  const buckets = { own: { key: String, rule }, all: { rule } };
  const limiter = createLimiter({ name: 'api', store, buckets, partition: String, cacheRefusals: '1m' });
  const first = limiter.consume('acme', { cost: { all: 2 } });
  await clock.advanceAsync(0);
  return {
    clock,
    limiter,
    batches: () => batches,
    finish() {
      proceed();
      return first;
    },
  };
}

test('a unit that is taken back wakes a waiter', async () => {
  const { clock, limiter, finish } = await betweenSteps();
  const waiting = limiter.wait('acme');
  await clock.advanceAsync(0);
  await finish();
  await clock.advanceAsync(1000);
  expect(await waiting).toMatchObject({ allowed: true, at: 0 });
});

test("it ends the refusal that it caused, but not the ceiling's", async () => {
  const { limiter, batches, finish } = await betweenSteps();
  expect((await limiter.consume('acme')).allowed).toBe(false);
  await finish();
  expect((await limiter.consume('acme')).allowed).toBe(true);
  await limiter.consume('other');
  const asked = batches();
  expect((await limiter.consume('other')).bucket).toBe('all');
  expect(batches()).toBe(asked);
});

/** Processes on one server, which fails the batches of the groups in `down`. */
function fleet(size: number) {
  const clock = manualClock(Date.UTC(2030, 0, 2));
  const decide = userEngine(clock);
  const down = new Set<string>();
  const limiters = Array.from({ length: size }, () => {
    const store = createBatchStore(
      {
        batchSize: 8,
        concurrency: 4,
        groupOf: ({ partition }) => partition,
        route: ({ items: [{ partition }] }) => ({ queue: partition, group: partition }),
        async run(batch) {
          batch.isUnsent = down.has(batch.route.group);
          return batch.isUnsent ? Promise.reject(new Error('down')) : decide(batch);
        },
      },
      { clock },
    );
    const month = { key: String, rule: fixedWindow({ limit: 5, period: 'month', lockout: '1h' }) };
    const all = { rule: gcra({ limit: 1, period: '2s', burst: 10 }) };
    return createLimiter({ name: 'api', store, partition: String, buckets: { month, all } });
  });
  const burst = () => Promise.all(Array.from({ length: 8 }, (_, index) => limiters[index % size].consume('acme')));
  return { clock, limiter: limiters[0], down, burst };
}

test.each([1, 4])('units that are handed back cause no lock-out and no long wait, in %d processes', async (size) => {
  const { clock, limiter, burst } = fleet(size);
  await limiter.consume('other', { cost: { all: 10 } });
  expect((await burst()).map(({ retryAfterMs, blocked }: any) => [retryAfterMs, blocked])).toEqual(
    Array(8).fill([2000, undefined]),
  );
  clock.advance(2000);
  expect(await limiter.consume('acme')).toMatchObject({ allowed: true, buckets: { month: { used: 1 } } });
});

test.each([1, 3])(
  'nor do they under a ceiling that keeps getting room for one more call, in %d processes',
  async (size) => {
    const clock = manualClock(Date.UTC(2030, 0, 2));
    const decide = userEngine(clock);
    const run = (batch: any) => clock.sleep(1).then(() => decide(batch).finally(() => clock.sleep(1)));
    const month = { key: String, rule: fixedWindow({ limit: 5, period: 'month', lockout: '1h' }) };
    const buckets = { month, all: { rule: gcra({ limit: 1, period: 19 }) } };
    const limiters = Array.from({ length: size }, () => {
      const store = createBatchStore(
        { batchSize: 64, concurrency: 64, groupOf: ({ partition }) => partition, run },
        { clock },
      );
      return createLimiter({ name: 'api', store, partition: String, buckets, timeout: '1h' });
    });
    const calls = [];
    for (let call = 0; call < 2000; call++) {
      calls.push(limiters[call % size].consume(`tenant ${Math.floor(call / 40)}`));
      if (call % 4 === 3) await clock.advanceAsync(1);
    }
    await clock.advanceAsync(100);
    const decisions = await Promise.all(calls);
    expect(decisions.filter(({ deniedBy }: any) => deniedBy?.includes('month')).length).toBeGreaterThan(100);
    expect(decisions.filter(({ blocked, retryAfterMs }: any) => blocked || retryAfterMs > 1000)).toEqual([]);
  },
);

test('a tenant that is really over its limit is locked out once, and told its own wait', async () => {
  const { limiter, burst } = fleet(1);
  const refusals = (await burst()).filter(({ allowed }) => !allowed);
  expect(refusals).toMatchObject(Array(3).fill({ blocked: true, retryAfterMs: 30 * 86_400_000 }));
  expect((await limiter.peek('acme')).buckets).toMatchObject({ month: { used: 5 }, all: { used: 5 } });
});

test('while the global counts cannot be reached, a refusal starts no lock-out and its wait is a hint', async () => {
  const { limiter, down } = fleet(1);
  await limiter.consume('acme', { cost: 5 });
  down.add('');
  const refusal = await limiter.consume('acme');
  expect(refusal).toMatchObject({ deniedBy: ['month'], retryAfterMs: 1000 });
  expect(refusal).not.toHaveProperty('blocked');
});

test.each([
  [[''], false, 2],
  [['', 'acme'], true, 2],
])('a correction that fails in the groups %j can be made again: %s', async (groups, isMadeAgain, used) => {
  const { limiter, down } = fleet(1);
  const decision = await limiter.consume('acme');
  for (const group of groups) down.add(group);
  await expect(limiter.settle(decision, 2)).rejects.toThrow(/down/);
  down.clear();
  expect(await limiter.settle(decision, 2)).toBe(isMadeAgain);
  expect((await limiter.peek('acme')).buckets.month.used).toBe(used);
});
