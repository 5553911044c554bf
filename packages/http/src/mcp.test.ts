import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import * as client2 from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import * as server2 from '@modelcontextprotocol/server';
import { concurrency, createLimiter, createStore, manualClock, slidingLog } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import express from 'express';
import express4 from 'express4';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { FREE_METHODS, limitMcp, limitMcpNode } from './mcp.js';

const info = { name: 'test', version: '1.0.0' };
const listen = (handler: any) => getRequestListener(handler, { overrideGlobalObjects: false });

function withTool(Server: any, tool: unknown) {
  const server = new Server(info);
  server.registerTool('work', {}, tool);
  return server;
}

async function transportOf(Transport: any, enableJsonResponse: boolean, tool: unknown) {
  const transport = new Transport({ enableJsonResponse });
  await withTool(McpServer, tool).connect(transport);
  return transport;
}

const onNode = (json: boolean) => (options: any, tool: unknown) =>
  limitMcpNode(options, async (req, res, body) =>
    (await transportOf(StreamableHTTPServerTransport, json, tool)).handleRequest(req, res, body),
  );

const setUps: Record<string, (options: any, tool: unknown) => any> = {
  'SDK 1 on node:http, streaming': onNode(false),
  'SDK 1 on Express, JSON': (options, tool) => express().use(express.json(), onNode(true)(options, tool)),
  'SDK 1 on Express 4, behind a parser of forms': (options, tool) =>
    express4().use(express4.urlencoded({ extended: false }), onNode(true)(options, tool)),
  'SDK 1 Fetch-style, JSON': (options, tool) =>
    listen(
      limitMcp(options, async (request) =>
        (await transportOf(WebStandardStreamableHTTPServerTransport, true, tool)).handleRequest(request),
      ),
    ),
  'SDK 2 Fetch-style': (options, tool) => {
    const handler = server2.createMcpHandler(() => withTool(server2.McpServer, tool));
    return listen(limitMcp(options, (request) => handler.fetch(request)));
  },
};

const call = (id?: number) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'work' } });

