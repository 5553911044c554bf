import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { concurrency, createLimiter, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import express from 'express';
import Fastify from 'fastify';
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { clientOf } from '../test/client.js';
import { usedIn } from '../test/limiters.js';
import * as forExpress from './express.js';
import * as forFastify from './fastify.js';
import * as forHono from './hono.js';
import { limitFetch } from './index.js';
import { limitMcp, limitMcpNode } from './mcp.js';

const listen = (handler: any) => getRequestListener(handler, { overrideGlobalObjects: false });
const piping = (body: any) => async (_: any, res: any) => void Readable.fromWeb(await body()).pipe(res);
const responding = (body: any) => async () => new Response(await body());

/** Each answers with the stream that `body` gives. The other adapters are in middleware.test.ts. */
const frameworks: Record<string, (options: any, body: any) => any> = {
  'MCP on Node': (options, body) => express().use(express.json({ type: '*/*' }), limitMcpNode(options, piping(body))),
  'MCP Fetch-style': (options, body) => listen(limitMcp(options, responding(body))),
};

const call = (id: number) => ({ jsonrpc: '2.0', id, method: 'tools/call' });

function setUp(limit = 1) {
  const clock = manualClock();
  const onDecision = vi.fn();
  const limiter = createLimiter({
    name: 'a',
    store: memoryStore({ clock }),
    rule: concurrency({ limit, lease: '1m' }),
    onDecision,
  });
  const held = usedIn(limiter);
  const streams: ReadableStreamDefaultController[] = [];
  const body = vi.fn(
    (): any =>
      new ReadableStream({
        start(stream) {
          stream.enqueue(new TextEncoder().encode('first'));
          streams.push(stream);
        },
      }),
  );
  return { clock, onDecision, held, streams, body, options: { limiter, subject: () => 'someone', onError() {} } };
}

async function start(framework: string, more = {}, limit = 1) {
  const parts = setUp(limit);
  const listener = await frameworks[framework]({ ...parts.options, ...more }, parts.body);
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as any;
  const post = (signal?: AbortSignal, message: unknown = call(1)) =>
    fetch(`http://127.0.0.1:${port}/`, { method: 'POST', body: JSON.stringify(message), signal });
  return { ...parts, server, port, post };
}

describe.each(Object.keys(frameworks))('%s', (framework) => {
  test('holds a slot past its lease while a response streams, and frees it at the end', async () => {
    const { post, held, clock, streams, body } = await start(framework);
    const response = await post();
    await clock.advanceAsync(300_000);
    expect(await held()).toBe(1);
    expect((await post()).headers.get('retry-after')).toBe('1');
    expect(body).toHaveBeenCalledOnce();
    streams[0].close();
    expect(await response.text()).toBe('first');
    await expect.poll(held).toBe(0);
  });

  test('frees it when the client leaves in mid-stream', async () => {
    const { post, held } = await start(framework);
    const response = await post();
    expect(await held()).toBe(1);
    await response.body?.cancel();
    await expect.poll(held).toBe(0);
  });

  /** A batch of two whose client has left while the handler is at work. */
  async function abandoned() {
    const parts = await start(framework, {}, 2);
    let answerWith: any;
    parts.body.mockReturnValue(new Promise((resolve) => (answerWith = resolve)));
    const closed = new Promise((resolve) => parts.server.once('connection', (socket) => socket.once('close', resolve)));
    const client = new AbortController();
    parts.post(client.signal, [call(1), call(2)]).catch(() => {});
    await expect.poll(parts.held).toBe(2);
    client.abort();
    await closed;
    await parts.clock.advanceAsync(59_000);
    expect(await parts.held()).toBe(2);
    return { ...parts, answerWith };
  }

  test.each([
    ['answers', () => new ReadableStream()],
    ['throws', () => Promise.reject(new Error('the handler failed'))],
  ])('holds the slots of a client that has left until the handler %s', async (_, late) => {
    const { answerWith, held } = await abandoned();
    answerWith(late());
    await expect.poll(held).toBe(0);
  });

  test('does not renew the slots of a client that has left', async () => {
    const { clock, held } = await abandoned();
    await clock.advanceAsync(1000);
    expect(await held()).toBe(0);
  });

  test('frees it, and runs no handler, when the client left before the decision', async () => {
    const client = new AbortController();
    let closed: Promise<unknown>;
    const subject = async () => {
      client.abort();
      await closed;
      return 'someone';
    };
    const { post, held, body, server, onDecision } = await start(framework, { subject });
    server.once('connection', (socket) => (closed = new Promise((resolve) => socket.once('close', resolve))));
    post(client.signal).catch(() => {});
    await expect.poll(() => onDecision.mock.calls.length).toBe(1);
    await expect.poll(held).toBe(0);
    expect(body).not.toHaveBeenCalled();
  });

  test('frees it when the handler throws', async () => {
    const { post, held, body } = await start(framework);
    body.mockRejectedValue(new Error('the handler failed'));
    expect((await post()).status).toBe(500);
    await expect.poll(held).toBe(0);
  });
});

describe.each(Object.keys(frameworks))('%s, with a batch', (framework) => {
  test('holds a slot for each message', async () => {
    const { post, held, streams } = await start(framework, {}, 3);
    const response = await post(undefined, [call(1), call(2)]);
    expect(await held()).toBe(2);
    streams[0].close();
    await response.text();
    await expect.poll(held).toBe(0);
  });

  test("frees the admitted messages' slots if a refusal cannot be built", async () => {
    const data = () => {
      throw new Error('no data');
    };
    const { post, held } = await start(framework, { data });
    expect((await post(undefined, [call(1), call(2)])).status).toBe(500);
    await expect.poll(held).toBe(0);
  });
});

test.each(Object.keys(frameworks))('%s frees the slots of pipelined requests when they are left', async (framework) => {
  const { port, held } = await start(framework, {}, 3);
  const socket = connect(port, '127.0.0.1');
  const body = JSON.stringify(call(1));
  socket.write(
    `POST / HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: ${body.length}\r\n\r\n${body}`.repeat(
      3,
    ),
  );
  await expect.poll(held).toBe(3);
  socket.destroy();
  await expect.poll(held).toBe(0);
});

test("a long body that Node's server never reads is not renewed, though the handler was given only the request", async () => {
  const { options, held, clock } = setUp(3);
  const endless = () => new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(100_000)) });
  const limited = limitFetch(options, responding(endless));
  const { pipeline } = await clientOf(createServer(listen((request: Request) => limited(request))));
  const leave = pipeline(3);
  await expect.poll(held).toBe(3);
  await leave();
  await clock.advanceAsync(60_000);
  expect(await held()).toBe(0);
});

