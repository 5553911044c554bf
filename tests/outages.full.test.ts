import { preparePostgres, prepareRedis, startRelay } from '@sluicegate/servers';
import { createLimiter, type Limiter, manualClock, memoryStore, StoreError, slidingLog } from 'sluicegate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, type Driver, drivers } from './stores.js';

const many = <T>(count: number, call: (index: number) => Promise<T>) =>
  Promise.all(Array.from({ length: count }, (_, index) => call(index)));
const block = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Usage, once the store answers again. */
function usage(limiter: Limiter, key = 'key') {
  return vi.waitFor(
    async () => {
      const { degraded, buckets } = await limiter.peek(key);
      expect(degraded).toBe(false);
      return buckets.default.used;
    },
    { timeout: 20_000 },
  );
}

const onOneServer = (Object.keys(drivers) as Driver[]).filter((driver) =>
  ['redis', 'postgres'].includes(drivers[driver].server),
);

describe.each(onOneServer)('%s', (driver) => {
  const isPostgres = drivers[driver].server === 'postgres';

  async function setUp({ started = true, relayed = false, clock = undefined as any } = {}) {
    const server = await (isPostgres
      ? preparePostgres()
      : prepareRedis('--appendonly', 'yes', '--appendfsync', 'always'));
    onTestFinished(() => server.stop());
    if (started) await server.start();
    const relay = await startRelay(server);
    onTestFinished(() => relay.stop());
    const { store, close } = connect(driver, relayed ? relay.url : server.url, { clock });
    onTestFinished(() => void close());
    const limiter = (options: any = {}, limit = 1000) =>
      createLimiter({ name: 'test', store, rule: slidingLog({ limit, period: '1h' }), ...options });
    if (started) await limiter({ timeout: '30s' }).consume('warm-up');
    // On Postgres a first call leaves its clean-up in flight, and a second prepares the statement.
    if (started && isPostgres) await limiter({ timeout: '30s' }).consume('warm-up');
    return { server, relay, limiter };
  }

  test.each(['kill', 'freeze'] as const)(
    'gives the chosen outcome after a %s, and recovers with its counts',
    async (fault) => {
      const { server, limiter } = await setUp();
      await limiter().consume('key', { cost: 3 });
      await server[fault]();

      const onError = vi.fn();
      const limiters = ['throw', 'allow', 'deny', memoryStore()].map((onStoreError) =>
        limiter({ timeout: 100, onStoreError, onError }),
      );
      // Timers fire in order even on a slow machine, so this needs no stopwatch.
      const tooLate = new Promise((resolve) => setTimeout(resolve, 2000, 'still waiting'));
      const outcomes = Promise.all(limiters.map((one) => one.consume('key').catch((error) => error)));
      expect(await Promise.race([outcomes, tooLate])).toMatchObject([
        expect.any(StoreError),
        { allowed: true, degraded: true },
        { allowed: false, degraded: true, reason: 'store-unavailable' },
        { allowed: true, degraded: true, remaining: 999 },
      ]);
      expect(onError).toHaveBeenCalledTimes(4);

      await (fault === 'kill' ? server.start() : server.thaw());
      expect(await usage(limiters[1])).toBe(3);
    },
  );

  test('never charges calls that timed out on a frozen server', async () => {
    const { server, limiter } = await setUp();
    const impatient = limiter({ timeout: 100, onStoreError: 'deny' });
    server.freeze();
    const decisions = await many(20, () => impatient.consume('key'));
    server.thaw();
    expect(decisions.filter(({ degraded }) => degraded)).toHaveLength(20);
    expect(await usage(impatient)).toBe(0);
  });

  test('works once a server that was never up is started', async () => {
    const { server, limiter } = await setUp({ started: false });
    const five = limiter({ onStoreError: 'deny' }, 5);
    expect(await five.consume('key')).toMatchObject({ reason: 'store-unavailable' });
    await server.start();
    expect(await usage(five)).toBe(0);
    expect((await many(20, () => five.consume('key'))).filter(({ allowed }) => allowed)).toHaveLength(5);
  });

  test.each([undefined, manualClock(1e12)])(
    'charges calls once when their replies are lost, with clock %#',
    async (clock) => {
      const { relay, limiter } = await setUp({ relayed: true, clock });
      const direct = limiter({ timeout: '10s', onStoreError: 'deny' });
      relay.dropsReplies = true;
      const answers = many(100, () => direct.consume('key'));
      await relay.dropped();
      relay.dropsReplies = false;
      relay.cut();
      const allowed = (await answers).filter((decision) => decision.allowed).length;
      const used = await usage(direct);
      expect(used).toBeGreaterThanOrEqual(allowed);
      expect(used).toBeLessThanOrEqual(100);
      // A resend gets the reply that was remembered.
      if (drivers[driver].resends) expect(allowed).toBe(100);
    },
  );

  test('keeps a charge whose reply never came, once', async () => {
    const { relay, limiter } = await setUp({ relayed: true });
    const direct = limiter({ timeout: 500 });
    relay.dropsReplies = true;
    await expect(direct.consume('key')).rejects.toThrow(/no answer within 500 ms/);
    relay.dropsReplies = false;
    // A `sendCommand` has no other way to the server.
    if (driver === 'sendCommand') relay.cut();
    expect(await usage(direct)).toBe(1);
  });

  test('takes neither a burst nor a paused event loop for an outage', async () => {
    const { limiter } = await setUp();
    const burst = limiter({}, 15_000);
    expect((await many(20_000, () => burst.consume('key'))).filter(({ allowed }) => allowed)).toHaveLength(15_000);

    const brisk = limiter({ timeout: 400 });
    for (const turns of [0, 1]) {
      const answers = many(200, () => brisk.consume('paused'));
      if (turns) await new Promise(setImmediate);
      block(900);
      await answers;
    }
    expect(await usage(brisk, 'paused')).toBe(400);
  });

  test('gets through when every turn of the event loop is longer than the timeout', async () => {
    const { limiter } = await setUp();
    const brisk = limiter({ timeout: 200 });
    let hog = setImmediate(function again() {
      block(300);
      hog = setImmediate(again);
    });
    onTestFinished(() => clearImmediate(hog));
    for (let call = 1; call <= 3; call++) expect((await brisk.consume('key')).remaining).toBe(1000 - call);
  });

  test('decides concurrent calls in one round trip, and never sends a key', async () => {
    const { relay, limiter } = await setUp({ relayed: true });
    const direct = limiter({ partition: () => 'secret-tenant' });
    for (const link of relay.links) link.requests.length = 0;
    await many(20, (call) => direct.consume(`secret-${call}`));
    const requests = relay.links.flatMap((link) => link.requests.map(String));
    // postgres.js 3 has a statement described, which ends in a Flush, before a connection first runs it.
    const sent = requests.filter((request) => !request.includes('_sweep_') && !request.endsWith('H\0\0\0\x04'));
    expect(sent).toEqual([expect.stringContaining('test|default|log:3600000|')]);
    expect(sent[0]).not.toContain('secret');
  });
});
