import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { startPostgres, startRedis } from '@sluicegate/servers';
import { manualClock, memoryStore, type Store } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { clients } from '../examples/src/policies/clients.js';
import { layered } from '../examples/src/policies/layered.js';
import { layeredApp } from '../examples/src/server/layered.js';
import { refillApp } from '../examples/src/server/refill.js';
import { rollingApp } from '../examples/src/server/rolling.js';
import { root, run } from './shell.js';
import { connect } from './stores.js';

const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
const closers: (() => unknown)[] = [];
afterAll(async () => {
  await Promise.all(closers.map((close) => close()));
  await Promise.all([redis.stop(), postgres.stop()]);
});

const DAY = 86_400_000;
const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });

async function listen(app: { fetch: any }): Promise<string> {
  const server: any = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function request(url: string, token: string, init: any = {}) {
  const response = await fetch(url, { ...init, headers: { ...bearer(token), ...init.headers } });
  const text = await response.text();
  const values = (prefix: string) =>
    ['limit', 'remaining', 'reset']
      .map((field) => response.headers.get(`${prefix}-${field}`))
      .join(' ')
      .trim();
  const { status, headers } = response;
  return {
    status,
    text,
    x: values('x-ratelimit'),
    plain: values('ratelimit'),
    retryAfter: headers.get('retry-after'),
    body: text[0] === '{' ? JSON.parse(text) : undefined,
  };
}

// Each test has a day of its own, so that none sees another's counts.
let nextDay = Date.UTC(2030, 0, 1);

describe.each(['memory', 'redis', 'postgres'])('on %s', (kind) => {
  async function start(app: (store: Store) => any) {
    nextDay += 2 * DAY;
    const [midnight, clock] = [nextDay, manualClock(nextDay)];
    const remote =
      kind === 'memory'
        ? undefined
        : kind === 'redis'
          ? connect('ioredis 6', redis.url, { clock })
          : connect('pg', postgres.url, { clock });
    onTestFinished(() => void remote?.close());
    const store = remote?.store ?? memoryStore({ clock });
    const url = await listen(app(store));
    const get = (token: string, path = '/v1/projects', init?: any) => request(url + path, token, init);
    const passed = async (count: number, token: (call: number) => string) =>
      (await Promise.all(Array.from({ length: count }, (_, call) => get(token(call))))).filter(
        ({ status }) => status === 200,
      ).length;
    return { url, clock, midnight, store, get, passed };
  }

  test.each([rollingApp, refillApp, layeredApp])('%o answers a missing or malformed token with 401', async (app) => {
    const { url, get } = await start(app);
    for (const token of ['acme', 'acme.gold.1', 'acme.constructor.1', '.free.1', 'acme.free.1.2']) {
      expect((await get(token)).status, token).toBe(401);
    }
    expect((await fetch(`${url}/v1/projects`)).status).toBe(401);
  });

  test('rolling: one count a workspace over a rolling minute, with a Unix reset on every response', async () => {
    const { clock, midnight, get, passed } = await start(rollingApp);
    const unix = midnight / 1000;
    const limits = await Promise.all(
      ['a.free.1', 'b.pro.1', 'c.business.1', 'bigco.free.1'].map(async (token) => (await get(token)).x),
    );
    expect(limits).toEqual([60, 300, 1000, 5000].map((limit) => `${limit} ${limit - 1} ${unix + 60}`));
    clock.advance(30_500);
    expect(await get('a.free.2', '/v1/missing')).toMatchObject({ status: 404, x: `60 58 ${unix + 91}` });
    expect(await passed(70, (call) => `a.free.${call}`)).toBe(58);
    expect(await get('a.free.1')).toMatchObject({ status: 429, x: `60 0 ${unix + 91}`, retryAfter: '30' });
    clock.advance(29_500);
    expect(await passed(5, () => 'a.free.1')).toBe(1);
  });

  test('refill: one count a key, which climbs back, with a countdown on every response', async () => {
    const { clock, get, passed } = await start(refillApp);
    const tokens = ['a.starter.1', 'a.growth.1', 'a.enterprise.1', 'a.custom.1', 'bigco.growth.1', 'bigco.growth.2'];
    expect(await Promise.all(tokens.map(async (token) => (await get(token)).plain))).toEqual(
      [60, 300, 1000, 1000, 2000, 300].map((limit) => `${limit} ${limit - 1} 1`),
    );
    expect(await passed(70, () => 'a.starter.1')).toBe(59);
    expect(await get('a.starter.1')).toMatchObject({
      status: 429,
      plain: '60 0 60',
      retryAfter: '1',
      body: { code: 'rate_limit_exceeded' },
    });
    expect((await get('a.starter.2')).status).toBe(200);
    clock.advance(5000);
    expect(await get('a.starter.1', '/v1/missing')).toMatchObject({ status: 404, plain: '60 4 56' });
  });

  const REFUSAL = { status: 429, body: { error: 'Rate limit exceeded', code: 'RATE_LIMITED' } };
  const spend = (store: Store, cost: object) =>
    layered(store).consume({ workspace: 'acme', kind: 'project', token: 'acme.project.1' }, { cost });

  test("layered: reports the token's count, and whichever count refuses", async () => {
    const { clock, store, get } = await start(layeredApp);
    clock.advance(15_000);
    expect((await get('acme.project.1')).x).toBe('60 59 45');
    expect((await get('acme.workspace.1')).x).toBe('120 119 45');
    await spend(store, { token: 59, minute: 597, day: 49_996 });
    expect(await get('acme.project.1')).toMatchObject({ ...REFUSAL, x: '60 0 45', retryAfter: '45' });
    expect(await get('acme.project.2')).toMatchObject({ status: 200, x: '60 59 45' });
    expect(await get('acme.project.2')).toMatchObject({ ...REFUSAL, x: '600 0 45', retryAfter: '45' });
    clock.advance(45_000);
    expect((await get('acme.project.1')).status).toBe(200);
    expect(await get('acme.project.1')).toMatchObject({ ...REFUSAL, x: '50000 0 86340', retryAfter: '86340' });
    expect((await get('other.project.1')).status).toBe(200);
    clock.advance(86_340_000);
    expect((await get('acme.project.1')).status).toBe(200);
  });

  test('layered: a bulk call costs 1, and the limits call is itself a request', async () => {
    const { midnight, get } = await start(layeredApp);
    const bulk = (count: number) =>
      get('acme.workspace.1', '/v1/projects/p1/prompts/bulk', {
        method: 'POST',
        body: JSON.stringify({ items: Array(count).fill({}) }),
      });
    expect(await bulk(500)).toMatchObject({ status: 200, x: '120 119 60' });
    expect((await bulk(501)).status).toBe(400);
    expect((await get('acme.workspace.1', '/v1/projects/p1/limits')).body).toEqual({
      addon_active: true,
      rate_limits: { per_minute: 120, workspace_per_minute: 600, per_day: 50_000 },
      day_used: 3,
      day_remaining: 49_997,
      reset_at: new Date(midnight + DAY).toISOString(),
    });
  });

  test('layered: an address gets a burst of 30, then 5 a second, over all tokens', async () => {
    const { clock, get, passed } = await start(layeredApp);
    expect(await passed(40, (call) => `w${call}.project.1`)).toBe(30);
    expect(await get('acme.project.1')).toMatchObject({ ...REFUSAL, x: '30 0 6', retryAfter: '1' });
    clock.advance(1000);
    expect(await passed(10, () => 'acme.project.1')).toBe(5);
  });

  test('layered: /mcp shares the counts, charges a tool call once, and refuses inside a 200', async () => {
    const { url, clock, get } = await start(layeredApp);
    const client = new Client({ name: 'test', version: '1.0.0' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers: bearer('acme.project.1') } }),
    );
    onTestFinished(() => client.close());
    await client.listTools();
    expect(await client.callTool({ name: 'list_projects' })).toMatchObject({
      isError: false,
      content: [{ text: expect.stringContaining('p1') }],
    });
    expect((await get('acme.project.1', '/v1/projects?insideTool=true', { headers: { insideTool: 'true' } })).x).toBe(
      '60 58 60',
    );

    const headers = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    const post = (body: unknown) =>
      get('acme.project.1', '/mcp', { method: 'POST', headers, body: JSON.stringify(body) });
    const call = (id: unknown) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'list_projects' } });
    const batch = await post(Array.from({ length: 100 }, (_, id) => call(id)));
    expect(batch.x).toBe('');
    expect(batch.text.match(/First project/g)).toHaveLength(58);
    expect(batch.text.match(/-32003/g)).toHaveLength(42);

    clock.advance(18_500);
    const data = { code: 'RATE_LIMITED', error: 'Rate limit exceeded', retry_after_seconds: 42 };
    const { status, x, retryAfter, body } = await post(call('seven'));
    expect(status).toBe(200);
    expect(x).toBe('');
    expect(retryAfter).toBe('42');
    const error = { code: -32003, message: 'Rate limit exceeded', data };
    expect(body).toEqual({ jsonrpc: '2.0', id: 'seven', error });
    expect((await client.listTools()).tools).toHaveLength(1);
    expect((await get('acme.project.1')).status).toBe(429);
  });

  test('layered: /mcp needs a token, and the address limit does not stand in front of it', async () => {
    const { get, passed } = await start(layeredApp);
    const headers = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'list_projects' } });
    expect((await get('acme', '/mcp', { method: 'POST', headers, body })).status).toBe(401);
    expect(await passed(31, (call) => `w${call}.project.1`)).toBe(30);
    expect((await get('acme.project.1', '/mcp', { method: 'POST', headers, body })).text).toContain('First project');
  });
});

