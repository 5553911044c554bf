import { concurrency, createLimiter, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { expect, test, vi } from 'vitest';
import { collect } from '../test/collect.js';
import { listen } from '../test/loopback.js';
import { ADDRESS } from '../test/simulation.js';
import { createFetch } from './index.js';

function setUp(fetch?: any, options = {}) {
  const clock = manualClock();
  const rule = concurrency({ limit: 1, lease: '1m' });
  const limiter = createLimiter({ name: 'outbound', store: memoryStore({ clock }), rule });
  const client = createFetch({ limiter, subject: () => 'api', fetch, ...options });
  return { clock, client, held: async () => (await limiter.peek('api')).buckets.default.used };
}

async function streaming() {
  const start = vi.fn();
  const parts = setUp(async () => new Response(new ReadableStream({ start })));
  const response = await parts.client(ADDRESS);
  return { ...parts, response, stream: start.mock.calls[0][0] };
}

test('a slot is held past its lease while its reader waits for a chunk, and freed at its end', async () => {
  const { response, stream, clock, held } = await streaming();
  const text = response.text();
  stream.enqueue(new TextEncoder().encode('hello'));
  await clock.advanceAsync(300_000);
  expect(await held()).toBe(1);
  stream.close();
  expect(await text).toBe('hello');
  await expect.poll(held).toBe(0);
});

test('a cancelled body frees its slot', async () => {
  const { response, held } = await streaming();
  await response.body?.cancel();
  await expect.poll(held).toBe(0);
});

test('a body that fails frees its slot, and its reader gets the error', async () => {
  const { response, stream, held } = await streaming();
  stream.error(new Error('reset'));
  await expect.poll(held).toBe(0);
  await expect(response.text()).rejects.toThrow('reset');
});

test.each([
  ['no body', () => new Response(null, { status: 204 })],
  ['a short body that is never read', () => new Response('hello')],
  ['a refusal whose body stays open', () => new Response(new ReadableStream(), { status: 429 })],
])('%s frees its slot', async (_, respond) => {
  const { client, held } = setUp(respond, { maxAttempts: 1 });
  await client(ADDRESS);
  await expect.poll(held).toBe(0);
});

test('the lease of a long body that is never read runs out, and the body can still be read', async () => {
  const origin = await listen((_, response) => response.end(Buffer.alloc(300_000)));
  const { client, held, clock } = setUp();
  const response = await client(origin);
  await clock.advanceAsync(59_000);
  expect(await held()).toBe(1);
  await clock.advanceAsync(1000);
  expect(await held()).toBe(0);
  expect((await response.arrayBuffer()).byteLength).toBe(300_000);
});

test('a long body that is dropped unread closes its connection when it is collected, as with fetch', async () => {
  const onClose = vi.fn();
  const origin = await listen((_, response) => response.on('close', onClose).write(Buffer.alloc(300_000)));
  await setUp()
    .client(origin)
    .then(({ status }) => expect(status).toBe(200));
  await expect.poll(() => collect().then(() => onClose.mock.calls.length), { timeout: 30_000 }).toBe(1);
});

test('the lease of a silent body that is never read runs out', async () => {
  const { held, clock } = await streaming();
  await clock.advanceAsync(60_000);
  expect(await held()).toBe(0);
});

test('a reader keeps its slot through pauses of under two thirds of a lease, and loses it in one of a lease', async () => {
  const { response, stream, clock, held } = await streaming();
  const reader = (response.body as ReadableStream).getReader();
  async function readAndPause(ms: number) {
    stream.enqueue(new Uint8Array(1));
    expect((await reader.read()).done).toBe(false);
    await clock.advanceAsync(ms);
    return held();
  }
  for (const ms of [19_000, 39_000, 39_000, 1000, 18_000, 39_000]) expect(await readAndPause(ms)).toBe(1);
  expect(await readAndPause(60_000)).toBe(0);
  expect(await readAndPause(1000)).toBe(0);
});

test('an attempt that fails frees its slot', async () => {
  const { client, held } = setUp(() => Promise.reject(new Error('unreachable')));
  await expect(client(ADDRESS)).rejects.toThrow('unreachable');
  await expect.poll(held).toBe(0);
});

test('a retry gets the slot of the attempt that was refused', async () => {
  const responses = [new Response('slow down', { status: 429 }), new Response('hello')];
  const { client } = setUp(() => responses.shift(), { backoff: 1, jitter: 0 });
  expect(await (await client(ADDRESS)).text()).toBe('hello');
});

test.each([201, 999])('a response of status %i, and its clone, keep what fetch gave them', async (status) => {
  const origin = await listen((request, response) => {
    if (request.url === '/old') response.writeHead(302, { location: '/new' }).end();
    else response.writeHead(status, 'Custom', { 'x-id': '7' }).end('hello');
  });
  const response = await setUp().client(`${origin}/old`);
  for (const each of [response.clone(), response]) {
    expect(each.url).toBe(`${origin}/new`);
    expect(each.redirected).toBe(true);
    expect(each.status).toBe(status);
    expect(each.statusText).toBe('Custom');
    expect(each.headers.get('x-id')).toBe('7');
    expect(await each.text()).toBe('hello');
  }
});

test("a server's slots do not hold up the next call once a response has come", async () => {
  const headers = { 'RateLimit-Policy': '"slots";q=1;qu="concurrent-requests"', RateLimit: '"slots";r=0;t=1' };
  // On a clock that stands still, any wait would last for ever.
  const client = createFetch({ clock: manualClock(), fetch: async () => new Response(null, { headers }) });
  await client(ADDRESS);
  expect((await client(ADDRESS)).status).toBe(200);
});
