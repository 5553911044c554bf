import { createRequire } from 'node:module';
import { describe, expect, test } from 'vitest';
import { mapEngine } from './map-engine.js';
import { startSharedServers } from './shared-servers.js';
import { root } from './shell.js';

const { redis, pool } = await startSharedServers();

// Node's own loader reads both builds, as in an application whose dependencies mix `import` and `require`.
const require = createRequire(import.meta.url);
function copyFrom(extension: string) {
  const load = (name: string) => require(`${root}dist/${name}.${extension}`);
  return { ...load('index'), ...load('redis'), ...load('postgres'), ...load('http'), client: load('client') };
}
const [esm, commonJs] = [copyFrom('js'), copyFrom('cjs')];

test('the builds are two copies', () => {
  expect(esm.createLimiter).not.toBe(commonJs.createLimiter);
});

describe.each([
  ['an ES module, the rest from CommonJS', esm, commonJs],
  ['CommonJS, the rest from an ES module', commonJs, esm],
])('the limiter from %s', (_, ours, theirs) => {
  const limiterWith = (options = {}) =>
    ours.createLimiter({
      name: crypto.randomUUID(),
      store: theirs.memoryStore(),
      rule: theirs.slidingLog({ limit: 1, period: '1h' }),
      timeout: '1m',
      ...options,
    });
  const brokenStore = () => theirs.createStore({ transact: () => Promise.reject(new Error('down')) });

  describe.each([
    ['memory', () => theirs.memoryStore()],
    ['Redis', () => theirs.redisStore(redis)],
    ['Postgres', () => theirs.postgresStore(pool)],
    ['createStore', () => theirs.createStore(mapEngine())],
  ])('on %s', (_, open) => {
    test.each([
      ['gcra', { limit: 1, period: '1h' }],
      ['slidingLog', { limit: 1, period: '1h' }],
      ['fixedWindow', { limit: 1, period: 'year', timeZone: 'Asia/Tokyo' }],
      ['concurrency', { limit: 1, lease: '1h' }],
    ])('%s counts and refunds, whichever copy made the rule', async (algorithm, options) => {
      let maker = theirs;
      const limiter = limiterWith({ store: open(), rule: () => maker[algorithm](options) });
      const first = await limiter.consume('key');
      expect(first.allowed).toBe(true);
      maker = ours;
      expect((await limiter.consume('key')).allowed).toBe(false);
      expect(await limiter.refund(first)).toBe(true);
      expect((await limiter.consume('key')).allowed).toBe(true);
    });
  });

  test('unlimited and parsed rules are rules', async () => {
    expect((await limiterWith({ rule: theirs.unlimited }).consume('key')).remaining).toBe(Infinity);
    expect((await limiterWith({ rule: ours.parseRule(theirs.parseRule('5/min')) }).consume('key')).remaining).toBe(4);
  });

  test.each([
    ['allow', true],
    ['deny', false],
  ])("onStoreError: '%s' answers for a store that fails", async (onStoreError, allowed) => {
    const decision = await limiterWith({ store: brokenStore(), onStoreError }).consume('key');
    expect(decision).toMatchObject({ allowed, degraded: true });
  });

  test("onStoreError: 'allow' answers for a memory store that is full", async () => {
    const limiter = limiterWith({ store: theirs.memoryStore({ maxKeys: 1 }), onStoreError: 'allow' });
    await limiter.consume('first');
    expect(await limiter.consume('second')).toMatchObject({ allowed: true, degraded: true });
  });

  test('errors are instances of the classes of both', async () => {
    const failure = await limiterWith({ store: brokenStore() })
      .consume('key')
      .catch((error) => error);
    expect(failure).toBeInstanceOf(ours.StoreError);
    expect(failure).toBeInstanceOf(theirs.StoreError);
    expect(failure).not.toBeInstanceOf(theirs.LimitError);

    const spent = limiterWith();
    await spent.consume('key');
    const refusal = await spent.run('key', () => {}, { maxWait: 0 }).catch((error) => error);
    expect(refusal).toBeInstanceOf(ours.LimitError);
    expect(refusal).toBeInstanceOf(theirs.LimitError);
    expect(refusal).not.toBeInstanceOf(theirs.StoreError);

    const paced = ours.client.createFetch({
      limiter: spent,
      subject: () => 'key',
      maxWait: 0,
      fetch: async () => new Response(),
    });
    await expect(paced('http://127.0.0.1/')).rejects.toBeInstanceOf(theirs.client.NotSentError);
  });

  test("a receipt is spent once, through the other copy's limiter", async () => {
    const options = { name: 'shared', store: theirs.memoryStore(), rule: ours.gcra({ limit: 1, period: '1h' }) };
    const [here, there] = [ours.createLimiter(options), theirs.createLimiter(options)];
    const receipt = await here.receipt(await here.consume('key'));
    expect(await there.refund(receipt)).toBe(true);
    expect(await here.refund(receipt)).toBe(false);
  });

  test("a refund through the other copy's limiter wakes a waiter", async () => {
    const clock = theirs.manualClock();
    const options = {
      name: 'shared',
      store: theirs.memoryStore({ clock }),
      rule: ours.gcra({ limit: 1, period: '1h' }),
    };
    const [here, there] = [ours.createLimiter(options), theirs.createLimiter(options)];
    const decision = await there.consume('key');
    let woken;
    here.wait('key', { maxWait: '2h' }).then((result) => {
      woken = result;
    });
    await clock.advanceAsync(0);
    await there.refund(decision);
    await clock.advanceAsync(0);
    expect(woken).toMatchObject({ allowed: true });
  });

  test('middleware announces a decision, and holds its slot until the body has been read', async () => {
    const limiter = limiterWith({ rule: ours.concurrency({ limit: 1 }) });
    const handler = theirs.limitFetch(
      { limiter, subject: () => 'key' },
      () => new Response(new Blob(['body']).stream()),
    );
    const send = () => handler(new Request('http://127.0.0.1/'));
    const first = await send();
    expect(first.headers.get('RateLimit-Policy')).toContain('concurrent-requests');
    expect((await send()).status).toBe(429);
    await first.text();
    await expect.poll(async () => (await limiter.peek('key')).allowed).toBe(true);
  });

  test("decisionOf finds what the other copy's middleware decided", async () => {
    const limiter = limiterWith();
    const handler = theirs.limitFetch({ limiter, subject: () => 'key' }, (request) =>
      Response.json(ours.decisionOf(request, limiter) ?? null),
    );
    expect(await (await handler(new Request('http://127.0.0.1/'))).json()).toMatchObject({ allowed: true, limit: 1 });
  });

  test("decisionOf finds what the other copy's client decided", async () => {
    const limiter = limiterWith();
    const response = await theirs.client.createFetch({ limiter, fetch: async () => new Response() })(
      'http://127.0.0.1/',
    );
    expect(await limiter.refund(ours.client.decisionOf(response, limiter))).toBe(true);
  });
});
