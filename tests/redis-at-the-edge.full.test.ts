// `redisStore({ sendCommand })` where there is no Node, against a REST stand-in in front of a real Redis.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { runInNewContext } from 'node:vm';
import { HOST, startRedis } from '@sluicegate/servers';
import { build } from 'esbuild';
import { Redis } from 'ioredis';
import { createLimiter, gcra, slidingLog } from 'sluicegate';
import { redisStore } from 'sluicegate/redis';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serveOnWorkerd } from './runtimes/serve.js';
import { root } from './shell.js';

const WORKER = 'tests/runtimes/redis-over-rest.mjs';

const server = await startRedis();
const redis = new Redis(server.url);
const commands: string[] = [];
const rest = createServer(async (request, response) => {
  const [name, ...args] = (await json(request)) as string[];
  commands.push(name);
  const answer = await redis.call(name, args).then(
    (result) => ({ result }),
    ({ message }) => ({ error: message }),
  );
  response.end(JSON.stringify(answer));
}).listen(0, HOST);
await once(rest, 'listening');
const service = `http://${HOST}:${(rest.address() as AddressInfo).port}`;
afterAll(() => {
  rest.close().closeAllConnections();
  redis.disconnect();
  return server.stop();
});

/** Starts the worker anew, and gives the way to send it a query. */
type Start = () => Promise<(query: string) => Promise<Response>>;

const onWorkerd: Start = async () => {
  const worker = await serveOnWorkerd(WORKER);
  onTestFinished(() => worker.stop());
  return (query) => fetch(`${worker.url}/?${query}`, { signal: AbortSignal.timeout(30_000) });
};

/** As Next.js runs middleware: bundled with its conditions, in a context that has only the Web's globals. */
const asEdgeMiddleware: Start = async () => {
  const { outputFiles } = await build({
    entryPoints: [root + WORKER],
    bundle: true,
    write: false,
    globalName: 'worker',
    conditions: ['edge-light', 'browser'],
    tsconfigRaw: {},
  });
  const text = { TextEncoder, TextDecoder, atob, btoa, URL };
  const time = { setTimeout, clearTimeout, performance };
  const globals = { ...text, ...time, crypto, fetch, Response, DOMException };
  const worker = runInNewContext(`${outputFiles[0].text}; worker.default`, globals);
  return (query) => worker.fetch(new Request(`http://${HOST}/?${query}`));
};

test.each<[string, Start]>([
  ['workerd without nodejs_compat', onWorkerd],
  ['the edge-light condition', asEdgeMiddleware],
])('under %s, it counts exactly beside Node, and starts in one round trip', async (_, start) => {
  await redis.script('FLUSH');
  const key = `clé ${_}`;
  const buckets = {
    rate: { key: String, rule: gcra({ limit: 100, period: '1d' }) },
    log: { key: String, rule: slidingLog({ limit: 5, period: '1h' }) },
  };
  const onNode = createLimiter({ name: 'edge', store: redisStore(redis), buckets, timeout: '30s' });
  const receipt = (await onNode.receipt(await onNode.consume(key))) as string;
  const ask = async (worker: Awaited<ReturnType<Start>>, query: Record<string, string>): Promise<any> =>
    (await worker(`${new URLSearchParams({ service, ...query })}`)).json();

  const first = await start();
  const overlapping = await Promise.all(Array.from({ length: 8 }, () => ask(first, { key })));
  expect(overlapping.filter(({ allowed }) => allowed)).toHaveLength(4);
  expect([await ask(first, { receipt }), await ask(first, { receipt })]).toEqual([true, false]);
  expect((await onNode.peek(key)).remaining).toBe(1);

  const cold = await start();
  commands.length = 0;
  expect(await ask(cold, { key })).toEqual({ allowed: true, remaining: 0 });
  expect(commands).toEqual(['EVALSHA']);
});
