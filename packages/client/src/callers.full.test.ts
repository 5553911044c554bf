// Real SDKs and HTTP libraries on top of createFetch, against stand-ins on loopback.
import type { IncomingMessage, ServerResponse } from 'node:http';
import Anthropic from '@anthropic-ai/sdk';
import { concurrency, createLimiter, fixedWindow, manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import axios from 'axios';
import ky from 'ky';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { collect } from '../test/collect.js';
import { listen } from '../test/loopback.js';
import { createFetch, decisionOf, NotSentError } from './index.js';

const PROMPT = { model: 'stand-in', max_tokens: 50, messages: [{ role: 'user' as const, content: 'hello' }] };

interface Caller {
  name: string;
  /** The event that carries one piece of streamed text. */
  event(text: string): string;
  post(fetch: typeof globalThis.fetch, url: string): Promise<{ data: any; response?: Response }>;
  stream(fetch: typeof globalThis.fetch, url: string): Promise<AsyncIterable<string>>;
}

async function* map<T>(items: AsyncIterable<T>, textOf: (item: any) => string) {
  for await (const item of items) yield textOf(item);
}
const decode = (body: any) => map(body, (bytes) => Buffer.from(bytes).toString());
const openai = (fetch: any, baseURL: string) => new OpenAI({ apiKey: 'stand-in', baseURL, fetch }).chat.completions;
const anthropic = (fetch: any, baseURL: string) => new Anthropic({ apiKey: 'stand-in', baseURL, fetch }).messages;
const viaAxios = (fetch: any) => axios.create({ adapter: 'fetch', env: { fetch } });

const CALLERS: Caller[] = [
  {
    name: "OpenAI's SDK",
    event: (content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`,
    post: (fetch, url) => openai(fetch, url).create(PROMPT).withResponse(),
    stream: async (fetch, url) =>
      map(await openai(fetch, url).create({ ...PROMPT, stream: true }), (chunk) => chunk.choices[0].delta.content),
  },
  {
    name: "Anthropic's SDK",
    event: (text) =>
      `event: content_block_delta\ndata: ${JSON.stringify({ type: 'content_block_delta', delta: { text } })}\n\n`,
    post: (fetch, url) => anthropic(fetch, url).create(PROMPT).withResponse(),
    stream: async (fetch, url) =>
      map(await anthropic(fetch, url).create({ ...PROMPT, stream: true }), (event) => event.delta.text),
  },
  {
    name: 'ky',
    event: (text) => text,
    async post(fetch, url) {
      const response = await ky.post(url, { fetch, json: PROMPT, timeout: false });
      return { data: await response.json(), response };
    },
    stream: async (fetch, url) => decode((await ky.post(url, { fetch, json: PROMPT, timeout: false })).body),
  },
  {
    name: "axios's fetch adapter",
    event: (text) => text,
    async post(fetch, url) {
      // axios does not hand on the response that it got.
      let response: Response | undefined;
      const keeping = async (...args: [Request]) => (response = await fetch(...args));
      const { data } = await viaAxios(keeping).post(url, PROMPT);
      return { data, response };
    },
    stream: async (fetch, url) => decode((await viaAxios(fetch).post(url, PROMPT, { responseType: 'stream' })).data),
  },
];

const json = (response: ServerResponse, status: number, body: object, headers = {}) =>
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
const refuse = (response: ServerResponse, headers: object = { 'retry-after-ms': 1 }) =>
  json(response, 429, { error: { type: 'rate_limit_error' } }, headers);

async function setUp(answer: (response: ServerResponse, attempt: number) => unknown, options = {}) {
  const bodies: unknown[] = [];
  const url = await listen(async (request: IncomingMessage, response) => {
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    answer(response, bodies.push(body) - 1);
  });
  const limiter = createLimiter({
    name: 'model',
    store: memoryStore({ clock: manualClock() }),
    buckets: {
      tokens: { rule: fixedWindow({ limit: 1000, period: '1h' }) },
      slots: { rule: concurrency({ limit: 1 }) },
    },
  });
  const fetch = createFetch({
    limiter,
    cost: ({ body }) => ({ tokens: JSON.parse(body as string).max_tokens }),
    ...options,
  });
  const used = async (bucket: 'tokens' | 'slots') => (await limiter.peek('any')).buckets[bucket].used;
  return { url, bodies, limiter, fetch, used };
}

const failureOf = (call: Promise<unknown>) =>
  call.then(
    () => expect.unreachable(),
    (error) => error,
  );
const statusOf = (error: any) => error.status ?? error.response.status;

describe.each(CALLERS)('under $name', ({ event, post, stream }) => {
  test('a refused POST is sent again whole, after a collection too, and charged and settled once', async () => {
    const { url, bodies, limiter, fetch, used } = await setUp(async (response, attempt) => {
      if (attempt > 1) return json(response, 200, { usage: 12 });
      await collect();
      refuse(response);
    });
    const { data, response } = await post(fetch, url);
    expect(bodies).toEqual([PROMPT, PROMPT, PROMPT]);
    expect(await used('tokens')).toBe(2 + 50);
    await limiter.settle(decisionOf(response as Response) as any, { tokens: data.usage });
    expect(await used('tokens')).toBe(2 + 12);
  });

  test('settle reads the usage of a response that the caller reads too', async () => {
    const settle = async (copy: Response) => ({ tokens: (await copy.json()).usage });
    const { url, fetch, used } = await setUp((response) => json(response, 200, { usage: 12 }), { settle });
    expect((await post(fetch, url)).data).toEqual({ usage: 12 });
    await expect.poll(() => used('tokens')).toBe(12);
  });

  test("the caller's retries do not multiply ours", async () => {
    const { url, bodies, fetch, used } = await setUp((response) => refuse(response));
    expect(statusOf(await failureOf(post(fetch, url)))).toBe(429);
    expect(bodies).toHaveLength(5);
    expect(await used('tokens')).toBe(5);
  });

  test('an account without credit is asked once', async () => {
    const { url, bodies, fetch } = await setUp((response) =>
      json(response, 429, { error: { code: 'insufficient_quota' } }),
    );
    expect(statusOf(await failureOf(post(fetch, url)))).toBe(429);
    expect(bodies).toHaveLength(1);
  });

  test('a call that is not sent fails with a NotSentError, or with one as its cause', async () => {
    const { url, bodies, fetch } = await setUp((response) => refuse(response), { cost: () => ({ tokens: 1001 }) });
    const error = await failureOf(post(fetch, url));
    expect(error.cause ?? error).toBeInstanceOf(NotSentError);
    expect(bodies).toEqual([]);
  });

  async function startStream(options = {}) {
    let open: any;
    const parts = await setUp((response, attempt) => {
      if (attempt === 0) return refuse(response);
      open = response.writeHead(200, { 'content-type': 'text/event-stream' });
      open.write(event('first'));
    }, options);
    const pieces = (await stream(parts.fetch, parts.url))[Symbol.asyncIterator]();
    expect((await pieces.next()).value).toBe('first');
    expect(await parts.used('slots')).toBe(1);
    return { ...parts, pieces, open };
  }

  test('a stream arrives piece by piece, and holds its slot to its end', async () => {
    const { pieces, open, used } = await startStream();
    open.end(event('last'));
    expect((await pieces.next()).value).toBe('last');
    expect((await pieces.next()).done).toBe(true);
    await expect.poll(() => used('slots'), { timeout: 30_000 }).toBe(0);
  });

  test('a stream that its reader leaves frees its slot, and closes at the server', async () => {
    const { pieces, open, used } = await startStream();
    await pieces.return?.();
    await expect.poll(() => used('slots'), { timeout: 30_000 }).toBe(0);
    await expect.poll(() => open.destroyed, { timeout: 30_000 }).toBe(true);
  });

  const countsPieces = {
    settle: async (copy: Response) => ({ tokens: (await copy.text()).match(/first|last/g)?.length }),
  };

  test('a stream that settle reads too arrives piece by piece, and is settled at its end', async () => {
    const { pieces, open, used } = await startStream(countsPieces);
    open.end(event('last'));
    expect((await pieces.next()).value).toBe('last');
    await expect.poll(() => used('tokens'), { timeout: 30_000 }).toBe(1 + 2);
  });

  test('settle does not keep a stream open that its reader leaves, and the estimate stands', async () => {
    const { pieces, open, used } = await startStream(countsPieces);
    await pieces.return?.();
    await expect.poll(() => open.destroyed, { timeout: 30_000 }).toBe(true);
    await expect.poll(() => used('slots'), { timeout: 30_000 }).toBe(0);
    expect(await used('tokens')).toBe(1 + 50);
  });

  test('a stream that breaks frees its slot, and is not sent again', async () => {
    const { pieces, open, used, bodies } = await startStream();
    open.destroy();
    await expect(pieces.next()).rejects.toThrow();
    await expect.poll(() => used('slots'), { timeout: 30_000 }).toBe(0);
    expect(bodies).toHaveLength(2);
  });
});
