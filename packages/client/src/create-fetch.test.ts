import { setImmediate as turn } from 'node:timers/promises';
import { createLimiter, gcra, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { collect } from '../test/collect.js';
import { listen } from '../test/loopback.js';
import { ADDRESS, quota, respond, START, setUp } from '../test/simulation.js';
import { createFetch, NotSentError } from './index.js';

describe('after a refusal', () => {
  test('backs off 200, 400, 800 and 1,600 ms plus jitter, and returns the fifth response', async () => {
    const { get, times } = setUp((attempt) => respond(429, {}, `${attempt}`));
    expect(await (await get()).text()).toBe('4');
    const jitters = times.slice(1).map((time, index) => time - times[index] - 200 * 2 ** index);
    expect(jitters.every((jitter) => jitter >= 0 && jitter <= 100)).toBe(true);
    expect(Math.max(...jitters)).toBeGreaterThan(0);
  });

  test.each<[string, number, any, number, any?]>([
    ['Retry-After before the reset', 429, { 'retry-after': 3, ...quota(0, 50) }, 3000],
    ['a long Retry-After that SDKs are told not to', 429, { 'retry-after': 61, 'x-should-retry': 'false' }, 61_000],
    ['a date', 429, { 'retry-after': new Date(START + 7000).toUTCString() }, 7000],
    ['a Unix reset', 429, quota(0, START / 1000 + 42), 42_000],
    ['the reset of the quota that ran out', 429, { ratelimit: '"day";r=5;t=200, "min";r=0;t=9' }, 9000],
    ["GitHub's 403", 403, quota(0, 4), 4000],
    ['defaultRetryAfter', 429, quota(0, 4), 60_000, { defaultRetryAfter: '60s' }],
    ['the backoff, for nonsense', 429, { 'retry-after': '-1', 'x-ratelimit-reset': 'NaN' }, 200],
    ['the backoff, for a time that has passed', 429, { 'retry-after': 0 }, 200],
  ])('waits for %s', async (_, status, headers, wait, options) => {
    const { get, times } = setUp((attempt) => (attempt ? respond(200) : respond(status, headers)), {
      jitter: 0,
      ...options,
    });
    expect((await get()).status).toEqual(200);
    expect(times).toEqual([0, wait]);
  });

  test('returns the last response, readable and at once, when maxWait would pass', async () => {
    const { get, times, clock } = setUp((attempt) => respond(429, { 'retry-after': 4 }, `${attempt}`), {
      maxWait: '10s',
    });
    expect(await (await get()).text()).toEqual('2');
    expect(times).toEqual([0, 4000, 8000]);
    expect(clock.now() - START).toEqual(8000);
  });

  test('keeps waiting when a call that was sent before it succeeds', async () => {
    const { get, many, times, clock } = setUp(
      async (attempt) => {
        if (attempt === 1) return respond(429, { 'retry-after': 30 });
        if (attempt === 2) await clock.sleep(1000);
        return respond(200);
      },
      { jitter: 0 },
    );
    await get();
    await many(2);
    expect(times).toEqual([0, 0, 0, 30_000]);
  });

  test('stops at an abort, with its reason', async () => {
    const { client, times } = setUp(() => respond(429, { 'retry-after': 60 }));
    const controller = new AbortController();
    const calls = [
      client(ADDRESS, { signal: controller.signal }),
      client(new Request(ADDRESS, { signal: controller.signal })),
    ];
    await turn();
    controller.abort('stop');
    expect(await Promise.all(calls.map((call) => call.catch((reason) => reason)))).toEqual(['stop', 'stop']);
    expect(times).toEqual([0]);
  });

  test.each([
    [500, {}],
    [503, { 'retry-after': 1 }],
    [403, {}],
    [429, { 'x-should-retry': 'false' }],
    [429, { 'x-should-retry': 'false', 'retry-after': 60 }],
    [429, { 'stripe-should-retry': 'false', 'retry-after': 61 }],
  ])('does not repeat a %d %j', async (status, headers) => {
    const { get, times } = setUp(() => respond(status, headers));
    expect((await get()).status).toEqual(status);
    expect(times).toEqual([0]);
  });

  test('does not repeat a request that failed on the network, and goes on working', async () => {
    const { get, times } = setUp((attempt) => (attempt ? respond(200) : Promise.reject(new TypeError('fetch failed'))));
    await expect(get()).rejects.toThrow('fetch failed');
    expect((await get()).status).toEqual(200);
    expect(times).toEqual([0, 0]);
  });
});

describe('MCP', () => {
  const refusal = { jsonrpc: '2.0', id: 1, error: { code: -32003, message: 'Rate limit exceeded' } };
  const headers = { 'content-type': 'application/json', 'retry-after': 9 };

  test.each([
    [refusal, [0, 9000]],
    [[refusal, { jsonrpc: '2.0', id: 2, result: {} }], [0]],
    [{ ...refusal, error: { code: -32602, message: 'Invalid params' } }, [0]],
    [{ jsonrpc: '2.0', id: 1, result: 'x'.repeat(50_000) }, [0]],
  ])('repeats body %# only if it is a lone refusal', async (body, expected) => {
    const { get, times } = setUp(() => respond(200, headers, JSON.stringify(body)), { maxAttempts: 2 });
    expect(await (await get({ method: 'POST' })).json()).toEqual(body);
    expect(times).toEqual(expected);
  });

  test.each([{ ...headers, 'content-type': 'text/event-stream' }, { 'content-type': 'application/json' }])(
    'hands on a stream %j untouched',
    async (own) => {
      const response = respond(200, own, new ReadableStream());
      const clone = vi.spyOn(response, 'clone');
      expect(await setUp(() => response).get()).toBe(response);
      expect(clone).not.toHaveBeenCalled();
    },
  );
});

describe('before a refusal', () => {
  test('concurrent calls stay inside a window that they have never seen', async () => {
    const used = new Map<number, number>();
    const { many, times } = setUp((_, at) => {
      const count = (used.get(Math.floor(at / 60_000)) ?? 0) + 1;
      used.set(Math.floor(at / 60_000), count);
      return respond(
        count > 20 ? 429 : 200,
        quota(Math.max(20 - count, 0), Math.ceil((60_000 - (at % 60_000)) / 1000), 20),
      );
    });
    await many(60);
    expect(times.length).toEqual(60);
    expect([...used.values()]).toEqual([20, 20, 20]);
  });

  test('spreads the last calls until the reset, and alerts once', async () => {
    const onLow = vi.fn();
    const { get, times } = setUp((attempt, at) => respond(200, quota(Math.max(6 - attempt, 0), 50 - at / 1000)), {
      onLow,
      slowBelow: 5,
    });
    for (let call = 0; call < 8; call++) await get();
    expect(times).toEqual([0, 0, 0, 10_000, 20_000, 30_000, 40_000, 50_000]);
    expect(onLow.mock.calls).toEqual([[{ limit: 60, remaining: 5, resetAfterMs: 50_000 }, new URL(ADDRESS)]]);
  });

  test('shares by origin and credential, and no further', async () => {
    const { get, times } = setUp((attempt) => (attempt ? respond(200) : respond(200, quota(0, 30))));
    const as = (key: string) => ({ headers: { authorization: key } });
    await get(as('a'));
    await get(as('b'));
    await get({ headers: { 'x-api-key': 'a' } });
    await get(as('a'), 'http://127.0.0.2/v1');
    await get(as('a'), `${ADDRESS}/other`);
    expect(times).toEqual([0, 0, 0, 0, 30_000]);
  });

  test.each([
    'x-shopify-access-token',
    'x-subscription-token',
    'ocp-apim-subscription-key',
    'x-goog-api-key',
    'cookie',
  ])('tells credentials in %s apart', async (name) => {
    const { get, times } = setUp(() => respond(200, quota(0, 30)));
    for (const value of ['a', 'b', 'a']) await get({ headers: { [name]: value } });
    expect(times).toEqual([0, 0, 30_000]);
  });

  test('sends a lone call as a probe when its wait would pass maxWait', async () => {
    const { get, times } = setUp(() => respond(200, quota(0, 86_400)));
    expect((await get()).status).toEqual(200);
    expect((await get()).status).toEqual(200);
    expect(times).toEqual([0, 0]);
  });

  test('does not hold back calls to a server that announces nothing, or is slow to answer the first', async () => {
    const quick = setUp(() => respond(200));
    await quick.many(100);
    expect(new Set(quick.times)).toEqual(new Set([0]));
    const slow = setUp(() => slow.clock.sleep(5000).then(() => respond(200)));
    await slow.many(8);
    expect(slow.times).toEqual([0, 250, 500, 500, 750, 750, 750, 750]);
  });

  const paced =
    (more = {}) =>
    (clock: any) => ({
      limiter: createLimiter({ name: 'fleet', store: memoryStore({ clock }), rule: gcra({ limit: 1, period: '1s' }) }),
      ...more,
    });

  test('a limiter paces every attempt, and a refusal holds those that were waiting for it', async () => {
    const { many, times } = setUp(
      (attempt) => (attempt === 1 ? respond(429, { 'retry-after': 10 }) : respond(200)),
      paced(),
    );
    await many(4);
    expect(times).toEqual([0, 1000, 11_000, 12_000, 13_000]);
  });

  test("retries keep the limiter's pace", async () => {
    const { get, times } = setUp(() => respond(429, { 'retry-after-ms': 1 }), paced());
    await get();
    expect(times).toEqual([0, 1000, 2000, 3000, 4000]);
  });

  test('a call that the limiter will not admit in time is not sent', async () => {
    const { get, times } = setUp(() => respond(200), paced({ maxWait: 500 }));
    await get();
    const error = await get().catch((reason) => reason);
    expect(error).toBeInstanceOf(NotSentError);
    expect(error.decision.reason).toBe('limited');
    expect(error.retryAfterMs).toBe(1000);
    expect(error.message).toMatch(/bucket 'default' has no room for another 1000 ms/);
    expect(times).toEqual([0]);
  });
});

describe('over a real socket', () => {
  async function start() {
    const bodies: string[] = [];
    const url = await listen(async (request, response) => {
      const count = bodies.push(Buffer.concat(await request.toArray()).toString());
      if (request.url === '/moved') response.writeHead(303, { location: '/refused' }).end();
      else response.writeHead(count === 1 || request.url === '/refused' ? 429 : 200).end();
    });
    return {
      bodies,
      url,
      client: createFetch({ backoff: 1, jitter: 0 }),
    };
  }

  test('replays each kind of body as it was when the call was made', async () => {
    const [bytes, form, parameters] = [Buffer.from('payload'), new FormData(), new URLSearchParams('payload')];
    form.set('field', 'payload');
    const spoilers = new Map<unknown, () => void>([
      [bytes, () => bytes.fill(0)],
      [form, () => form.delete('field')],
      [parameters, () => parameters.delete('payload')],
    ]);
    for (const body of ['payload', new Blob(['payload']), bytes, form, parameters, undefined]) {
      const { bodies, url, client } = await start();
      const response = body
        ? client(url, { method: 'POST', body })
        : client(new Request(url, { method: 'POST', body: 'payload' }));
      spoilers.get(body)?.();
      expect((await response).status).toEqual(200);
      expect(bodies).toEqual(Array(2).fill(expect.stringContaining('payload')));
    }
  });

  test('takes a Request as its options, as fetch does', async () => {
    const { bodies, url, client } = await start();
    await client(url, new Request(ADDRESS, { method: 'POST', body: 'payload' }));
    expect(bodies).toEqual(['payload']);
  });

  test('sends a stream once, and a redirected POST once', async () => {
    const { bodies, url, client } = await start();
    expect(
      (await client(url, { method: 'POST', body: new Blob(['stream']).stream(), duplex: 'half' } as any)).status,
    ).toBe(429);
    expect((await client(`${url}/moved`, { method: 'POST', body: 'order' })).status).toBe(429);
    expect(bodies).toEqual(['stream', 'order', '']);
  });
});

test.each<[any, RegExp]>([
  [{ retries: 3 }, /no option 'retries'/],
  [{ maxAttempts: 0 }, /maxAttempts must be a whole number from 1/],
  [{ maxWait: '60' }, /maxWait.*ambiguous/],
  [{ limiter: {} }, /limiter must come from/],
  [{ cost: () => 1 }, /cost.*needs the limiter option/],
  [{ settle: () => 1 }, /settle.*needs the limiter option/],
  [{ priority: 1 }, /priority must be a function/],
  [{ classify: 'final' }, /classify must be a function/],
  [{ onLow: 5 }, /onLow must be a function/],
])('bad options %# are refused', (options, message) => expect(() => createFetch(options)).toThrow(message));

test('a Request with a body is retried even after a garbage collection', async () => {
  const bodies: string[] = [];
  const fetch = async (request: any) => respond(bodies.push(await request.text()) < 3 ? 429 : 200);
  const sleep = async () => {
    await collect();
    manual.advance(60_000);
  };
  const manual = manualClock(START);
  const client = createFetch({ fetch, clock: { now: manual.now, sleep }, maxWait: '1h' });
  await client(new Request(ADDRESS, { method: 'POST', body: 'text' }));
  expect(bodies).toEqual(['text', 'text', 'text']);
});

test.each([{}, { classify: () => {} }])('a mock that gives one refusal again and again is retried', async (options) => {
  const refusal = respond(429, {}, 'slow down');
  const { get, times } = setUp(() => refusal, options);
  expect((await get()).status).toBe(429);
  expect(times).toHaveLength(5);
});

test('a scope that is an object, which no other call would share, is refused', async () => {
  const { get, times } = setUp(() => respond(200), { scope: async () => 'all' });
  await expect(get()).rejects.toThrow(/scope must return a string, got a promise/);
  expect(times).toEqual([]);
});

describe('a Request', () => {
  test('keeps its referrer', async () => {
    const url = await listen((request, response) => response.end(request.headers.referer));
    const response = await createFetch()(new Request(url, { referrer: `${url}/page` }));
    expect(await response.text()).toBe(`${url}/page`);
  });

  test('that has been read is refused before it is charged, unless the options give another body', async () => {
    const url = await listen((request, response) => request.pipe(response));
    const limiter = createLimiter({ name: 'out', store: memoryStore(), rule: gcra({ limit: 1, period: '1d' }) });
    const client = createFetch({ limiter });
    const request = new Request(url, { method: 'POST', body: 'old' });
    await request.text();
    await expect(client(request)).rejects.toThrow(/already been read/);
    expect(await (await client(request, { body: 'new' })).text()).toBe('new');
  });
});
