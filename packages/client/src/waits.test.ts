import { createLimiter, gcra } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { ADDRESS, ORIGIN, quota, respond, setUp, tally } from '../test/simulation.js';
import { NotSentError } from './index.js';

const YEAR = 31_536_000;
const tokens = (name: string, remaining: number, reset: string, limit = 1000) => ({
  [`x-ratelimit-limit-${name}`]: limit,
  [`x-ratelimit-remaining-${name}`]: remaining,
  [`x-ratelimit-reset-${name}`]: reset,
});

describe('when the wait would pass maxWait', () => {
  test.each([
    ['a refusal', () => respond(429, { 'retry-after': 3600 })],
    ['a spent quota', () => respond(200, quota(0, 3600))],
    ['a 503', () => respond(503, { 'retry-after': 3600 })],
    ["a spent pool of GitHub's", () => respond(403, { ...quota(0, 3600), 'x-ratelimit-resource': 'core' })],
  ])('after %s, one call is sent as a probe, and then one a minute', async (_, answer) => {
    const { get, many, times, clock, finish } = setUp(answer);
    const { status } = await get();
    expect(tally(await many(1000))).toEqual({ [status]: 1, NotSentError: 999 });
    for (let second = 0; second < 150; second++) await finish(clock.sleep(1000)).then(() => many(2));
    expect(times).toEqual([0, 0, 60_000, 120_000]);
  });

  test.each([{}, tokens('tokens', 0, '1h')])('of 200 calls, one after another, 2 are sent: %j', async (headers) => {
    const { many, times } = setUp(() => respond(429, { 'retry-after': 3600, ...headers }));
    for (let call = 0; call < 200; call++) await many(1);
    expect(times).toEqual([0, 0]);
  });

  test('calls that queued behind the first one are not sent either', async () => {
    const { many } = setUp(() => respond(429, { 'retry-after': 3600 }));
    expect(tally(await many(1000))).toEqual({ 429: 2, NotSentError: 998 });
  });

  test('nor are calls that were waiting for the limiter, and they are not charged', async () => {
    let limiter: any;
    const { many, times } = setUp(
      (attempt) => (attempt === 0 ? respond(200) : respond(429, { 'retry-after': 3600 })),
      (clock: any) => {
        limiter = createLimiter({ name: 'out', store: memoryStore({ clock }), rule: gcra({ limit: 1, period: '1s' }) });
        return { limiter };
      },
    );
    expect(tally(await many(100))).toEqual({ 200: 1, 429: 2, NotSentError: 97 });
    expect(Math.max(...times)).toBe(2000);
    // Only the probe's unit is still charged.
    expect((await limiter.peek(ORIGIN)).resetAfterMs).toBe(1000);
  });

  test('the error says how long the wait is', async () => {
    const { client, get } = setUp(() => respond(429, { 'retry-after': 3600 }));
    await get();
    const [, error] = await Promise.all([client(ADDRESS), client(ADDRESS).catch((reason) => reason)]);
    expect(error).toBeInstanceOf(NotSentError);
    expect(error.retryAfterMs).toBe(3_600_000);
    expect(error.decision).toBeUndefined();
    expect(error.message).toMatch(/not sent.*3600000 ms.*maxWait/);
  });

  test.each([
    [0, { 502: 1, 429: 2, NotSentError: 997 }],
    [1, { 502: 1, 429: 1, NotSentError: 998 }],
  ])("a gateway's failure of attempt %i lets no crowd out", async (failing, first) => {
    const { many } = setUp((attempt) => (attempt === failing ? respond(502) : respond(429, { 'retry-after': 3600 })));
    expect(tally(await many(1000))).toEqual(first);
    expect(tally(await many(1000))).toEqual({ NotSentError: 1000 });
  });

  test('a probe that fails on the network makes way for the next, a minute later', async () => {
    const { get, many, clock, finish } = setUp((attempt) =>
      attempt === 1 ? Promise.reject(new TypeError('fetch failed')) : respond(429, { 'retry-after': 3600 }),
    );
    await get();
    expect(await many(2)).toEqual(['TypeError', 'NotSentError']);
    await finish(clock.sleep(60_000));
    expect(await many(2)).toEqual([429, 'NotSentError']);
  });

  test.each([
    ['nothing is known', {}],
    ['the last calls would be spread out for longer', quota(4, 3600)],
  ])('calls still go if %s', async (_, headers) => {
    const { many, clock } = setUp(() => clock.sleep(100).then(() => respond(200, headers)), { maxWait: 0 });
    expect(await many(4)).toEqual([200, 200, 200, 200]);
    expect(await many(4)).toEqual([200, 200, 200, 200]);
  });

  test('no more go than there is room for, and a probe', async () => {
    const { get, many } = setUp((attempt) => respond(attempt > 3 ? 429 : 200, quota(Math.max(3 - attempt, 0), 3600)));
    await get();
    expect(tally(await many(100))).toEqual({ 200: 3, 429: 1, NotSentError: 96 });
  });
});

