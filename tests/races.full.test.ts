import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { answerOf, ask, startProcess } from './processes.js';

const [redis, nodes, postgres] = await Promise.all([
  startRedis(),
  startRedisCluster(),
  startPostgres('synchronous_commit=off'),
]);
afterAll(() => Promise.all([redis, postgres, ...nodes].map((server) => server.stop())));

const HOUR = 3_600_000;
const LEASE_MS = 1500;

describe.each([
  ['redis', redis.url],
  ['cluster', nodes[0].url],
  ['pg', postgres.url],
])('four processes on %s', (driver, url) => {
  let racers: ChildProcess[];
  const askAll = (...message: unknown[]) => Promise.all(racers.map((racer) => ask(racer, message)));
  const callOnce = async (limiter: string, method: string, ...args: unknown[]) =>
    (await ask(racers[0], ['call', limiter, method, [args]]))[0];

  beforeAll(async () => {
    racers = Array.from({ length: 4 }, () => startProcess('jobs-racer.mjs', driver, url));
    await Promise.all(racers.map(answerOf));
  });
  afterAll(() => racers.forEach((racer) => void racer.kill()));

  test('never hold more slots than the limit, and give them all back', async () => {
    const spans = (await askAll('holdSlots', 25)).flat();
    const heldAt = (time: number) => spans.filter(({ from, to }) => from <= time && time < to).length;
    expect(Math.max(...spans.map(({ from }) => heldAt(from)))).toBe(3);
    expect(spans.filter(({ renewed, released }) => !renewed || !released)).toEqual([]);
    expect((await callOnce('slots', 'peek', 'key')).remaining).toBe(3);
  });

  test('apply each receipt once', async () => {
    const receipts = [];
    for (let count = 0; count < 20; count++) receipts.push(await ask(racers[count % 4], ['receipt', 'key', 10]));
    // Each process asks twice, for a cost of its own, so the total shows whose corrections were made.
    const answers = await Promise.all(
      racers.map((racer, index) => {
        const calls = [...receipts, ...receipts].map((receipt) => [receipt, 3 + 5 * index]);
        return ask(racer, ['call', 'tokens', 'settle', calls]);
      }),
    );
    const applied = answers.flatMap((settled: boolean[], index) =>
      settled.flatMap((didApply, call) => (didApply ? { receipt: call % 20, cost: 3 + 5 * index } : [])),
    );
    expect(applied.map(({ receipt }) => receipt).sort((a, b) => a - b)).toEqual([...receipts.keys()]);
    const { buckets } = await callOnce('tokens', 'peek', 'key');
    expect(buckets.default.used).toBe(applied.reduce((total, { cost }) => total + cost, 0));
  });

  test('earn one strike with a burst', async () => {
    const decisions = (await askAll('call', 'login', 'consume', Array(50).fill(['key']))).flat();
    const denials = decisions.filter(({ allowed }) => !allowed);
    expect(denials).toHaveLength(195);
    expect(denials.filter(({ blocked }) => !blocked)).toEqual([]);
    expect(new Set(denials.map(({ at, retryAfterMs }) => at + retryAfterMs)).size).toBe(1);
    expect(Math.max(...denials.map(({ retryAfterMs }) => retryAfterMs))).toBe(HOUR);

    // The next lock-out tells how many strikes there were.
    expect(await ask(racers[0], ['nextLockout', 'key'])).toBe(2 * HOUR);
  });

  test('get the slots of one that is killed when its leases end, and no sooner', async () => {
    const victim = racers.pop() as ChildProcess;
    const taken = await ask(victim, ['call', 'shortLease', 'consume', Array(3).fill(['key'])]);
    victim.kill('SIGKILL');
    await once(victim, 'exit');
    expect(taken).toMatchObject(Array(3).fill({ allowed: true }));

    const inherited = (await askAll('call', 'shortLease', 'wait', [['key', { maxWait: '10s' }]])).flat();
    expect(inherited).toMatchObject(Array(3).fill({ allowed: true }));
    const waits = inherited.map(({ at }) => at - taken[0].at);
    expect(Math.min(...waits)).toBeGreaterThanOrEqual(LEASE_MS);
    // Beyond this they could be slots that a survivor had taken.
    expect(Math.max(...waits)).toBeLessThan(2 * LEASE_MS);
  });
});
