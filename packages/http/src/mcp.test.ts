import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import * as client2 from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import * as server2 from '@modelcontextprotocol/server';
import { createLimiter, createStore, manualClock, slidingLog } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import express from 'express';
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
    expect([status, headers.get('retry-after'), tool.mock.calls.length]).toEqual([200, '60', 60]);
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
    expect([status, [...headers.keys()].filter((header) => /ratelimit/.test(header)), replies]).toEqual([
      200,
      [],
      { jsonrpc: '2.0', id: 'a', error: { code: -32003, message: 'Rate limit exceeded', data: { wait: 60 } } },
    ]);
  });

  test('nothing runs uncounted: not a body that parsers disagree on, nor a call during an outage', async () => {
    const blocked = await start(0);
    expect((await blocked.post(call(1), 'text/plain; note="application/json"')).replies.error.code).toBe(429);
    expect((await blocked.post('{"method":', 'text/plain')).status).toBe(400);
    expect((await blocked.post(Array(1001).fill({ method: 'a' }))).status).toBe(400);
    const down = await start(5, {}, createStore({ transact: () => Promise.reject(new Error('down')) }));
    expect(await down.post(call(7))).toMatchObject({ status: 503, replies: { id: 7, error: { code: -32603 } } });
    expect([blocked.tool.mock.calls, down.tool.mock.calls]).toEqual([[], []]);
  });

  test('a bad cost in a batch leaves nothing charged', async () => {
    const { post, limiter } = await start(5, { cost: ({ id }: any) => id });
    expect((await post([call(2), call(-1)])).status).toBe(500);
    expect((await limiter.peek('someone')).remaining).toBe(5);
  });
});

test('a body over 4 MiB is refused', async () => {
  const limiter = createLimiter({ name: 'mcp', store: memoryStore(), rule: slidingLog({ limit: 1, period: 1 }) });
  const handler = limitMcp({ limiter, subject: () => 'someone' }, () => new Response());
  expect(
    (await handler(new Request('http://127.0.0.1/', { method: 'POST', body: ' '.repeat(2 ** 22 + 1) }))).status,
  ).toBe(413);
});
