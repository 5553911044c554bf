import { startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import fc from 'fast-check';
import { createLimiter, type Decision, fixedWindow, manualClock, memoryStore } from 'sluicegate';
import { sqliteStore } from 'sluicegate/sqlite';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { histories } from '../packages/conformance/src/histories.js';
import { fitToStore } from '../packages/conformance/src/history.js';
import { replay } from '../packages/conformance/src/replay.js';
import { betterSqlite3 } from '../packages/sqlite/test/drivers.js';
import { answerOf, ask, startProcess } from './processes.js';
import { connect, type Driver } from './stores.js';

const { default: Database } = await import(`${betterSqlite3()}/lib/index.js`);
const [redis, nodes, postgres] = await Promise.all([startRedis(), startRedisCluster(), startPostgres()]);
afterAll(() => Promise.all([redis, postgres, ...nodes].map((server) => server.stop())));
const servers: [Driver, string][] = [
  ['ioredis 6', redis.url],
  ['cluster', nodes[0].url],
  ['pg', postgres.url],
];

test('four processes, two of them a month off in time, admit exactly the limit', async () => {
  for (const [driver, url] of servers) {
    const racers = [
      ['declared', 0],
      ['reversed', 0],
      ['declared', 3e9],
      ['reversed', -3e9],
    ].map((args) => startProcess('racer.mjs', driver, url, ...args));
    onTestFinished(() => racers.forEach((racer) => void racer.kill()));
    await Promise.all(racers.map(answerOf));

    const users = Array.from({ length: 600 }, (_, call) => (call * call + (call >> 2)) % 9);
    const results = await Promise.all(racers.map((racer) => ask(racer, { call: 'consume', users })));
    const passed = results.flatMap((decisions) => users.filter((_, call) => decisions[call].allowed));
    expect(passed, driver).toHaveLength(1000);

    const everyone = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    expect(await ask(racers[2], { call: 'peek', users: everyone }), driver).toMatchObject(
      everyone.map((user) => ({
        allowed: false,
        buckets: {
          user: { used: passed.filter((other) => other === user).length },
          team: { used: passed.filter((other) => other % 3 === user % 3).length },
          all: { used: 1000 },
        },
      })),
    );
  }
});

test.each(servers)("a calendar window turns over by the server's time, on %s", async (driver, url) => {
  const { store, close } = connect(driver, url);
  onTestFinished(() => void close());
  const DAY = 86_400_000;
  const seen = { before: 0, after: 0 };
  // A stall may carry the first call past the boundary, which would show no turn.
  for (let leadMs = 1000; seen.before === 0; leadMs *= 2) {
    const boundary = Date.now() + leadMs;
    const rule = fixedWindow({ limit: 1e6, period: 'day', offset: boundary % DAY });
    const limiter = createLimiter({ name: 'calendar', store, rule, timeout: '30s' });
    for (seen.after = 0; seen.after < 20; ) {
      const { at, resetAfterMs, buckets } = await limiter.consume('key');
      const side = at < boundary ? 'before' : 'after';
      expect(at + resetAfterMs).toBe(side === 'before' ? boundary : boundary + DAY);
      expect(buckets.default.used).toBe(++seen[side]);
    }
  }
});

test.each(servers)('a calendar window that was chosen for the wrong time is not used, on %s', async (driver, url) => {
  const { store, close } = connect(driver, url);
  onTestFinished(() => void close());
  const rule = fixedWindow({ limit: 9, period: 'month' });
  const limiter = createLimiter({ name: 'wrong-time', store, rule, partition: () => 'acme', timeout: '30s' });
  const ends = (decision: Decision) => decision.at + decision.resetAfterMs;
  const first = await limiter.consume('first');
  const now = performance.now.bind(performance);
  const jumped = vi.spyOn(performance, 'now');
  onTestFinished(() => jumped.mockRestore());
  // To the store, its server's time then seems to be months ahead, or behind.
  for (const days of [100, 0]) {
    jumped.mockImplementation(() => now() + days * 86_400_000);
    await limiter.consume(days);
    expect(ends(await limiter.consume(days))).toBe(ends(first));
  }
});

test('one random history gives identical decisions on every store', async () => {
  const clock = manualClock();
  const connections = servers.map(([driver, url]) => connect(driver, url, { clock }));
  onTestFinished(() => connections.forEach(({ close }) => void close()));
  const stores = [sqliteStore(new Database(':memory:'), { clock }), ...connections.map(({ store }) => store)];
  let compared = 0;
  for (const [run, drawn] of fc.sample(histories, { seed: 2027, numRuns: 100 }).entries()) {
    for (const store of stores) {
      const history = fitToStore(drawn, store);
      const reference = await replay(history, `history-${run}`, memoryStore({ clock }), clock);
      expect(await replay(history, `history-${run}`, store, clock)).toStrictEqual(reference);
      compared += reference.filter(({ result }) => result !== undefined).length;
    }
  }
  expect(compared).toBeGreaterThan(1000 * stores.length);
});
