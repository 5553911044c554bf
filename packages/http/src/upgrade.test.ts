import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { concurrency, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { brokenStore, limiterOf, usedIn } from '../test/limiters.js';
import { decisionOf, limitUpgrade } from './index.js';

const UPGRADE = 'GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n';

async function start(options: object) {
  const sockets = new WebSocketServer({ noServer: true });
  const onError = vi.fn();
  const handler = vi.fn((request: any, socket: any, head: any) =>
    sockets.handleUpgrade(request, socket, head, (client) => client.send(`${decisionOf(request)?.remaining}`)),
  );
  const limited = limitUpgrade({ subject: () => 'someone', onError, ...options } as any, handler);
  const server = createServer().on('upgrade', limited).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    for (const client of sockets.clients) client.terminate();
    server.close();
  });
  const { port } = server.address() as any;
  const dial = () => new WebSocket(`ws://127.0.0.1:${port}/`);
  const greeting = async (client = dial()) => `${(await once(client, 'message'))[0]}`;
  async function refusal() {
    const [, response] = await once(dial(), 'unexpected-response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  return { server, sockets, port, handler, onError, dial, greeting, refusal };
}

test('admits by address, and then refuses with a whole response', async () => {
  const limiter = limiterOf(1);
  const { greeting, refusal, handler } = await start({ limiter, subject: undefined, body: () => 'Später' });
  expect(await greeting()).toBe('0');
  expect(await refusal()).toMatchObject({
    status: 429,
    headers: { ratelimit: '"default";r=0;t=60', 'retry-after': '60', 'cache-control': 'no-store' },
    body: 'Später',
  });
  expect(handler).toHaveBeenCalledOnce();
  expect((await limiter.peek('127.0.0.1')).remaining).toBe(0);
});

test.each([
  ['by default', undefined],
  ['by respond', (_: any, __: any, socket: any) => socket.end('HTTP/1.1 429 Too Many Requests\r\n\r\n')],
])('closes a socket refused %s that its client would keep open', async (_, respond) => {
  const { server, port } = await start({ limiter: limiterOf(0), respond });
  const closed = new Promise((resolve) => server.once('connection', (socket) => socket.once('close', resolve)));
  const client = connect({ port, host: '127.0.0.1', allowHalfOpen: true });
  client.write(UPGRADE);
  expect(`${await once(client, 'data')}`).toMatch(/^HTTP\/1.1 429 Too Many Requests\r\n/);
  await closed;
  client.destroy();
});

test('announces the quota in the handshake, and leaves later writes alone', async () => {
  const { dial, greeting, sockets } = await start({ limiter: limiterOf(2) });
  const client = dial();
  const [[response]] = await Promise.all([once(client, 'upgrade'), greeting(client)]);
  expect(response.headers.ratelimit).toBe('"default";r=1;t=60');
  for (const peer of sockets.clients) peer.send(Buffer.from('HTTP/1.1 200 OK\r\n'));
  expect(await greeting(client)).toBe('HTTP/1.1 200 OK\r\n');
});

const REDIRECT = 'HTTP/1.1 302 Found\r\nLocation: /later\r\ncache-control: private\r\n\r\nSpäter';

test.each<[string, (socket: any) => void]>([
  ['as text', (socket) => socket.end(REDIRECT)],
  ['as bytes', (socket) => socket.end(new TextEncoder().encode(REDIRECT))],
  ['later', (socket) => setImmediate(() => socket.write(REDIRECT, () => socket.end()))],
])('a response that respond writes %s gets the headers that it lacks', async (_, write) => {
  const respond = (_: any, __: any, socket: any) => write(socket);
  const limiter = limiterOf(1);
  await limiter.consume('someone');
  const { status, headers, body } = await (await start({ limiter, respond })).refusal();
  expect(status).toBe(302);
  expect(headers.ratelimit).toBe('"default";r=0;t=60');
  expect(headers['retry-after']).toBe('60');
  expect(headers['cache-control']).toBe('private');
  expect(body).toBe('Später');
});

test('holds a slot past its lease until the socket closes', async () => {
  const clock = manualClock();
  const limiter = limiterOf(0, { store: memoryStore({ clock }), rule: concurrency({ limit: 1, lease: '1m' }) });
  const { dial, greeting, refusal } = await start({ limiter });
  const client = dial();
  await greeting(client);
  await clock.advanceAsync(300_000);
  expect((await refusal()).status).toBe(429);
  client.close();
  await expect.poll(usedIn(limiter)).toBe(0);
});

test('outlives a client that resets its connection before the decision, and holds nothing for it', async () => {
  const onDecision = vi.fn();
  const limiter = limiterOf(0, { rule: concurrency({ limit: 1 }), onDecision });
  const subject = (_: unknown, socket: any) =>
    new Promise((resolve) => {
      socket.once('close', () => resolve('someone'));
      client.resetAndDestroy();
    });
  const { port, handler } = await start({ limiter, subject });
  const client = connect(port, '127.0.0.1');
  client.write(UPGRADE);
  await new Promise((decided) => onDecision.mockImplementation(decided));
  await expect.poll(usedIn(limiter)).toBe(0);
  expect(handler).not.toHaveBeenCalled();
});

describe.each([
  ['resets', 'resetAndDestroy', 'close'],
  ['ends', 'end', 'end'],
] as const)('the slot of a client that %s its connection before the handshake', (_, leave, event) => {
  async function abandoned() {
    const clock = manualClock();
    const limiter = limiterOf(0, { store: memoryStore({ clock }), rule: concurrency({ limit: 1, lease: '1m' }) });
    const { port, handler, sockets } = await start({ limiter });
    let answerWith: any;
    const running = new Promise<any>((started) =>
      handler.mockImplementation(async (...args) => {
        started(args[1]);
        const late: any = await new Promise((resolve) => (answerWith = resolve));
        late(sockets, args);
      }),
    );
    const client = connect(port, '127.0.0.1');
    onTestFinished(() => void client.destroy());
    client.write(
      UPGRADE.replace('\r\n\r\n', `\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: ${'a'.repeat(22)}==\r\n\r\n`),
    );
    const socket = await running;
    client[leave]();
    await new Promise((resolve) => socket.once(event, resolve));
    await clock.advanceAsync(59_000);
    const held = usedIn(limiter);
    expect(await held()).toBe(1);
    return { clock, held, answerWith };
  }

  test.each<[string, (sockets: any, args: any[]) => void]>([
    ['accepts it', (sockets, args) => sockets.handleUpgrade(...args, () => {})],
    ['refuses it', (_, [, socket]) => socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n')],
    ['throws', (_, [, socket]) => socket.noSuchMethod()],
  ])(`${leave === 'end' ? 'is freed' : 'runs out'} after the handler %s`, async (_, late) => {
    const { held, answerWith, clock } = await abandoned();
    answerWith(late);
    if (leave !== 'end') {
      await nextTurn();
      expect(await held()).toBe(1);
      await clock.advanceAsync(1000);
    }
    await expect.poll(held).toBe(0);
  });

  test('is not renewed', async () => {
    const { held, clock } = await abandoned();
    await clock.advanceAsync(1000);
    expect(await held()).toBe(0);
  });
});

test('runs the handler, with a slot that is not renewed, for a client that ended its half before the decision', async () => {
  const clock = manualClock();
  const limiter = limiterOf(0, { store: memoryStore({ clock }), rule: concurrency({ limit: 1, lease: '1m' }) });
  const subject = (_: unknown, socket: any) => once(socket, 'end').then(() => 'someone');
  const { port, handler } = await start({ limiter, subject });
  const running = new Promise<any>((started) => handler.mockImplementation((_, socket) => started(socket)));
  connect(port, '127.0.0.1').end(UPGRADE);
  const socket = await running;
  onTestFinished(() => void socket.destroy());
  expect(await usedIn(limiter)()).toBe(1);
  await clock.advanceAsync(60_000);
  expect(await usedIn(limiter)()).toBe(0);
});

test('a handler that destroys the socket without a word frees its slot', async () => {
  const limiter = limiterOf(0, { rule: concurrency({ limit: 1 }) });
  const { dial, handler } = await start({ limiter });
  handler.mockImplementation((_, socket) => socket.destroy(new Error('not welcome')));
  await once(dial(), 'error');
  await expect.poll(usedIn(limiter)).toBe(0);
});

test('respond gets the socket, and can close it in a way that a browser sees', async () => {
  const respond = (denial: any, request: any, socket: any, head: any) =>
    sockets.handleUpgrade(request, socket, head, (client) => client.close(1013, denial.bucket));
  const { dial, sockets } = await start({ limiter: limiterOf(0), respond });
  expect(`${await once(dial(), 'close')}`).toBe('1013,default');
});

test.each([
  ['an outage', () => ({ limiter: limiterOf(1, { store: brokenStore() }) }), 503],
  ['a missing subject', () => ({ limiter: limiterOf(1), subject() {} }), 500],
])('answers and reports %s', async (_, optionsOf, status) => {
  const { refusal, onError, handler } = await start(optionsOf());
  expect((await refusal()).status).toBe(status);
  expect(onError).toHaveBeenCalledOnce();
  expect(handler).not.toHaveBeenCalled();
});

test('a handler that throws gives a 500, or a closed socket once it has written', async () => {
  const limiter = limiterOf(0, { rule: concurrency({ limit: 2 }) });
  const { refusal, handler, port } = await start({ limiter });
  handler.mockRejectedValueOnce(new Error('failed'));
  expect((await refusal()).status).toBe(500);
  handler.mockImplementationOnce(async (_, socket) => {
    await new Promise((written) => socket.write('begun', written));
    throw new Error('failed');
  });
  const client = connect(port, '127.0.0.1');
  client.write(UPGRADE);
  expect(await text(client)).toBe('begun');
  await expect.poll(usedIn(limiter)).toBe(0);
});

test('refund is refused, since there is no status', () => {
  expect(() => limitUpgrade({ limiter: limiterOf(1), refund: () => true } as any, () => {})).toThrow(/no refund/);
});

test('an upgrade that is routed back to its listener is charged once', async () => {
  const { server, handler, greeting } = await start({ limiter: limiterOf(5) });
  handler.mockImplementationOnce((...args) => void server.emit('upgrade', ...args));
  expect(await greeting()).toBe('4');
});

test.each(['end', 'resetAndDestroy'] as const)(
  'with maxWait, a client that leaves by %s gives up its place',
  async (leave) => {
    const clock = manualClock();
    const limiter = limiterOf(1, { store: memoryStore({ clock }) });
    const { port, greeting, handler, onError } = await start({ limiter, maxWait: '5m' });
    await greeting();
    const client = connect(port, '127.0.0.1').on('error', () => {});
    client.resume().write(UPGRADE);
    await expect.poll(() => limiter.waiting()).toBe(1);
    client[leave]();
    await expect.poll(() => limiter.waiting()).toBe(0);
    const delayed = greeting();
    await expect.poll(() => limiter.waiting()).toBe(1);
    await clock.advanceAsync(60_000);
    expect(await delayed).toBe('0');
    expect(handler).toHaveBeenCalledTimes(2);
    expect(onError).not.toHaveBeenCalled();
  },
);