describe('one far-future value does not stick', () => {
  test('a later Retry-After is obeyed, though only the first names a pool', async () => {
    const refusals = [{ 'retry-after': YEAR, ...tokens('tokens', 0, '1s') }, { 'retry-after': 2 }];
    const { get, times } = setUp((attempt) => (attempt < 2 ? respond(429, refusals[attempt]) : respond(200)));
    await get();
    expect((await get()).status).toBe(200);
    expect(times).toEqual([0, 0, 2000]);
  });

  test('a later Retry-After is obeyed', async () => {
    const waits = [YEAR, 2, 3];
    const { get, times } = setUp((attempt) => respond(attempt < 3 ? 429 : 200, { 'retry-after': waits[attempt] }));
    await get();
    expect((await get()).status).toBe(200);
    expect(times).toEqual([0, 0, 2000, 5000]);
  });

  test.each([
    [
      [YEAR, 2],
      [429, 200],
    ],
    [
      [2, YEAR],
      [200, 429],
    ],
  ])('nor when overlapping calls are told %j', async (waits, statuses) => {
    const { get, many, times } = setUp((attempt) =>
      waits[attempt - 1] ? respond(429, { 'retry-after': waits[attempt - 1] }) : respond(200),
    );
    await get();
    expect(await many(2)).toEqual(statuses);
    expect(times).toEqual([0, 0, 0, 2000]);
  });

  test('of two ordinary waits, the longer holds', async () => {
    const waits = [0, 9, 2];
    const { get, many, times } = setUp((attempt) =>
      respond(waits[attempt] ? 429 : 200, { 'retry-after': waits[attempt] }),
    );
    await get();
    await many(2);
    expect(times).toEqual([0, 0, 0, 9000, 9000]);
  });

  test.each([
    ['Retry-After', respond(429, { 'retry-after': YEAR })],
    ['reset', respond(200, quota(0, YEAR))],
  ])('a probe that succeeds ends a far-future %s', async (_, first) => {
    const { get, many } = setUp((attempt) => (attempt ? respond(200) : first));
    await get();
    await get();
    expect(tally(await many(50))).toEqual({ 200: 50 });
  });
});

describe('a refusal without Retry-After', () => {
  test.each<[string, any, number[]]>([
    ['a quota of requests that has room: the backoff', quota(4900, 240, 5000), [0, 200, 600]],
    [
      'tokens that are half used: their reset',
      { ...tokens('requests', 9, '120ms'), ...tokens('tokens', 500, '30s') },
      [0, 30_000, 60_000],
    ],
    [
      'spent requests too: theirs, then the tokens',
      { ...tokens('requests', 0, '120ms'), ...tokens('tokens', 500, '30s') },
      [0, 120, 30_120],
    ],
    ['a spent quota and a wait of 0: its reset', { ...quota(0, 7), 'retry-after': 0 }, [0, 7000, 14_000]],
    ['tokens that are whole: the backoff', tokens('tokens', 1000, '30s'), [0, 200, 600]],
    [
      "a day's tokens and a minute's: the minute's",
      { ...tokens('tokens-day', 500, '9h'), ...tokens('tokens-minute', 500, '20s') },
      [0, 20_000, 40_000],
    ],
    ['a tiny reset that does not help: the backoff', tokens('requests', 0, '5ms'), [0, 5, 405]],
  ])('with %s', async (_, headers, expected) => {
    const { get, times } = setUp(() => respond(429, headers), { jitter: 0, maxAttempts: 3 });
    await get();
    expect(times).toEqual(expected);
  });

  test("GitHub's minute doubles", async () => {
    const { get, times } = setUp(() => respond(403, {}, { message: 'secondary rate limit' }));
    await get();
    expect(times).toEqual([0, 60_000, 180_000]);
  });

  test.each(['{"retry_after":99999999999999}', '{"retry_after":1.2.3}', '{"retry_after":-5}', 'try again in 0s'])(
    'ignores the wait in %s',
    async (body) => {
      const { get, times } = setUp((attempt) => respond(attempt ? 200 : 429, {}, body), { jitter: 0 });
      await get();
      expect(times).toEqual([0, 200]);
    },
  );
});

