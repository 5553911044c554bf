import { once } from 'node:events';
import { connect } from 'node:net';
import { createLimiter, gcra } from '@sluicegate/core';
import { HOST, type Link, startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, expect, test } from 'vitest';
import { ALL_VERSIONS, eventually, limiterOn, noScriptCount, opened, relayTo, usedOf } from '../test/clients.js';
import { redisStore } from './index.js';

const server = await startRedis();
const admin = new Redis(server.url);
afterAll(async () => {
  admin.disconnect();
  await server.stop();
});

/** A limiter that has been charged once, so that it knows the server's time and sends its script by SHA. */
async function chargedOnce(timeout: number, Client: any = Redis, options = {}) {
  const relay = await relayTo(server);
  const client = opened(new Client(relay.port, HOST, { retryStrategy: () => 1, ...options }));
  const limiter = limiterOn(client, timeout);
  await eventually(() => limiter.peek('key'));
  await limiter.consume('key');
  return { relay, client, limiter, link: relay.links[0] };
}

/** Makes a call that runs and loses its reply. */
async function runUnanswered(limiter: any, link: Link) {
  const lost = link.lostReplies;
  link.loses = 'replies';
  const decision = limiter.consume('key');
  decision.catch(() => {});
  await eventually(() => expect(link.lostReplies).toBeGreaterThan(lost));
  return { decision };
}

/** Delivers a request that the network had held back, and returns the reply. */
async function deliverLate(request: Buffer) {
  const socket = connect(server.port, HOST);
  socket.write(request);
  const [reply] = await once(socket, 'data');
  socket.destroy();
  return String(reply);
}

test.each(ALL_VERSIONS)('%s: a batch that is resent gets the reply that it lost', async (_, Client) => {
  const { limiter, link } = await chargedOnce(10_000, Client);
  const { decision } = await runUnanswered(limiter, link);
  link.cut();
  expect((await decision).remaining).toBe(998);
  expect(await usedOf(limiter)).toBe(2);
});

test.each(ALL_VERSIONS)('%s: a batch that is resent after SCRIPT FLUSH is charged once', async (_, Client) => {
  const { limiter, link } = await chargedOnce(10_000, Client);
  const { decision } = await runUnanswered(limiter, link);
  const noScripts = await noScriptCount(admin);
  await admin.script('FLUSH');
  link.cut();
  expect((await decision).remaining).toBe(998);
  expect(await noScriptCount(admin)).toBe(noScripts + 1);
  expect(await usedOf(limiter)).toBe(2);
});

test('a long batch that is resent gets the whole reply that it lost', async () => {
  const relay = await relayTo(server);
  const store = redisStore(opened(new Redis(relay.port, HOST, { retryStrategy: () => 1 })));
  const limiter = createLimiter({ name: 'long', store, rule: gcra({ limit: 100, period: '30d' }), timeout: '30s' });
  const consumeAll = () => Promise.all(Array.from({ length: 20 }, (_, key) => limiter.consume(key, { cost: key + 1 })));
  await consumeAll();
  // A batch of another size between them keeps the next from going as two halves.
  await limiter.peek('key');
  relay.dropsReplies = true;
  const decisions = consumeAll();
  await relay.dropped();
  relay.dropsReplies = false;
  relay.cut();
  expect((await decisions).map(({ remaining }) => remaining)).toEqual(
    Array.from({ length: 20 }, (_, key) => 98 - 2 * key),
  );
  expect((await limiter.peek(19)).remaining).toBe(60);
});

test('batches that are out together each keep their own reply', async () => {
  const { limiter, link } = await chargedOnce(10_000);
  const first = await runUnanswered(limiter, link);
  const second = await runUnanswered(limiter, link);
  link.cut();
  expect((await first.decision).remaining).toBe(998);
  expect((await second.decision).remaining).toBe(997);
  expect(await usedOf(limiter)).toBe(3);
});

test('a copy of a batch that arrives after a later batch is refused', async () => {
  const { limiter, link } = await chargedOnce(10_000);
  const copy = link.requests.at(-1) as Buffer;
  await limiter.consume('key');
  expect(await deliverLate(copy)).toMatch(/a later one has run/);
  expect(await usedOf(limiter)).toBe(2);
});

test('a batch that arrives after its timeout charges nothing', async () => {
  const { limiter, link } = await chargedOnce(300);
  link.loses = 'everything';
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  await deliverLate(link.requests.at(-1) as Buffer);
  link.cut();
  expect(await usedOf(limiter)).toBe(1);
});

test('a batch is not sent anew when its reply may have been forgotten', async () => {
  const { limiter, link } = await chargedOnce(1000);
  const { decision } = await runUnanswered(limiter, link);
  // The process stands still past the deadline and the reply's TTL. A pause does not count as the server's silence.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6100);
  link.cut();
  await admin.eval("for _, key in ipairs(redis.call('KEYS', '*reply|*')) do redis.call('DEL', key) end", 0);
  await expect(decision).rejects.toThrow(/too late to tell/);
  expect(await usedOf(limiter)).toBe(2);
});

test('a batch that was given up is not sent whole after NOSCRIPT', async () => {
  const { relay, client, limiter, link } = await chargedOnce(300);
  link.loses = 'everything';
  await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
  await admin.script('FLUSH');
  const noScripts = await noScriptCount(admin);
  link.cut();
  await eventually(async () => expect(await noScriptCount(admin)).toBe(noScripts + 1));
  await client.ping();
  await client.ping();
  expect(`${relay.links.slice(1).map(({ requests }) => requests)}`).not.toContain('struct.pack');
});