test.each<[string, (options: any, handler: any) => any]>([
  [
    'Express',
    (options, handler) =>
      createServer(express().set('env', 'test').use(forExpress.rateLimit(options), express.json(), handler)),
  ],
  [
    'Fastify',
    async (options, handler) => {
      const app = Fastify().addHook('onRequest', forFastify.rateLimit(options)).post('/', handler);
      await app.ready();
      return app.server;
    },
  ],
])('%s frees the slot of a client that leaves while its body is being parsed', async (_, serve) => {
  const { options, held, body } = setUp();
  const { pipeline } = await clientOf(await serve(options, body));
  const leave = pipeline(
    1,
    'POST / HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{',
  );
  await expect.poll(held).toBe(1);
  await leave();
  await expect.poll(held).toBe(0);
  expect(body).not.toHaveBeenCalled();
});

test.each([false, true])(
  'Fastify frees the slot of a POST that is left during a later hook (HTTP/2: %s)',
  async (isHttp2) => {
    const { options, held, body } = setUp();
    let left: Promise<unknown> | undefined;
    const app = Fastify({ http2: isHttp2 } as any)
      .addHook('onRequest', forFastify.rateLimit(options))
      .addHook('onRequest', async () => {
        left = leave().then(() => nextTurn());
        await left;
      })
      .post('/*', body);
    await app.ready();
    const { leave } = (await clientOf(app.server, { isHttp2 })).open(200, { 'content-type': 'text/plain' }, 'POST');
    await expect.poll(() => left !== undefined).toBe(true);
    await expect.poll(held).toBe(0);
    expect(body).not.toHaveBeenCalled();
  },
);

test("Fastify's inject, which has no real socket, frees its slot", async () => {
  const { options, held } = setUp();
  const app = Fastify().addHook('onRequest', forFastify.rateLimit(options)).get('/', held);
  expect((await app.inject('/')).body).toBe('1');
  await expect.poll(held).toBe(0);
});

test('an answer to HEAD, whose body nobody reads, frees its slot', async () => {
  const { options, body, held } = setUp();
  const app = new Hono().use(forHono.rateLimit(options)).get('/', responding(body));
  expect((await app.request('/', { method: 'HEAD' })).status).toBe(200);
  await expect.poll(held).toBe(0);
});

test('a short body that nobody reads frees its slot', async () => {
  const { options, held } = setUp();
  const handler = limitFetch(options, () => new Response('never read'));
  expect((await handler(new Request('http://127.0.0.1/'))).status).toBe(200);
  await expect.poll(held).toBe(0);
});