describe('no stampede', () => {
  test.each([
    ['a refusal', respond(429, { 'retry-after': 10 }), 10_250],
    ['a reset', respond(200, quota(0, 10, 20)), 10_500],
  ])('after %s, though an old call is still in flight', async (_, second, scoutAt) => {
    const { client, get, many, times, clock } = setUp(
      (attempt) => (attempt === 1 ? second : clock.sleep(attempt === 0 ? 200_000 : 100).then(() => respond(200))),
      { maxAttempts: 1 },
    );
    client(ADDRESS);
    await get();
    await many(100);
    expect(times.slice(2, 4)).toEqual([scoutAt, scoutAt + 100]);
  });

  test('after a reset, from a server that is slow to answer', async () => {
    const { get, many, times, clock } = setUp((attempt) =>
      attempt === 0 ? respond(200, quota(0, 60, 20)) : clock.sleep(30_000).then(() => respond(200)),
    );
    await get();
    await many(100);
    expect(times.filter((time) => time >= 60_000 && time < 90_000)).toHaveLength(20);
  });

  test("while a refusal's body is on its way", async () => {
    const start = vi.fn();
    const slow = new ReadableStream({ start });
    const { client, get, finish, times } = setUp((attempt) => (attempt === 1 ? respond(429, {}, slow) : respond(200)), {
      jitter: 0,
    });
    await get();
    const first = client(ADDRESS);
    await expect.poll(() => slow.locked).toBe(true);
    const second = client(ADDRESS);
    start.mock.calls[0][0].close();
    await finish(Promise.all([first, second]));
    expect(times).toEqual([0, 0, 200, 200]);
  });
});

test('what was left before a reset can be used at once after it', async () => {
  const { get, many, times, clock, finish } = setUp(() =>
    clock.sleep(5000).then(() => respond(200, tokens('requests', 499, '120ms', 500))),
  );
  await get();
  await finish(clock.sleep(1000));
  await many(64);
  expect(tally(times)).toEqual({ 0: 1, 6000: 64 });
});

test.each([202, 301, 404])('Retry-After on a %i holds nobody up', async (status) => {
  const { get, times } = setUp(() => respond(status, { 'retry-after': 30 }));
  await get();
  await get();
  expect(times).toEqual([0, 0]);
});

test.each(['', '-1', 'NaN', '1e9', '9'.repeat(400), '0/0', ',,,', '1,'.repeat(4000), '\u00ff', '"', '5;w=-1'])(
  'malformed value %# in every header neither stalls nor throws',
  async (value) => {
    const fields = ['limit', 'remaining', 'reset', 'reset-after', 'policy', 'usage', 'resource', 'bucket'];
    const names = ['retry-after', 'retry-after-ms', 'ratelimit', 'date', 'age', 'x-shopify-shop-api-call-limit'];
    const headers = Object.fromEntries(
      [...names, ...fields.map((field) => `x-ratelimit-${field}`)].map((name) => [name, value]),
    );
    const { many, times } = setUp((attempt) => respond(attempt === 1 ? 429 : 200, headers));
    expect(tally(await many(3))).toEqual({ 200: 3 });
    expect(Math.max(...times)).toBeLessThanOrEqual(3000);
  },
);

test('of overlapping answers, the lowest count holds even if it comes first', async () => {
  const { get, many, times, clock } = setUp(
    async (attempt) => {
      if (attempt === 1) await clock.sleep(1000);
      return respond(200, quota(Math.max(2 - attempt, 0), 30));
    },
    { slowBelow: 0 },
  );
  await get();
  await many(2);
  await get();
  expect(times).toEqual([0, 0, 0, 30_000]);
});

test('the last calls on a rolling limit do not push the wait further out', async () => {
  const { get, times } = setUp((attempt) => respond(200, quota(Math.max(2 - attempt, 0), 60)));
  for (let call = 0; call < 4; call++) await get();
  expect(times).toEqual([0, 20_000, 40_000, 60_000]);
});

test('calls whose time runs out while the first after a refusal is in flight do not all go', async () => {
  const { get, many, clock } = setUp(
    (attempt) => (attempt ? clock.sleep(100).then(() => respond(200)) : respond(429, { 'retry-after': 10 })),
    { maxWait: '10s', maxAttempts: 1 },
  );
  await get();
  expect(tally(await many(100))).toEqual({ 200: 2, NotSentError: 98 });
});

test("a retry is never a probe: when another call's wait outlasts it, it returns its refusal", async () => {
  const waits = [0, 6, 9];
  const { client, get, finish, times, clock } = setUp(
    async (attempt) => {
      if (attempt === 2) await clock.sleep(5000);
      return waits[attempt] ? respond(429, { 'retry-after': waits[attempt] }) : respond(200);
    },
    { maxWait: '10s' },
  );
  await get();
  const [outlasted] = await finish(Promise.all([client(ADDRESS), client(ADDRESS)]));
  expect(outlasted.status).toBe(429);
  expect(times).toEqual([0, 0, 0, 14_000]);
});