test.each([
  ['redis', redis],
  ['postgres', postgres],
])('two server processes on one %s share one budget', async (_, store) => {
  const urls = await Promise.all(
    [1, 2].map(async () => {
      const child = spawn('node', ['examples/dist/serve.js', 'rolling', '--port', '0', '--store', store.url], {
        cwd: root,
      });
      onTestFinished(() => void child.kill());
      const [printed] = await once(child.stdout, 'data');
      return /curl -i -H 'Authorization: Bearer acme.free.1' (\S+)/.exec(printed)?.[1] as string;
    }),
  );
  const responses = await Promise.all(
    Array.from({ length: 100 }, (_, call) => request(urls[call % 2], 'shared.free.1')),
  );
  expect(responses.filter(({ status }) => status === 200)).toHaveLength(60);
  expect(responses.filter(({ status }) => status === 429)).toHaveLength(40);
});

test('the server names what is wrong with its arguments', async () => {
  for (const [args, message] of [
    ['', /Name one policy/],
    ['refill --store mysql://a', /--store must be/],
    ['refill --port x', /--port must be/],
  ] as const) {
    await expect(run('node', ['examples/dist/serve.js', ...args.split(' ')])).rejects.toThrow(message);
  }
});

// A minute takes 2 s here, and a second 33 ms.
test.concurrent.for([
  ['rolling', () => rollingApp(memoryStore(), '2s'), 'acme.free.1'],
  ['refill', () => refillApp(memoryStore(), '2s'), 'acme.starter.1'],
  ['layered', () => layeredApp(memoryStore(), '2s', '33ms'), 'acme.project.1'],
] as const)(
  'ten workers on one createFetch do three times the budget of %s',
  async ([policy, app, token], { expect }) => {
    const url = await listen(app());
    const seen: Response[] = [];
    const watched: typeof fetch = async (...args) => seen[seen.push(await fetch(...args)) - 1];
    const client = createFetch({ ...clients[policy], onLow: undefined, fetch: watched });
    const statuses: number[] = [];
    const work = async () => {
      for (let call = 0; call < 18; call++) {
        const response = await client(`${url}/v1/projects`, { headers: bearer(token) });
        await response.text();
        statuses.push(response.status);
      }
    };
    await Promise.all(Array.from({ length: 10 }, work));
    expect(statuses).toEqual(Array(180).fill(200));
    // The address limit, whose burst is 30, shows in no header until it refuses.
    const announced = seen.filter(({ status, headers }) => status === 429 && headers.get('x-ratelimit-limit') !== '30');
    expect(announced.length / seen.length).toBeLessThanOrEqual(0.02);
  },
);
