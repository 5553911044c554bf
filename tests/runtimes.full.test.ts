import type { Server } from '@sluicegate/servers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveOnBun, serveOnDeno, serveOnWorkerd } from './runtimes/serve.js';

describe.each([
  ['workerd', serveOnWorkerd],
  ['Bun', serveOnBun],
  ['Deno', serveOnDeno],
])('on %s', (_, serve) => {
  let server: Server;
  beforeAll(async () => {
    server = await serve('tests/runtimes/worker.mjs');
  });
  afterAll(() => server?.stop());

  const ask = async (path: string) =>
    (await fetch(`${server.url}/${path}`, { signal: AbortSignal.timeout(30_000) })).text();

  test('every entry point that needs no Node API decides', async () => {
    expect(await ask('smoke')).toBe('admitted');
  });

  test.each([
    { call: 'limitFetch', admitted: 4, later: 'refused' },
    { call: 'createStore', admitted: 4, later: 'refused' },
    { call: 'wait', admitted: 6, later: 'admitted' },
    { call: 'wait-on-createStore', admitted: 6, later: 'admitted' },
    { call: 'run', admitted: 6, later: 'admitted' },
    { call: 'createFetch', admitted: 6, later: 'admitted' },
    { call: 'createFetch-with-limiter', admitted: 6, later: 'admitted' },
  ])('$call answers six overlapping requests, and a later one', async ({ call, admitted, later }) => {
    const answers = await Promise.all(Array.from({ length: 6 }, () => ask(`${call}?together=6`)));
    expect(answers.sort()).toEqual(Array(6).fill('refused').fill('admitted', 0, admitted));
    expect(await ask(call)).toBe(later);
  });

  describe('a slot in a distant store', () => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call' });
    const open = (path: string, signal?: AbortSignal) =>
      fetch(`${server.url}/slots/${path}`, { method: 'POST', body, signal });
    const heldFor = (path: string) => () => ask(`slots/held?of=/slots/${path}`);
    const isFreed = (path: string) => expect.poll(heldFor(path), { timeout: 10_000 }).toBe('0');
    const middleware = ['limitFetch', 'limitFetch-without-context', 'limitMcp', 'Hono'];

    const endings = ['empty', 'thrown', 'text', 'stream', 'broken'];

    test.each([...middleware, 'createFetch'].flatMap((holder) => endings.map((answer) => `${holder}/${answer}`)))(
      'is freed after %s',
      async (path) => {
        // The broken stream fails here too.
        await (await open(path)).text().catch(() => {});
        await isFreed(path);
      },
    );

    test.each(middleware)('is held by %s until the client leaves', async (holder) => {
      const path = `${holder}/endless`;
      const response = await open(path);
      expect(await heldFor(path)()).toBe('1');
      await response.body?.cancel();
      await isFreed(path);
    });

    test.each(['limitFetch', 'limitMcp', 'Hono'])(
      'is held by %s for a handler whose client has left',
      async (holder) => {
        const path = `${holder}/late`;
        const client = new AbortController();
        open(path, client.signal).catch(() => {});
        await expect.poll(heldFor(path), { timeout: 10_000 }).toBe('1');
        client.abort();
        // Each question takes the store 10 ms, in which a release would have been made.
        for (let question = 0; question < 10; question++) expect(await heldFor(path)()).toBe('1');
        await ask(`slots/go?on=/slots/${path}`);
        await isFreed(path);
      },
    );
  });
});
