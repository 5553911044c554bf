import { createHook } from 'node:async_hooks';
import { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { concurrency, createLimiter, StoreError } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOf } from '../test/limiters.js';
import * as forExpress from './express.js';
import * as forFastify from './fastify.js';
import { decisionOf, limitFetch, limitNode } from './index.js';

const optionsWith = (options: object): any => ({ limiter: limiterOf(5), subject: () => 'someone', ...options });
const throwing = (error: unknown) => () => {
  throw error;
};

/** Stands for another library's promise. */
const thenable = (then: (resolve: any, reject: any) => void) => ({ then });
const later = (value: unknown) => thenable((resolve) => queueMicrotask(() => resolve(value)));

function exchange(): [any, any] {
  const request = new IncomingMessage(new Socket());
  return [request, new ServerResponse(request)];
}

function fastifyReply() {
  const reply: any = { raw: exchange()[1], header: () => reply, removeHeader: () => reply, send: () => reply };
  reply.code = (statusCode: number) => Object.assign(reply, { statusCode });
  return reply;
}

describe.each<[string, any, () => any, string]>([
  ['express', forExpress.rateLimit, () => exchange()[1], 'end'],
  ['fastify', forFastify.rateLimit, fastifyReply, 'send'],
])('%s, called directly', (_, rateLimit, newResponse, sendMethod) => {
  function call(options: object, { next = vi.fn(), response = newResponse() } = {}) {
    const request = {};
    const returned = rateLimit(optionsWith(options))(request, response, next);
    return { request, response, next, returned };
  }

  test('goes on at once when nothing has to wait', () => {
    const { next } = call({ skip: () => false, cost: () => 2 });
    expect(next.mock.calls).toEqual([[]]);
  });

  test('does not take what the next step throws for its own failure', () => {
    const next = vi.fn(throwing(new StoreError('from further on')));
    const onError = vi.fn();
    expect(() => call({ onError }, { next })).toThrow('from further on');
    expect(next.mock.calls).toEqual([[]]);
    expect(onError).not.toHaveBeenCalled();
  });

  test("waits for another library's promise from a wrapped limiter's wait", async () => {
    const inner = limiterOf(5);
    const limiter: any = { ...inner, wait: (subject: string) => later(inner.consumeSync(subject)) };
    const handler = limitFetch({ limiter, subject: () => 'a', maxWait: '1s' }, () => new Response());
    expect((await handler(new Request('http://localhost/'))).status).toBe(200);
  });

  test('waits for thenables, and returns no promise', async () => {
    const { request, next, returned } = call({
      skip: () => later(false),
      subject: () => later('a'),
      cost: () => later(3),
    });
    expect(returned).toBeUndefined();
    expect(next).not.toHaveBeenCalled();
    await nextTurn();
    expect(next.mock.calls).toEqual([[]]);
    expect(decisionOf(request)?.remaining).toBe(2);
  });

  test.each(['skip', 'subject', 'cost'])('hands on a failure of %s, even one without a reason', async (option) => {
    for (const fails of [throwing(undefined), () => thenable((_, reject) => reject())]) {
      const { next } = call({ [option]: fails });
      await nextTurn();
      expect(next.mock.calls).toEqual([[expect.any(Error)]]);
    }
  });

  test("does not take an option's StoreError for an outage", () => {
    const error = new StoreError('from another limiter');
    expect(call({ subject: throwing(error) }).next.mock.calls).toEqual([[error]]);
  });

  test.each([
    ['at once', () => 'a'],
    ['later', () => later('a')],
  ])('never goes on after a refusal that comes %s', async (_, subject) => {
    const { response, next } = call({ limiter: limiterOf(0), subject });
    await nextTurn();
    expect(response.statusCode).toBe(429);
    expect(next).not.toHaveBeenCalled();
  });

  test('hands on an error when a refusal cannot be sent', () => {
    const response = Object.assign(newResponse(), { [sendMethod]: throwing(undefined) });
    expect(call({ limiter: limiterOf(0) }, { response }).next.mock.calls).toEqual([[expect.any(Error)]]);
  });

  test('keeps the decision when body throws', () => {
    const { request, next } = call({ limiter: limiterOf(0), body: throwing(undefined) });
    expect(next.mock.calls).toEqual([[expect.any(Error)]]);
    expect(decisionOf(request)?.allowed).toBe(false);
  });

  test('refuses a request again that an error handler has sent on', () => {
    const respond = vi.fn(throwing(new Error('refused')));
    const middleware = rateLimit(optionsWith({ limiter: limiterOf(0), respond }));
    const [request, next] = [{}, vi.fn()];
    middleware(request, newResponse(), next);
    middleware(request, newResponse(), next);
    expect(next.mock.calls).toEqual([[new Error('refused')], [new Error('refused')]]);
  });

  test('calls a consume that the application has wrapped', async () => {
    const limiter = limiterOf(1);
    const consume = vi.fn(limiter.consume.bind(limiter));
    const { next } = call({ limiter: { ...limiter, consume } });
    await nextTurn();
    expect(consume).toHaveBeenCalledOnce();
    expect(next.mock.calls).toEqual([[]]);
  });
});