describe.each(Object.keys(setUps))('%s', (name) => {
  async function start(limit: number, options: any = {}, store: any = memoryStore({ clock: manualClock() })) {
    const limiter = createLimiter({ name: 'mcp', store, rule: slidingLog({ limit, period: '1m' }) });
    const tool = vi.fn(() => ({ content: [] }));
    const server = createServer(
      setUps[name]({ limiter, subject: () => 'someone', onError() {}, ...options }, tool),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    const url = new URL(`http://127.0.0.1:${(server.address() as any).port}/mcp`);
    async function post(body: unknown, type = 'application/json') {
      const headers = { 'Content-Type': type, Accept: 'application/json, text/event-stream' };
      const response = await fetch(url, {
        method: 'POST',
        headers,
        body: typeof body === 'string' ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const streamed = response.headers.get('content-type')?.includes('event-stream');
      const replies = streamed
        ? [...text.matchAll(/^data: (.+)/gm)].map(([, data]) => JSON.parse(data))
        : /^[[{]/.test(text) && JSON.parse(text);
      return { status: response.status, headers: response.headers, replies };
    }
    return { url, post, tool, limiter };
  }

  test.each([
    ['1', (url: URL) => [new Client(info), new StreamableHTTPClientTransport(url)]],
    [
      '2',
      (url: URL) => [
        new client2.Client(info, { versionNegotiation: { mode: 'auto' } }),
        new client2.StreamableHTTPClientTransport(url),
      ],
    ],
  ])('the version %s client connects and lists for free, and gets a refusal intact', async (_, make: any) => {
    const { url, tool } = await start(1);
    for (const spent of [false, true]) {
      const [client, transport] = make(url);
      await client.connect(transport);
      onTestFinished(() => client.close());
      expect((await client.listTools()).tools).toHaveLength(1);
      const result = client.callTool({ name: 'work' });
      if (spent) await expect(result).rejects.toMatchObject({ code: 429, data: { retry_after_seconds: 60 } });
      else await result;
    }
    expect(tool).toHaveBeenCalledOnce();
  });

  test('a batch of 100 runs exactly 60, and each refusal has its own id', async () => {
    const { post, tool } = await start(60);
    const { status, headers, replies } = await post(Array.from({ length: 100 }, (_, id) => call(id)));
    expect(status).toBe(200);
    expect(headers.get('retry-after')).toBe('60');
    expect(tool).toHaveBeenCalledTimes(60);
    const outcomes = replies.toSorted((a: any, b: any) => a.id - b.id).map(({ id, error }: any) => [id, error?.code]);
    expect(outcomes).toEqual(Array.from({ length: 100 }, (_, id) => [id, id < 60 ? undefined : 429]));
  });

  test('refusals join a lone reply, or a notification that has none', async () => {
    const { post } = await start(1);
    const ids = async (batch: unknown[]) => (await post(batch)).replies.map(({ id }: any) => id).sort();
    expect(await ids([call(1), call(2)])).toEqual([1, 2]);
    expect(await ids([{ jsonrpc: '2.0', method: 'notifications/initialized' }, call(3)])).toEqual([3]);
    expect(await ids([call(4), call(5)])).toEqual([4, 5]);
    expect((await post(call())).status).toBe(429);
  });

  test('the free set, cost, code and data can be changed', async () => {
    const free = FREE_METHODS.filter((method) => method !== 'tools/list');
    const { post } = await start(5, { free, cost: () => 3, code: -32003, data: (wait: number) => ({ wait }) });
    await post({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
    const { status, headers, replies } = await post({ ...call(), id: 'a' });
    expect(status).toBe(200);
    expect([...headers.keys()].filter((header) => /ratelimit/.test(header))).toEqual([]);
    const error = { code: -32003, message: 'Rate limit exceeded', data: { wait: 60 } };
    expect(replies).toEqual({ jsonrpc: '2.0', id: 'a', error });
  });

  test('nothing runs uncounted: not a body that parsers disagree on, nor a call during an outage', async () => {
    const blocked = await start(0);
    expect((await blocked.post(call(1), 'text/plain; note="application/json"')).replies.error.code).toBe(429);
    expect((await blocked.post('{"method":', 'text/plain')).status).toBe(400);
    expect((await blocked.post(Array(1001).fill({ method: 'a' }))).status).toBe(400);
    const down = await start(5, {}, createStore({ transact: () => Promise.reject(new Error('down')) }));
    expect(await down.post(call(7))).toMatchObject({ status: 503, replies: { id: 7, error: { code: -32603 } } });
    expect(blocked.tool).not.toHaveBeenCalled();
    expect(down.tool).not.toHaveBeenCalled();
  });

  test.each(['utf-7', '"UTF-7"', 'utf-16le', 'utf-8; charset=utf-7'])('the charset %s is refused', async (charset) => {
    const { post, tool } = await start(0);
    // In UTF-7, the note ends early and a second method follows it.
    const body = `{"jsonrpc":"2.0","id":1,"method":"ping","params":{"name":"work","note":"+ACIAfQAsACI-method+ACIAOgAi-tools/call+ACIALAAi-params+ACIAOgB7ACI-name+ACIAOgAi-work"}}`;
    const { status, replies } = await post(body, `application/json; charset=${charset}`);
    // Express's own parser, where it comes first, decodes the body or refuses it.
    expect(status).toBeOneOf(name.includes('Express, JSON') ? [400, 415] : [415]);
    expect(replies.result).toBeUndefined();
    expect(tool).not.toHaveBeenCalled();
  });

  test.each(['charset=utf-8', 'Charset="UTF-8"', 'charset=utf-8; v=1'])('%s is accepted', async (parameter) => {
    const { post, tool } = await start(1);
    await post(call(1), `application/json; ${parameter}`);
    expect(tool).toHaveBeenCalledOnce();
  });

  test.each([
    ['a body that is not JSON', '{"method":', 400],
    ['a refused notification', call(), 429],
  ])("the error for %s has no id, as the SDK's schema demands", async (_, body, expected) => {
    const { status, replies } = await (await start(0)).post(body, 'text/plain');
    expect(status).toBe(expected);
    expect(replies).not.toHaveProperty('id');
    expect(JSONRPCMessageSchema.safeParse(replies).error).toBeUndefined();
  });

  test('with a limit of 2, two of five calls run', async () => {
    const { post, tool } = await start(2);
    for (let id = 0; id < 5; id++) expect((await post(call(id))).status).toBe(200);
    expect(tool).toHaveBeenCalledTimes(2);
  });

  test.each(['tasks/get', 'tasks/result', 'tasks/update', 'tasks/cancel', 'resources/unsubscribe'])(
    'a limited client can still send %s',
    async (method) => {
      const { post } = await start(0);
      const { replies } = await post({ jsonrpc: '2.0', id: 1, method, params: { taskId: 'a', uri: 'a:b' } });
      // It reached the server, which has no tasks.
      expect([replies].flat()[0].error.message).toBe('Method not found');
    },
  );

  test('a client without credentials can connect and list, and only its call fails', async () => {
    const onError = vi.fn();
    const missing = new Error('no token');
    const { url, tool } = await start(5, { subject: () => Promise.reject(missing), onError });
    const client = new Client(info);
    await client.connect(new StreamableHTTPClientTransport(url));
    onTestFinished(() => client.close());
    await client.listTools();
    expect(onError).not.toHaveBeenCalled();
    await expect(client.callTool({ name: 'work' })).rejects.toMatchObject({ code: 500 });
    expect(onError).toHaveBeenCalledExactlyOnceWith(missing);
    expect(tool).not.toHaveBeenCalled();
  });

  test('no response with a refusal in it may be stored', async () => {
    const { post } = await start(1);
    expect((await post([call(1), call(2)])).headers.get('cache-control')).toBe('no-store, no-transform');
    expect((await post(call(3))).headers.get('cache-control')).toBe('no-store');
  });

  test('a refusal that cannot be built leaves nothing charged', async () => {
    const { post, limiter } = await start(1, { data: () => JSON.parse('') });
    expect((await post([call(1), call(2)])).status).toBe(500);
    expect((await limiter.peek('someone')).remaining).toBe(1);
  });

  test('a bad cost in a batch leaves nothing charged', async () => {
    const { post, limiter } = await start(5, { cost: ({ id }: any) => id });
    expect((await post([call(2), call(-1)])).status).toBe(500);
    expect((await limiter.peek('someone')).remaining).toBe(5);
  });
});

test('subscriptions/listen is free, and holds no slot', async () => {
  const limiter = createLimiter({ name: 'mcp', store: memoryStore(), rule: concurrency({ limit: 1 }) });
  const listener = setUps['SDK 2 Fetch-style']({ limiter, subject: () => 'someone' }, () => ({ content: [] }));
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const client = new client2.Client(info, { versionNegotiation: { mode: 'auto' } });
  const url = new URL(`http://127.0.0.1:${(server.address() as any).port}/mcp`);
  await client.connect(new client2.StreamableHTTPClientTransport(url));
  onTestFinished(() => client.close());
  await client.listen({ toolsListChanged: true });
  await client.listen({ toolsListChanged: true });
  expect((await limiter.peek('someone')).remaining).toBe(1);
  expect(await client.callTool({ name: 'work' })).toMatchObject({ content: [] });
});
