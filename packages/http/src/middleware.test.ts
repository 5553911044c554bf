// The table of behaviour that every adapter passes, in its real framework.

import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { concurrency, lifetime, manualClock, unlimited } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { clientOf } from '../test/client.js';
import { type App, frameworks } from '../test/frameworks.js';
import { brokenStore, limiterOf, perMinute, usedIn } from '../test/limiters.js';
import { decisionOf } from './index.js';

/** Answers with the status that the path names, and with what the decision left. */
async function answer(request: object, path: string): Promise<any> {
  if (path === '/throw') throw new Error('the handler failed');
  return { status: Number(path.slice(1)), body: `${decisionOf(request)?.remaining}` };
}

const header = (name: string) => (request: any) =>
  request.req?.header?.(name) ?? request.headers.get?.(name) ?? request.headers[name];
const never = () => new Promise<never>(() => {});

const rows = Object.entries(frameworks).flatMap(([name, framework]) =>
  (framework.hasHttp2 ? ['HTTP/1.1', 'HTTP/2'] : ['HTTP/1.1']).map((protocol) => [name, protocol, framework] as const),
);

describe.each(rows)('%s over %s', (name, protocol, framework) => {
  const { isFetchStyle, isWrapper } = framework;
  const isHttp2 = protocol === 'HTTP/2';
  // The others depend on Node, which tells of no late `end` on HTTP/2, or of a queued response.
  const hearsEveryAnswer = isFetchStyle || name === 'Koa' || name === "Fastify's plugin";
  // Hono's server for Node does not abort the signal of a HEAD that is cancelled on HTTP/2.
  const cancellable = isFetchStyle && isHttp2 ? ['GET'] : ['GET', 'HEAD'];

  async function start(stack: object[], more: Partial<App> & { onUnixSocket?: boolean } = {}) {
    const [handle, onError] = [vi.fn(answer), vi.fn()];
    const filled = stack.map((options) => ({ subject: () => 'someone', onError, ...options }));
    const server = await framework.serve({ stack: filled, handle, presets: {}, before() {}, isHttp2, ...more });
    return { ...(await clientOf(server, { isHttp2, ...more })), handle, onError };
  }

  describe('counting', () => {
    test('admits, announces, and then refuses without running the handler', async () => {
      const { get, handle } = await start([{ limiter: limiterOf(1) }]);
      const quota = { ratelimit: '"default";r=0;t=60', 'ratelimit-policy': '"default";q=1;w=60' };
      expect(await get()).toMatchObject({ status: 200, body: '0', quota });
      const refused = await get();
      expect(refused).toMatchObject({ status: 429, quota: { ...quota, 'retry-after': '60' } });
      expect(refused.headers['content-type']).toMatch(/^application\/problem\+json/);
      expect(JSON.parse(refused.body)['violated-policies']).toEqual(['default']);
      expect(handle).toHaveBeenCalledOnce();
    });

    test('takes subject, cost and skip from the request', async () => {
      const { get } = await start([
        {
          limiter: limiterOf(10),
          subject: async (request: any) => header('user')(request),
          cost: (request: any) => Number(header('cost')(request)),
          skip: async (request: any) => header('user')(request) === 'admin',
        },
      ]);
      expect((await get(200, { user: 'a', cost: 3 })).body).toBe('7');
      expect((await get(200, { user: 'b', cost: 1 })).body).toBe('9');
      expect((await get(200, { user: 'a', cost: 2 })).body).toBe('5');
      expect((await get(200, { user: 'admin', cost: 1 })).body).toBe('undefined');
    });

    if (!isWrapper) {
      test('charges a request once, however often it is mounted', async () => {
        const { statusesOf } = await start([{ limiter: limiterOf(4) }], { mountsTwice: true });
        expect(await statusesOf(200, 200, 200, 200, 200)).toEqual([200, 200, 200, 200, 429]);
      });
    }

    test('two middleware on one limiter both charge', async () => {
      const limiter = limiterOf(4);
      const { statusesOf } = await start([{ limiter }, { limiter }]);
      expect(await statusesOf(200, 200, 200)).toEqual([200, 200, 429]);
    });

    test('refunds by outcome, so that only failed logins count', async () => {
      const { statusesOf } = await start([{ limiter: limiterOf(2), refund: (status: number) => status < 400 }]);
      expect(await statusesOf(200, 200, 200, 401, 200, 'throw', 200)).toEqual([200, 200, 200, 401, 200, 500, 429]);
    });

    test('refunds only the buckets that are named', async () => {
      const buckets = {
        rate: { key: String, rule: perMinute(9) },
        credits: { key: String, rule: lifetime({ limit: 9 }) },
      };
      const limiter = limiterOf(0, { rule: undefined, buckets });
      const { statusesOf, onError } = await start([
        { limiter, cost: { credits: 2 }, refund: (status: number) => (status >= 500 ? ['credits'] : []) },
      ]);
      await statusesOf(200, 502, 502);
      await expect
        .poll(async () => (await limiter.peek('someone')).buckets)
        .toMatchObject({ rate: { used: 3 }, credits: { used: 2 } });
      expect(onError).not.toHaveBeenCalled();
    });

    test.each([
      [['credit'], /names the bucket 'credit'/],
      ['default', /a list of bucket names, got 'default'/],
    ])('refunds nothing, and says so, when refund returns %j', async (chosen, message) => {
      const { statusesOf, onError } = await start([{ limiter: limiterOf(1), refund: () => chosen }]);
      expect(await statusesOf(200, 200)).toEqual([200, 429]);
      expect(onError.mock.calls[0][0].message).toMatch(message);
    });

    test.each(cancellable)('a cancelled %s is no success, though its handler ends well', async (method) => {
      const { open, get, handle } = await start([{ limiter: limiterOf(3), refund: (status: number) => status < 400 }]);
      for (let sent = 0; sent < 3; sent++) {
        const finish = await new Promise<any>((started) => {
          const { leave } = open(200, {}, method);
          handle.mockImplementationOnce(() => new Promise((resolve) => leave().then(() => started(resolve))));
        });
        finish({ status: 200, body: '' });
        await nextTurn();
      }
      expect((await get()).status).toBe(429);
    });
  });

  describe('with maxWait', () => {
    /** The one unit of a minute is spent. */
    async function spent(options = {}, rule: unknown = perMinute(1)) {
      const clock = manualClock();
      const limiter = limiterOf(0, { store: memoryStore({ clock }), rule });
      const first = await limiter.consume('someone');
      const untilWaiting = (count: number) =>
        expect.poll(() => limiter.waiting(), { interval: 5, timeout: 10_000 }).toBe(count);
      return { ...(await start([{ limiter, maxWait: '90s', ...options }])), limiter, clock, first, untilWaiting };
    }

    test('a request is delayed, unless its wait is too long', async () => {
      const { get, clock, handle, untilWaiting } = await spent();
      const delayed = get();
      await untilWaiting(1);
      expect(handle).not.toHaveBeenCalled();
      await clock.advanceAsync(60_000);
      expect(await delayed).toMatchObject({ status: 200, quota: { ratelimit: '"default";r=0;t=60' } });
      const hasty = await spent({ maxWait: '59s' });
      expect(await hasty.get()).toMatchObject({ status: 429, quota: { 'retry-after': '60' } });
    });

    test.each([
      [2, { maxQueue: 2 }],
      [100, {}],
    ])('a request that finds %i waiting is refused', async (count, options) => {
      const { get, limiter, untilWaiting } = await spent({ maxWait: '1d', ...options });
      for (let ahead = 1; ahead < count; ahead++) void limiter.wait('someone');
      const last = get();
      last.catch(() => {});
      await untilWaiting(count);
      expect((await get()).status).toBe(429);
      expect(limiter.waiting()).toBe(count);
    });

    test.each(['GET', 'HEAD'])('a %s whose client leaves is not charged, and does not run', async (method) => {
      const { open, clock, limiter, handle, onError, untilWaiting } = await spent();
      const { leave } = open(200, {}, method);
      await untilWaiting(1);
      await leave();
      await untilWaiting(0);
      await clock.advanceAsync(60_000);
      expect(await usedIn(limiter)()).toBe(0);
      expect(handle).not.toHaveBeenCalled();
      expect(onError).not.toHaveBeenCalled();
    });

    test.skipIf(isHttp2)('pipelined requests all stop waiting when their client leaves', async () => {
      const { pipeline, handle, untilWaiting } = await spent({ maxWait: '1d' });
      const leave = pipeline(3);
      await untilWaiting(3);
      await leave();
      await untilWaiting(0);
      expect(handle).not.toHaveBeenCalled();
    });

    test('a request gets the next slot, and frees it', async () => {
      const { get, limiter, first, untilWaiting } = await spent({}, concurrency({ limit: 1 }));
      const delayed = get();
      await untilWaiting(1);
      await limiter.release(first);
      expect((await delayed).status).toBe(200);
      await expect.poll(usedIn(limiter)).toBe(0);
    });
  });

  describe('headers', () => {
    test('go on errors and redirects too', async () => {
      const { get } = await start([{ limiter: limiterOf(10), style: 'x-countdown' }]);
      expect(await get(404)).toMatchObject({ status: 404, quota: { 'x-ratelimit-remaining': '9' } });
      expect(await get(302)).toMatchObject({ status: 302, quota: { 'x-ratelimit-remaining': '8' } });
      // `limitFetch` rethrows, and its caller makes that response.
      const quota = isFetchStyle && isWrapper ? {} : { 'x-ratelimit-remaining': '7' };
      expect(await get('throw')).toMatchObject({ status: 500, quota });
    });

    test('list the buckets that are named', async () => {
      const keyed = { key: String, rule: perMinute(5) };
      const buckets = { platform: { rule: perMinute(9) }, team: keyed, user: keyed };
      const { get } = await start([
        { limiter: limiterOf(0, { rule: undefined, buckets }), bucket: ['user', 'platform'] },
      ]);
      expect((await get()).quota.ratelimit).toBe('"platform";r=8;t=60, "user";r=4;t=60');
    });

    test('leave out a spent bucket that the route does not use', async () => {
      const buckets = { calls: { key: String, rule: perMinute(9) }, exports: { key: String, rule: perMinute(1) } };
      const limiter = limiterOf(0, { rule: undefined, buckets });
      await limiter.consume('someone');
      const { get } = await start([{ limiter, cost: { exports: 0 } }]);
      expect((await get()).quota).toEqual({ ratelimit: '"calls";r=7;t=60', 'ratelimit-policy': '"calls";q=9;w=60' });
    });

    test('stacked, add to the IETF lists under names of their own', async () => {
      const { get } = await start([9, 5, 1].map((limit) => ({ limiter: limiterOf(limit) })));
      expect((await get()).quota).toEqual({
        ratelimit: '"default";r=8;t=60, "api:default";r=4;t=60, "api:api:default";r=0;t=60',
        'ratelimit-policy': '"default";q=9;w=60, "api:default";q=5;w=60, "api:api:default";q=1;w=60',
      });
      const { quota, body } = await get();
      expect(quota.ratelimit).toBe('"default";r=7;t=60, "api:default";r=3;t=60, "api:api:default";r=0;t=60');
      expect(JSON.parse(body)['violated-policies']).toEqual(['api:api:default']);
    });

    test("stacked in different styles, are the token's unless the address limiter refused", async () => {
      const { get } = await start([
        { limiter: limiterOf(2) },
        { limiter: limiterOf(1), style: 'x-countdown' },
        { limiter: limiterOf(0, { rule: unlimited }) },
      ]);
      const token = { 'x-ratelimit-limit': '1', 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '60' };
      const address = { ratelimit: '"default";r=0;t=60', 'ratelimit-policy': '"default";q=2;w=60' };
      expect((await get()).quota).toEqual(token);
      expect((await get()).quota).toEqual({ ...token, 'retry-after': '60' });
      expect((await get()).quota).toEqual({ ...address, 'retry-after': '60' });
    });

    test.each([
      ['a refusal', () => ({ limiter: limiterOf(0) })],
      ['a refusal by respond', () => ({ limiter: limiterOf(0), respond: framework.page })],
      ['an outage', () => ({ limiter: limiterOf(1, { store: brokenStore() }) })],
    ])('keep %s out of caches, whatever earlier middleware set', async (_, optionsOf) => {
      const names = ['', 'CDN-', 'Cloudflare-CDN-', 'Netlify-CDN-', 'Vercel-CDN-'];
      const presets = Object.fromEntries(names.map((name) => [`${name}Cache-Control`, 'public, max-age=60']));
      const { headers } = await (await start([optionsOf()], { presets })).get();
      expect(headers['cache-control']).toBe('no-store');
      expect(Object.keys(headers).filter((name) => name.includes('cdn'))).toEqual([]);
    });

    test.each([{ 'Content-Encoding': 'gzip' }, { 'Content-Length': '5000' }])(
      "that describe the handler's body, as %j does, stay off a refusal",
      async (presets: any) => {
        const { open } = await start([{ limiter: limiterOf(0) }], { presets });
        const { headers } = await open().head;
        expect(headers).not.toHaveProperty('content-encoding');
        expect(headers['content-length']).not.toBe('5000');
      },
    );

    if (!isFetchStyle) {
      test('that were flushed earlier let an allowed request run, and a refused one end', async () => {
        const { get, handle, onError } = await start([{ limiter: limiterOf(1), respond: framework.page }], {
          before: (response) => response.flushHeaders(),
        });
        expect((await get()).body).toBe('0');
        expect((await get()).body).toBe('');
        expect(handle).toHaveBeenCalledOnce();
        expect(onError).not.toHaveBeenCalled();
      });

      test.each([1, 0])('at limit %i, leave alone a request that was answered meanwhile', async (limit) => {
        let response: any;
        const subject = async () => {
          response.writeHead(504).end('timed out');
          return 'someone';
        };
        const { get, handle, onError } = await start([{ limiter: limiterOf(limit), subject }], {
          before: (raw) => (response = raw),
        });
        expect(await get()).toMatchObject({ status: 504, body: 'timed out' });
        expect(handle).not.toHaveBeenCalled();
        expect(onError).not.toHaveBeenCalled();
      });
    }
  });

  describe('a refusal', () => {
    test.each([
      ['Slow down', 'Slow down', /^text\/plain/],
      [{ error: 'slow' }, '{"error":"slow"}', /^application\/json/],
    ])('has the body %j that body gives', async (given, sent, type) => {
      const { body, headers } = await (await start([{ limiter: limiterOf(0), body: () => given }])).get();
      expect(body).toBe(sent);
      expect(headers['content-type']).toMatch(type);
    });

    async function refusedBy(respond: unknown) {
      const { get, handle } = await start([{ limiter: limiterOf(1), respond }]);
      await get();
      const refused = await get();
      expect(handle).toHaveBeenCalledOnce();
      return refused;
    }
    const quota = { ratelimit: '"default";r=0;t=60', 'retry-after': '60' };

    test.each([undefined, framework.page])('that no wait cures tells SDKs not to retry', async (respond) => {
      const { get } = await start([{ limiter: limiterOf(0, { rule: lifetime({ limit: 1 }) }), respond }]);
      await get();
      const expected = { ratelimit: '"default";r=0', 'ratelimit-policy': '"default";q=1', 'x-should-retry': 'false' };
      expect((await get()).quota).toEqual(expected);
    });

    test('can be a page', async () => {
      const refused = await refusedBy(framework.page);
      expect(refused).toMatchObject({ status: 429, body: '<p>default</p>', quota });
      expect(`${refused.headers['content-type']}`).not.toMatch(/json/);
    });

    test('can be a redirect', async () => {
      const refused = await refusedBy(framework.redirect);
      expect(refused).toMatchObject({ status: 302, quota });
      expect(refused.headers.location).toMatch(/\/later$/);
    });

    const teapot = () => Object.assign(new Error('no more'), { status: 418, statusCode: 418, expose: true });
    test.each([
      [
        'thrown',
        () => {
          throw teapot();
        },
      ],
      ['rejected', () => Promise.reject(teapot())],
    ])('can be %s to the error handler', async (_, respond) => {
      expect(await refusedBy(respond)).toMatchObject(isWrapper ? { status: 500 } : { status: 418, quota });
    });
  });

  describe('a failure', () => {
    test.each([
      ['throw', 503, { 'retry-after': '1' }, 1],
      ['deny', 503, { 'retry-after': '1' }, 0],
      ['allow', 200, {}, 0],
    ])('of the store, under %s, is a %i', async (onStoreError, status, quota, errors) => {
      const limiter = limiterOf(1, { store: brokenStore(), onStoreError });
      const { get, onError } = await start([{ limiter, body: () => 'Slow down', respond: framework.redirect }]);
      const got = await get();
      expect(got.status).toBe(status);
      expect(got.quota).toEqual(quota);
      expect(got.body).not.toMatch(/secret|Slow/);
      expect(onError).toHaveBeenCalledTimes(errors);
    });

    test.each([
      ['a missing subject', header('user')],
      ['an option that fails without a reason', () => Promise.reject()],
    ])('from %s is an error, never a free pass', async (_, subject) => {
      const { get, handle } = await start([{ limiter: limiterOf(1, { onStoreError: 'allow' }), subject }]);
      expect((await get()).status).toBe(500);
      expect(handle).not.toHaveBeenCalled();
    });

    test.each<[any, RegExp]>([
      [{ limiter: undefined }, /limiter must come from/],
      [{ bucket: ['default', 'tokn'] }, /bucket must be one of default, or a list of them, got 'tokn'/],
      [{ style: 'legacy' }, /style must be/],
      [{ keyGenerator: String }, /no option 'keyGenerator'/],
      [{ subject: 'a' }, /subject must be a function/],
      [{ maxWait: 'soon' }, /maxWait must be/],
      [{ maxWait: '1s', maxQueue: -1 }, /maxQueue must be/],
      [{ maxQueue: 5 }, /maxQueue needs maxWait/],
      [{ respond: '/later' }, /respond must be a function/],
    ])('in the options %# stops the start', async (options, message) => {
      await expect(start([{ limiter: limiterOf(1), ...options }])).rejects.toThrow(message);
    });
  });

  describe('a slot', () => {
    async function withSlot(options = {}, limit = 1) {
      const clock = manualClock();
      const onDecision = vi.fn();
      const rule = concurrency({ limit, lease: '1m' });
      const limiter = limiterOf(0, { store: memoryStore({ clock }), rule, onDecision });
      const started = await start([{ limiter, ...options }]);
      const { readable, writable } = new TransformStream();
      const stream = writable.getWriter();
      stream.write(new TextEncoder().encode('first')).catch(() => {});
      started.handle.mockResolvedValueOnce({ status: 200, body: readable });
      return { ...started, limiter, clock, stream, onDecision, held: usedIn(limiter) };
    }

    test('is held past its lease while a response streams, and freed at the end', async () => {
      const { open, get, held, clock, stream } = await withSlot();
      const response = await open().head;
      await clock.advanceAsync(300_000);
      expect(await get()).toMatchObject({ status: 429, quota: { 'retry-after': '1' } });
      expect(await held()).toBe(1);
      stream.close();
      expect(await text(response.stream)).toBe('first');
      await expect.poll(held).toBe(0);
    });

    test('is freed when the client leaves in mid-stream', async () => {
      const { open, held } = await withSlot();
      const { head, leave } = open();
      await head;
      expect(await held()).toBe(1);
      await leave();
      await expect.poll(held).toBe(0);
    });

    /** A request whose client has left while its handler is at work. */
    async function abandoned(method = 'GET', isBeforeDecision = false) {
      const parts = await withSlot(isBeforeDecision ? { subject: () => leave().then(() => 'someone') } : {});
      let answerWith: any;
      const running = new Promise<any>((started) =>
        parts.handle.mockReset().mockImplementation((request) => {
          started(request);
          return new Promise((resolve) => (answerWith = resolve));
        }),
      );
      const { leave } = parts.open(200, {}, method);
      const request = await running;
      if (!isBeforeDecision) await leave();
      await parts.clock.advanceAsync(59_000);
      expect(await parts.held()).toBe(1);
      return { ...parts, request, answerWith };
    }

    /** Checks that `count` slots, whose leases have a second left, stay held until then and no longer. */
    async function expectLeasesToRunOut({ clock, held }: Awaited<ReturnType<typeof withSlot>>, count = 1) {
      await nextTurn();
      expect(await held()).toBe(count);
      await clock.advanceAsync(1000);
      expect(await held()).toBe(0);
    }

    describe.each([
      ['GET', 'while its handler works', false],
      ['HEAD', 'while its handler works', false],
      ['GET', 'before the decision', true],
    ])('of a %s whose client leaves %s', (method, _, isBeforeDecision) => {
      const hearsText = !isHttp2 || hearsEveryAnswer;
      // Fastify pipes nothing to an HTTP/2 stream that has closed.
      const hearsStream = hearsText || !name.includes('Fastify');

      for (const [answer, isHeard, late] of [
        ['text', hearsText, () => ({ status: 200, body: 'late' })],
        ['a silent stream', hearsStream, () => ({ status: 200, body: new ReadableStream() })],
        ['an error', hearsText || isWrapper, () => Promise.reject(new Error('the handler failed'))],
      ] as const) {
        test(`${isHeard ? 'is freed' : 'runs out'} after the handler answers with ${answer}`, async () => {
          const parts = await abandoned(method, isBeforeDecision);
          parts.answerWith(late());
          await (isHeard ? expect.poll(parts.held).toBe(0) : expectLeasesToRunOut(parts));
        });
      }

      test('is not renewed', async () => {
        await expectLeasesToRunOut(await abandoned(method, isBeforeDecision));
      });
    });

    test('is freed by a handler that releases it after its client has left', async () => {
      const { limiter, request, held } = await abandoned();
      expect(await limiter.release(decisionOf(request) as any)).toBe(true);
      expect(await held()).toBe(0);
    });

    test('keeps 60 clients who leave to 5 handlers', async () => {
      const { open, handle } = await withSlot({}, 5);
      handle.mockReset();
      for (let client = 0; client < 60; client++) {
        const running = new Promise<void>((started) => handle.mockImplementation(() => new Promise(() => started())));
        const { head, leave } = open();
        const refusal = await Promise.race([running, head]);
        await (refusal ? text(refusal.stream) : leave());
      }
      expect(handle).toHaveBeenCalledTimes(5);
    });

    test.skipIf(isHttp2 && !hearsEveryAnswer).each([
      ['has slots too', concurrency({ limit: 1 }), 1],
      ['refuses', perMinute(0), 0],
    ])('is freed when the client leaves during later middleware that %s', async (_, rule, handlers) => {
      const limiter = limiterOf(0, { rule: concurrency({ limit: 1 }) });
      const onDecision = vi.fn();
      const later = { limiter: limiterOf(0, { rule, onDecision }), subject: () => leave().then(() => 'someone') };
      const { open, handle } = await start([{ limiter }, later]);
      const decided = new Promise((resolve) => onDecision.mockImplementation(resolve));
      const { leave } = open();
      await decided;
      await expect.poll(usedIn(limiter)).toBe(0);
      expect(handle).toHaveBeenCalledTimes(handlers);
    });

    test('is freed when the client leaves a stream that has sent nothing yet', async () => {
      const { open, held, handle } = await withSlot();
      handle.mockReset().mockResolvedValue({ status: 200, body: new ReadableStream() });
      const { leave } = open();
      await expect.poll(() => handle.mock.calls.length).toBe(1);
      await leave();
      await expect.poll(held).toBe(0);
    });

    test.each<[string, (limiter: any, decision: unknown) => Promise<boolean>]>([
      ['settles', (limiter, decision) => limiter.settle(decision, 2)],
      ['refunds', (limiter, decision) => limiter.refund(decision)],
    ])('is still held after the handler %s', async (_, correct) => {
      const { open, limiter, handle, held, clock, stream } = await withSlot();
      await open().head;
      await correct(limiter, decisionOf(handle.mock.calls[0][0]));
      await clock.advanceAsync(300_000);
      expect(await held()).toBe(1);
      stream.close();
      await expect.poll(held).toBe(0);
    });

    test('is held to the end of a response that the refund option takes back', async () => {
      const { open, held, stream } = await withSlot({ refund: () => true });
      await open().head;
      expect(await held()).toBe(1);
      stream.close();
      await expect.poll(held).toBe(0);
    });

    describe.skipIf(isHttp2)('of each of three pipelined requests', () => {
      async function pipelined(respond: () => Promise<unknown>) {
        const parts = await withSlot({}, 3);
        parts.handle.mockReset().mockImplementation(respond);
        const leave = parts.pipeline(3);
        await expect.poll(() => parts.handle.mock.calls.length).toBe(3);
        expect(await parts.held()).toBe(3);
        await leave();
        return parts;
      }

      test.each([
        ['endless', () => new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100_000)) })],
        ['slow', () => new ReadableStream({ start: (stream) => stream.enqueue(new Uint8Array(1)) })],
      ])('is freed when the client leaves their %s bodies', async (_, bodyOf) => {
        const { held } = await pipelined(async () => ({ status: 200, body: bodyOf() }));
        await expect.poll(held).toBe(0);
      });

      test(`is held until ${hearsEveryAnswer ? 'its handler answers' : 'its lease ends, if it was queued'}`, async () => {
        const answers: any[] = [];
        const parts = await pipelined(() => new Promise((resolve) => answers.push(resolve)));
        await parts.clock.advanceAsync(59_000);
        expect(await parts.held()).toBe(3);
        for (const answerWith of answers) answerWith({ status: 200, body: 'late' });
        await expectLeasesToRunOut(parts, hearsEveryAnswer ? 0 : 2);
      });

      test('is not renewed once the client has left', async () => {
        const { held, clock } = await pipelined(never);
        await clock.advanceAsync(60_000);
        expect(await held()).toBe(0);
      });
    });

    test('is freed when the handler throws', async () => {
      const { get, held, handle } = await withSlot();
      handle.mockReset();
      expect((await get('throw')).status).toBe(500);
      await expect.poll(held).toBe(0);
    });

    test('is freed when later middleware refuses', async () => {
      const limiter = limiterOf(0, { rule: concurrency({ limit: 1 }) });
      const { get } = await start([{ limiter }, { limiter: limiterOf(0) }]);
      expect((await get()).status).toBe(429);
      await expect.poll(usedIn(limiter)).toBe(0);
    });
  });

  if (isFetchStyle) return;

  describe('the default subject', () => {
    const byAddress = () => [{ limiter: limiterOf(2), subject: undefined }];
    const forwarded = (address: string) => ({ 'x-forwarded-for': address });

    async function admittedOf(get: any, headersOf: (call: number) => object) {
      const answers = await Promise.all([1, 2, 3, 4].map((call) => get(200, headersOf(call))));
      return answers.filter(({ status }) => status === 200).length;
    }

    test('ignores X-Forwarded-For from a private address that is not trusted, and says so once', async () => {
      const { get, onError } = await start(byAddress());
      expect(await admittedOf(get, (call) => forwarded(`192.0.2.${call}`))).toBe(2);
      expect(onError).toHaveBeenCalledOnce();
      expect(onError.mock.calls[0][0].message).toMatch(/X-Forwarded-For .* not trusted.* give a subject/);
    });

    test('is one count on a Unix socket, and says so once', async () => {
      const { get, onError } = await start(byAddress(), { onUnixSocket: true });
      expect(await admittedOf(get, () => ({}))).toBe(2);
      expect(onError).toHaveBeenCalledOnce();
      expect(onError.mock.calls[0][0].message).toMatch(/without an IP address.* give a subject/);
    });

    if (isWrapper) return;

    test.each<[string, (call: number) => string, number]>([
      ['appends the port', (call) => `192.0.2.1:${4000 + call}`, 0],
      ['forwards a private address', () => '10.0.0.7', 0],
      ['forwards IPv6 that rotates within a /56', (call) => `2001:db8:0:${call}::${call}`, 0],
      ['forwards no address', (call) => (call % 2 ? 'unknown' : `_hidden${call}`), 1],
    ])('is one count when a trusted proxy %s', async (_, address, errors) => {
      const { get, onError } = await start(byAddress(), { trustsProxy: true });
      expect(await admittedOf(get, (call) => forwarded(address(call)))).toBe(2);
      expect((await get(200, forwarded('198.51.100.1'))).status).toBe(200);
      expect(onError).toHaveBeenCalledTimes(errors);
    });
  });
});