describe("limitNode's listener", () => {
  test.each([0, 1])('returns a promise of nothing at limit %d', async (limit) => {
    const handler = vi.fn(() => 'ignored');
    await expect(
      limitNode(optionsWith({ limiter: limiterOf(limit) }), handler)(...exchange()),
    ).resolves.toBeUndefined();
    expect(handler).toHaveBeenCalledTimes(limit);
  });

  test.each([
    ['at once', () => 'a'],
    ['later', () => later('a')],
  ])('resolves only when the handler is done, after a verdict that comes %s', async (_, subject) => {
    let finish: any;
    const done = vi.fn();
    const handler = () => thenable((resolve) => (finish = resolve));
    const listening = limitNode(optionsWith({ subject }), handler)(...exchange()).then(done);
    await nextTurn();
    expect(done).not.toHaveBeenCalled();
    finish('ignored');
    await listening;
    expect(done).toHaveBeenCalledWith(undefined);
  });

  const error = new StoreError('from the handler');
  test.each([
    ['throws', throwing(error)],
    ['rejects', () => Promise.reject(error)],
  ])('answers 500, and not 503, when the handler %s with a StoreError', async (_, handler) => {
    const [request, response] = exchange();
    const onError = vi.fn();
    await limitNode(optionsWith({ onError }), handler)(request, response);
    expect(response.statusCode).toBe(500);
    expect(onError.mock.calls).toEqual([[error]]);
  });
});

test("Express's respond gets next", () => {
  const next = vi.fn();
  const respond = (denial: any, _: any, __: any, onward: any) => onward(denial.reason);
  forExpress.rateLimit(optionsWith({ limiter: limiterOf(0), respond }))(...exchange(), next);
  expect(next.mock.calls).toEqual([['exceeds-capacity']]);
});

test.each<[string, (options: any) => any, () => any[]]>([
  ['Express', forExpress.rateLimit, exchange],
  ['Fastify', forFastify.rateLimit, () => [{}, fastifyReply()]],
  ['limitNode', (options) => limitNode(options, () => {}), exchange],
])('%s makes no promise when nothing has to wait', (_, adapt, newArgs) => {
  const middleware = adapt(optionsWith({ skip: () => false, cost: () => 1 }));
  const args = newArgs();
  const made: string[] = [];
  const hook = createHook({ init: (_, type) => void made.push(type) }).enable();
  middleware(...args, () => {});
  hook.disable();
  expect(decisionOf(args[0])?.allowed).toBe(true);
  expect(made).toEqual([]);
});

test('under fake timers, each adapter settles, and frees its slot', async () => {
  vi.useFakeTimers({ toFake: ['queueMicrotask', 'setImmediate', 'setTimeout', 'performance', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  vi.resetModules();
  const [http, express, koa, hono] = await Promise.all([
    import('./index.js'),
    import('./express.js'),
    import('./koa.js'),
    import('./hono.js'),
  ]);
  // Jest fakes this too. Vitest needs it for the imports.
  const nextTick = vi.spyOn(process, 'nextTick').mockImplementation(() => {});
  onTestFinished(() => nextTick.mockRestore());
  const limiter = createLimiter({ name: 'a', store: memoryStore(), rule: concurrency({ limit: 5 }) });
  const options: any = { limiter, subject: async () => 'someone' };
  const [request, response] = exchange();
  await http.limitNode(options, () => {})(request, response);
  await new Promise((next) => express.rateLimit(options)(request, response, next));
  await koa.rateLimit(options)({ res: response } as any, async () => {});
  expect((await limiter.peek('someone')).remaining).toBe(2);
  response.end().emit('close');
  await http.limitFetch(options, () => new Response())(new Request('http://127.0.0.1/'));
  await new Hono()
    .use(hono.rateLimit(options))
    .get('/', () => new Response())
    .request('/');
  expect((await limiter.peek('someone')).remaining).toBe(5);
});