test('a retry goes ahead of the calls that wait for the limiter', async () => {
  const order: string[] = [];
  const { many } = setUp(
    (attempt, _, url) => respond(order.push(url.slice(-1)) && attempt === 1 ? 429 : 200, { 'retry-after-ms': 1 }),
    (clock: any) => ({
      scope: ({ url }: any) => url.pathname,
      limiter: createLimiter({ name: 'out', store: memoryStore({ clock }), rule: gcra({ limit: 1, period: '1s' }) }),
    }),
  );
  await many(5, (index) => `${ADDRESS}/${index}`);
  expect(order).toEqual(['0', '1', '1', '2', '3', '4']);
});

const limitedTo = (limit: number, burst: number, clock: any) =>
  createLimiter({ name: 'out', store: memoryStore({ clock }), rule: gcra({ limit, period: '1s', burst }) });

describe('with a limiter', () => {
  test('40 slow calls at the start go at once', async () => {
    const { many, times, clock } = setUp(
      () => clock.sleep(2000).then(() => respond(200)),
      (clock: any) => ({ limiter: limitedTo(1, 40, clock) }),
    );
    await many(40);
    expect(tally(times)).toEqual({ 0: 40 });
  });

  test('one call still goes first after a refusal', async () => {
    const { get, many, times, clock } = setUp(
      (attempt) => (attempt ? clock.sleep(100).then(() => respond(200)) : respond(429, { 'retry-after': 10 })),
      (clock: any) => ({ limiter: limitedTo(1, 40, clock), maxAttempts: 1 }),
    );
    await get();
    await many(20);
    expect(tally(times)).toEqual({ 0: 1, 10000: 1, 10100: 19 });
  });

  test('the calls that wait for it keep their order, and to a quota that the first answer announces', async () => {
    const order: number[] = [];
    const { many, times, clock } = setUp(
      (attempt, _, url) => {
        order.push(Number(url.split('/').at(-1)));
        return clock.sleep(attempt ? 5000 : 10).then(() => respond(200, attempt < 4 ? quota(3 - attempt, 60) : {}));
      },
      (clock: any) => ({ limiter: limitedTo(10, 1, clock), slowBelow: 0 }),
    );
    await many(8, (index) => `${ADDRESS}/${index}`);
    expect(times.filter((time) => time < 60_000)).toEqual([0, 100, 200, 300]);
    expect(order).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });
});

describe('priority', () => {
  const priority = ({ url }: any) => Number(url.searchParams.get('priority'));

  test.each<[string, (clock: any) => object, any]>([
    ["the server's limit", () => ({}), quota(0, 1, 1)],
    ['the limiter', (clock) => ({ limiter: limitedTo(1, 1, clock) }), {}],
  ])('orders the calls that wait for %s, and a retry passes only its equals', async (_, options, headers) => {
    const order: string[] = [];
    const { many, clock } = setUp(
      async (attempt, _, url) => {
        order.push(new URL(url).pathname.slice(1));
        await clock.sleep(10);
        return attempt ? respond(200, headers) : respond(429, { 'retry-after-ms': 1 });
      },
      (clock: any) => ({ priority, ...options(clock) }),
    );
    const calls = ['retry?priority=0', 'low?priority=-1', 'equal?priority=0', 'high?priority=0.5', 'top?priority=9'];
    await many(5, (index) => `${ORIGIN}/${calls[index]}`);
    expect(order).toEqual(['retry', 'top', 'high', 'retry', 'equal', 'low']);
  });

  test("passes a backlog that holds all of the server's quota while it waits for the limiter", async () => {
    const order: string[] = [];
    const { client, clock, finish, get } = setUp(
      (attempt, _, url) => {
        order.push(new URL(url).pathname.slice(1));
        return respond(200, quota(attempt < 20 ? 20 - attempt : 100, 60, 100));
      },
      (clock: any) => ({ priority, limiter: limitedTo(10, 1, clock) }),
    );
    await get(undefined, `${ORIGIN}/first`);
    const backlog = Array.from({ length: 60 }, () => client(`${ORIGIN}/low`));
    const urgent = clock.sleep(50).then(() => client(`${ORIGIN}/urgent?priority=1`));
    await finish(Promise.all([urgent, ...backlog]));
    expect([order.indexOf('urgent'), order.length]).toEqual([1, 62]);
  });

  test('does not stop a call whose time is up while the quota has room', async () => {
    const { client, clock, finish, get, times } = setUp(
      (attempt) => clock.sleep(attempt === 1 ? 30_000 : 0).then(() => respond(200, quota(4, 3600))),
      (clock: any) => ({ priority, limiter: limitedTo(10, 10, clock), maxWait: '10s' }),
    );
    await get();
    // While this call is in flight, the next two wait for its answer, since the last calls are spread over an hour.
    const slow = client(ADDRESS);
    const high = clock.sleep(5000).then(() => client(`${ADDRESS}?priority=1`));
    await finish(Promise.all([slow, client(ADDRESS), high]));
    expect(times).toEqual([0, 0, 10_000, 15_000]);
  });

  test.each([Number.NaN, '1', null, Promise.resolve(1)])('%s is an error that sends nothing', async (value) => {
    const { get, times } = setUp(() => respond(200), { priority: () => value });
    await expect(get()).rejects.toThrow(/priority must return a finite number/);
    expect(times).toEqual([]);
  });
});

