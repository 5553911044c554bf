import { createLimiter, gcra, slidingLog } from '@sluicegate/core';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { limiterOn, textSender, usedOf } from '../../test/clients.js';
import { redisStore } from '../index.js';

const server = await startRedis();
const redis = new Redis(server.url);
const { sendCommand } = textSender(redis);
afterAll(() => redis.quit().then(() => server.stop()));

test('the largest batch goes as printable text, and comes back as integers', async () => {
  const seen: unknown[] = [];
  const replies: unknown[] = [];
  const store = redisStore({
    async sendCommand(command) {
      const reply = await sendCommand(command);
      seen.push(...command);
      replies.push(reply);
      return reply;
    },
  });
  const rules = [gcra({ limit: 100, period: '1h' }), slidingLog({ limit: 100, period: '1h' })];
  const buckets = Array.from({ length: 32 }, (_, index) => [`b${index}`, { key: String, rule: rules[index % 2] }]);
  const limiter = createLimiter({ name: 'wide', store, buckets: Object.fromEntries(buckets), timeout: '30s' });
  for (const remaining of [99, 98]) {
    const decisions = await Promise.all(Array.from({ length: 32 }, (_, key) => limiter.consume(key)));
    expect(decisions.map((decision) => decision.remaining)).toEqual(Array(32).fill(remaining));
  }
  expect(seen.length).toBeGreaterThan(2048);
  expect(seen.filter((word) => typeof word !== 'string' || /[^\n -~]/.test(word))).toEqual([]);
  expect(replies.flat(2).filter((word) => !Number.isSafeInteger(word))).toEqual([]);
});

test('batches grow for a distant server, up to what a script can take', async () => {
  let mostKeys = 0;
  const store = redisStore({
    async sendCommand(command) {
      mostKeys = Math.max(mostKeys, Number(command[2]));
      return sendCommand(command);
    },
  });
  // The clock stands still, so every answer is prompt however busy the machine is.
  const frozen = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => frozen.mockRestore());
  const rule = gcra({ limit: 100, period: '1d' });
  const buckets = Object.fromEntries(Array.from({ length: 32 }, (_, index) => [`b${index}`, { key: String, rule }]));
  const limiter = createLimiter({ name: 'grown', store, buckets, timeout: '1m' });
  const decisions = await Promise.all(Array.from({ length: 4500 }, (_, key) => limiter.peek(key)));
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(4500);
  expect(mostKeys).toBe(1 + 4096);
});

test('a command that is sent twice is charged once', async () => {
  const limiter = limiterOn(
    { sendCommand: (command) => sendCommand(command).then(() => sendCommand(command)) },
    10_000,
  );
  expect((await limiter.consume('key')).remaining).toBe(999);
  expect(await usedOf(limiter)).toBe(1);
});

test('calls made at once keep their order, though commands overtake each other', async () => {
  let sent = 0;
  const late = () => new Promise((resolve) => setTimeout(resolve, sent++ % 2 ? 0 : 20));
  const limiter = limiterOn({ sendCommand: (command) => late().then(() => sendCommand(command)) }, 10_000);
  for (const key of ['a', 'b', 'c', 'd']) {
    const decisions = await Promise.all([1, 2, 3, 4, 5, 6].map((cost) => limiter.consume(key, { cost })));
    expect(decisions.map(({ remaining }) => remaining)).toEqual([999, 997, 994, 990, 985, 979]);
  }
});

test.each<[string, (error: Error) => unknown]>([
  ['thrown as text', (error) => Promise.reject(error.message)],
  ['thrown with a prefix', (error) => Promise.reject(new Error(`Command 1 [ evalsha ] failed: ${error.message}`))],
  ['resolved as an error', (error) => error],
])('a lost script is sent again when NOSCRIPT is %s', async (_, report) => {
  const limiter = limiterOn({ sendCommand: (command) => sendCommand(command).catch(report) }, 10_000);
  await limiter.consume('key');
  await redis.script('FLUSH');
  expect((await limiter.consume('key')).remaining).toBe(998);
});

test.each([String, BigInt])('an integer in a reply may be a %o', async (convert) => {
  const deep = (reply: any): unknown => (Array.isArray(reply) ? reply.map(deep) : convert(reply));
  const limiter = limiterOn({ sendCommand: (command) => sendCommand(command).then(deep) }, 10_000);
  expect((await limiter.consume('key')).remaining).toBe(999);
});

test.each([
  ['nothing', () => undefined],
  ['an envelope', (result: unknown) => ({ result })],
  ['a pair of an error and a result', (result: unknown) => [null, result]],
  ['JSON', (result: unknown) => JSON.stringify(result)],
])('a function that resolves with %s is told so', async (_, wrap) => {
  const limiter = limiterOn({ sendCommand: (command) => sendCommand(command).then(wrap) }, 10_000);
  await expect(limiter.consume('key')).rejects.toThrow(/must resolve with the reply itself/);
});

test('a function that expects the command as separate arguments is told so', async () => {
  const spread: any = (name: string, ...args: string[]) => redis.call(name, ...args);
  await expect(limiterOn({ sendCommand: spread }, 10_000).consume('key')).rejects.toThrow(/gets one array/);
});

test("a failed fetch is not blamed on the function's parameters", async () => {
  const failing = () => Promise.reject(new TypeError('fetch failed', { cause: new Error('ECONNRESET') }));
  await expect(limiterOn({ sendCommand: failing }, 10_000).consume('key')).rejects.toThrow(/fetch failed$/);
});

test("the server's own errors come through", async () => {
  await redis.call('ACL', 'SETUSER', 'no-time', 'on', '>secret', '~*', '+@all', '-time');
  const client = new Redis(server.url, { username: 'no-time', password: 'secret' });
  await expect(limiterOn(textSender(client), 10_000).consume('key')).rejects.toThrow(/refused TIME.*clock option/);
  client.disconnect();
});

test('a prefix is stored as it was written', async () => {
  await limiterOn({ sendCommand }, 10_000, { prefix: 'é💧:' }).consume('key');
  expect(await redis.keys('é💧:*')).toHaveLength(2);
});

test.each<[unknown, RegExp]>([
  [sendCommand, /or \{ sendCommand \}, got a function/],
  [{ sendCommand: 'eval' }, /or \{ sendCommand \}, got an object/],
  [{ host: 'localhost' }, /or \{ sendCommand \}, got an object/],
  [undefined, /or \{ sendCommand \}, got undefined/],
  [{ sendCommand, prefix: 'app:' }, /prefix goes in the options/],
])('%o is refused', (client, message) => {
  expect(() => redisStore(client as any)).toThrow(message);
});