describe('probes do not follow each other down one queue', () => {
  test('when the calls wait in a pool, and the whole scope is closed', async () => {
    const headers = { ...quota(4000, 3000, 5000), 'x-ratelimit-resource': 'core', 'retry-after': 3600 };
    const { get, many } = setUp(() => respond(403, headers));
    await get();
    expect(tally(await many(1000))).toEqual({ 403: 1, NotSentError: 999 });
    expect(tally(await many(1000))).toEqual({ NotSentError: 1000 });
  });

  test('when the limiter lets them go one by one', async () => {
    const { many } = setUp(
      (attempt) => (attempt < 20 ? respond(200) : respond(429, { 'retry-after': 3600 })),
      (clock: any) => ({
        subject: ({ url }: any) => url.pathname,
        limiter: createLimiter({
          name: 'out',
          store: memoryStore({ clock }),
          rule: (path: string) => gcra({ limit: 1, period: 1000 * Number(path.slice(1)) }),
        }),
      }),
    );
    const urlOf = (index: number) => `${ORIGIN}/${index + 1}`;
    await many(20, urlOf);
    expect(tally(await many(20, urlOf))).toEqual({ 429: 2, NotSentError: 18 });
  });
});

test("paths that differ only in an id that is no number share their route's pool", async () => {
  const { many } = setUp(() => respond(429, { 'retry-after': 3600, 'x-ratelimit-bucket': 'users' }));
  await many(1, () => `${ORIGIN}/users/01HZX`);
  expect(tally(await many(100, (index) => `${ORIGIN}/users/f00d-${index}`))).toEqual({ 429: 1, NotSentError: 99 });
});

test('a quota that is announced twice, once without its reset, does not close for a whole window', async () => {
  const hour = { 'x-ratelimit-limit-hour': 60, 'x-ratelimit-remaining-hour': 0 };
  const day = { 'x-ratelimit-limit-day': 900, 'x-ratelimit-remaining-day': 800 };
  const { get, many, times } = setUp((attempt) => respond(200, attempt ? {} : { ...quota(0, 12), ...hour, ...day }));
  await get();
  expect(await many(3)).toEqual([200, 200, 200]);
  expect(times).toEqual([0, 12_000, 12_000, 12_000]);
});

test.each<[string, object, number]>([
  ['{"retryAfter":"2030-01-01T00:00:05Z"}', {}, 200],
  ['{"retryAfter":"2 days, 1 hour"}', {}, 200],
  ['{"retryAfter":1e3}', {}, 200],
  ['{"retryAfter":"2 minutes"}', {}, 120_000],
  ['{"retry_after": "7"}', {}, 7000],
  ['{"retry_after_ms" : 700 }', {}, 700],
  ['Try again in 2 minutes.', {}, 120_000],
  ['Try again in 2 minutes and 30 seconds.', {}, 150_000],
  ['Retry after 1 min, 5 secs', {}, 65_000],
  ['Try again in 1m 30s', {}, 90_000],
  ['Try again in 750 milliseconds', {}, 750],
  ['Try again in 3s, 2 more calls failed', {}, 3000],
  ['Try again in 3 months', {}, 200],
  ['{"retryAfter":5000}', quota(0, 5), 5000],
  ['{"retryAfterSeconds":3}', quota(0, 50), 3000],
])('a refusal whose body is %s, with %j, waits %i ms', async (body, headers, wait) => {
  const { get, times } = setUp((attempt) => (attempt ? respond(200) : respond(429, headers as any, body)), {
    jitter: 0,
  });
  await get();
  expect(times).toEqual([0, wait]);
});
