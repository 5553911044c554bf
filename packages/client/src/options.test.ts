import { setImmediate as turn } from 'node:timers/promises';
import { concurrency, createLimiter, fixedWindow, StoreError } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { describe, expect, test, vi } from 'vitest';
import { collect } from '../test/collect.js';
import { listen } from '../test/loopback.js';
import { ADDRESS, respond, setUp } from '../test/simulation.js';
import { createFetch, decisionOf } from './index.js';

function metered(server: Parameters<typeof setUp>[0], options = {}) {
  const rule = fixedWindow({ limit: 100, period: '1d' });
  const buckets = { requests: { rule }, tokens: { rule }, slots: { rule: concurrency({ limit: 1 }) } };
  const onError = vi.fn();
  let limiter: any;
  const parts = setUp(server, (clock: any) => {
    limiter = createLimiter({ name: 'out', store: memoryStore({ clock }), buckets, onError });
    return { limiter, cost: () => ({ tokens: 40 }), ...options };
  });
  const used = async () => {
    const { requests, tokens, slots } = (await limiter.peek('any')).buckets;
    return { requests: requests.used, tokens: tokens.used, slots: slots.used };
  };
  return { ...parts, limiter, used, onError };
}

describe('cost and decisionOf', () => {
  test('a refused attempt keeps one unit in each rate bucket, and the one that got through can be settled', async () => {
    const { get, limiter, used } = metered((attempt) =>
      respond(
        attempt < 3 ? 429 : 200,
        {},
        new ReadableStream({ start: (stream) => void (attempt < 3 && stream.close()) }),
      ),
    );
    const response = await get();
    expect(await used()).toEqual({ requests: 4, tokens: 43, slots: 1 });
    expect(await limiter.settle(decisionOf(response), { tokens: 7 })).toBe(true);
    expect(await used()).toEqual({ requests: 4, tokens: 10, slots: 1 });
    await response.body?.cancel();
    await expect.poll(used).toEqual({ requests: 4, tokens: 10, slots: 0 });
  });

  test.each([
    ['the last of its attempts', {}, 5],
    ['final', { error: { code: 'insufficient_quota' } }, 1],
  ])('a refusal that is %s has been refunded when it is returned', async (_, body, attempts) => {
    const { get, limiter, used } = metered(() => respond(429, {}, body));
    const response = await get();
    expect(await used()).toEqual({ requests: attempts, tokens: attempts, slots: 0 });
    expect(await limiter.settle(decisionOf(response), { tokens: 7 })).toBe(false);
  });

  test.each([
    [undefined, 1, 1],
    [0, 0, 0],
    [9, 1, 1],
    [{ tokens: 0 }, 1, 0],
    [{ requests: 0, tokens: 9, slots: 0 }, 0, 1],
  ])('a refused attempt of cost %j keeps %i requests and %i tokens', async (cost, requests, tokens) => {
    const { get, used, onError } = metered(() => respond(429), { cost: () => cost, maxAttempts: 1 });
    await get();
    expect(await used()).toEqual({ requests, tokens, slots: 0 });
    expect(onError).not.toHaveBeenCalled();
  });

  test.each([
    ['a 503', () => respond(503, { 'retry-after': 1 })],
    ['a network error', () => Promise.reject(new TypeError('fetch failed'))],
    [
      'a write that was redirected to a refusal',
      () => Object.defineProperty(respond(429), 'redirected', { value: true }),
    ],
  ])('%s may have taken effect, and stays charged', async (_, server) => {
    const { get, used } = metered(server);
    await get({ method: 'POST' }).catch(() => {});
    await expect.poll(used).toEqual({ requests: 1, tokens: 40, slots: 0 });
  });

  test('a retry that needs the units of its refused attempt waits for a slow refund', async () => {
    const { get, limiter, clock } = metered((attempt) => respond(attempt ? 200 : 429), {
      cost: () => ({ tokens: 99 }),
    });
    const { settle } = limiter;
    limiter.settle = (...args: unknown[]) => clock.sleep(900).then(() => settle(...args));
    expect((await get()).status).toBe(200);
  });

  test('a refund that fails goes to onError, and loses no response', async () => {
    const { get, limiter, onError } = metered((attempt) => respond(attempt ? 200 : 429));
    const failure = new Error('the store is down');
    limiter.settle = () => Promise.reject(failure);
    expect((await get()).status).toBe(200);
    expect(onError.mock.calls).toEqual([[failure]]);
  });

  test.each([
    [() => -1, RangeError],
    [() => ({ tokns: 1 }), /tokns/],
    [() => Promise.reject(new Error('no tokenizer')), /no tokenizer/],
    [() => ({ tokens: 101 }), /not sent.*'tokens'.*no wait will help/],
  ])('cost %# is an error that sends nothing, and holds nobody up', async (bad, error) => {
    const { get, times, used } = metered(() => respond(200), {
      cost: vi.fn(() => 1).mockImplementationOnce(bad as any),
    });
    await expect(get()).rejects.toThrow(error);
    expect(await used()).toEqual({ requests: 0, tokens: 0, slots: 0 });
    await get();
    expect(times).toEqual([0]);
  });

  test('cost and subject may be async, and are asked once for all attempts', async () => {
    const [cost, subject] = [vi.fn(async () => ({ tokens: 9 })), vi.fn(async () => 'acme')];
    const { get, limiter, used } = metered((attempt) => respond(attempt ? 200 : 429), { cost, subject });
    const wait = vi.spyOn(limiter, 'wait');
    await get();
    expect((await used()).tokens).toBe(10);
    expect(wait.mock.calls.map(([given]) => given)).toEqual(['acme', 'acme']);
    for (const hook of [cost, subject]) expect(hook).toHaveBeenCalledOnce();
  });

  test.each(['cost', 'subject'])('an abort does not wait for %s', async (name) => {
    const { client, times } = metered(() => respond(200), { [name]: () => new Promise(() => {}) });
    const controller = new AbortController();
    const call = client(ADDRESS, { signal: controller.signal });
    controller.abort('stop');
    await expect(call).rejects.toBe('stop');
    await expect(client(ADDRESS, { signal: controller.signal })).rejects.toBe('stop');
    expect(times).toEqual([]);
  });

  test('given a limiter, it finds only the decision of that one', async () => {
    const [own, other] = [metered(() => respond(200)), metered(() => respond(200))];
    const response = await own.get();
    expect(decisionOf(response, own.limiter)?.allowed).toBe(true);
    expect(decisionOf(response, other.limiter)).toBeUndefined();
  });

  test('without a limiter there is no decision', async () => {
    expect(decisionOf(await setUp(() => respond(200)).get())).toBeUndefined();
  });
});

describe('settle', () => {
  const settle = async (copy: Response) => ({ tokens: Number(await copy.text()) });
  const bytes = (text: string) => new TextEncoder().encode(text);

  async function streaming(hook: (copy: Response) => unknown) {
    const [start, cancel] = [vi.fn(), vi.fn()];
    const parts = metered(() => respond(200, {}, new ReadableStream({ start, cancel })), { settle: hook });
    const response = await parts.get();
    return { ...parts, response, cancel, stream: start.mock.calls[0][0] };
  }

  test.each([200, 400, 403, 500])('corrects the charge of a %i, whose body can still be read', async (status) => {
    const { get, used } = metered((attempt) => (attempt ? respond(status, {}, '7') : respond(429, {}, '90')), {
      settle,
    });
    const response = await get();
    await expect.poll(used).toEqual({ requests: 2, tokens: 1 + 7, slots: 0 });
    expect(response.status).toBe(status);
    expect(await response.text()).toBe('7');
  });

  test('gets the status and headers of a response without a body', async () => {
    const hook = ({ status, headers }: Response) => ({ tokens: status === 204 ? Number(headers.get('x-used')) : 0 });
    const { get, used } = metered(() => respond(204, { 'x-used': 60 }), { settle: hook });
    await get();
    await expect.poll(used).toEqual({ requests: 1, tokens: 60, slots: 0 });
  });

  test('holds up neither the call nor its body', async () => {
    const { get, used } = metered(() => respond(200, {}, 'text'), { settle: () => new Promise(() => {}) });
    expect(await (await get()).text()).toBe('text');
    await expect.poll(used).toEqual({ requests: 1, tokens: 40, slots: 0 });
  });

  test.each<[string, () => unknown, RegExp[]]>([
    ['returns undefined', () => undefined, []],
    ['throws', () => JSON.parse('<html>'), [/JSON/]],
    ['rejects', () => Promise.reject('no usage'), [/no usage/]],
    ["meets another limiter's outage", () => Promise.reject(new StoreError(new Error('down'))), [/down/]],
    ['returns no cost', () => ({ tokns: 1 }), [/tokns/]],
  ])('the estimate stands if it %s', async (_, hook, errors) => {
    const { get, used, onError } = metered(() => respond(200, {}, 'text'), { settle: hook });
    expect(await (await get()).text()).toBe('text');
    await turn();
    expect((await used()).tokens).toBe(40);
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual(
      errors.map((each) => expect.stringMatching(each)),
    );
  });

  test.each([
    ['throws', settle],
    ['makes do', (copy: Response) => settle(copy).catch(() => ({ tokens: 0 }))],
  ])('cancelling the response cancels the copy, and the estimate stands though the hook %s', async (_, hook) => {
    const { response, stream, cancel, used, onError } = await streaming(hook);
    stream.enqueue(bytes('7'));
    await turn();
    await response.body?.cancel();
    await turn();
    expect(cancel).toHaveBeenCalledOnce();
    expect(await used()).toEqual({ requests: 1, tokens: 40, slots: 0 });
    expect(onError).not.toHaveBeenCalled();
  });

  test('a body that fails is an error for the caller alone, and the estimate stands', async () => {
    const { response, stream, used, onError } = await streaming(settle);
    stream.error(new Error('reset'));
    await expect(response.text()).rejects.toThrow('reset');
    await turn();
    expect(await used()).toEqual({ requests: 1, tokens: 40, slots: 0 });
    expect(onError).not.toHaveBeenCalled();
  });

  test('the copy gets no more once the hook has returned, even if it is locked', async () => {
    let reader: any;
    const { response, stream } = await streaming((copy) => {
      reader = copy.body?.getReader();
    });
    stream.enqueue(bytes('text'));
    stream.close();
    expect(await response.text()).toBe('text');
    expect((await reader.read()).done).toBe(true);
  });

  test('a hook that changes its chunk and cancels its copy leaves the response whole', async () => {
    const { response, stream, used } = await streaming(async (copy) => {
      for await (const chunk of copy.body as any) return { tokens: chunk.fill(0).length };
    });
    stream.enqueue(bytes('one'));
    await expect.poll(used).toEqual({ requests: 1, tokens: 3, slots: 1 });
    stream.enqueue(bytes(' two'));
    stream.close();
    expect(await response.text()).toBe('one two');
  });

  test('a long body arrives whole for both, after a collection too', async () => {
    const url = await listen((_, response) => response.end(Buffer.alloc(3_000_000)));
    const hook = async (copy: Response) => ({ tokens: (await copy.arrayBuffer()).byteLength / 100_000 });
    const { client, used } = metered(() => fetch(url), { settle: hook });
    const response = await client(ADDRESS);
    await collect();
    expect((await response.arrayBuffer()).byteLength).toBe(3_000_000);
    await expect.poll(used).toEqual({ requests: 1, tokens: 30, slots: 0 });
  });
});

describe('call.body', () => {
  const post = (body: any, type?: string) => ({
    method: 'POST',
    body,
    duplex: 'half',
    headers: type ? { 'content-type': type } : {},
  });
  const request = (...args: Parameters<typeof post>) => new Request(ADDRESS, post(...args) as any);

  test.each<[string, () => any[], string | undefined]>([
    ['a string', () => [ADDRESS, post('é')], 'é'],
    ['an empty string', () => [ADDRESS, post('')], ''],
    ['URLSearchParams', () => [ADDRESS, post(new URLSearchParams({ a: '1' }))], 'a=1'],
    ["a Request's string", () => [request('é')], 'é'],
    ["a Request's JSON", () => [request('{}', 'application/vnd.api+json')], '{}'],
    ["a string in place of a Request's", () => [request('old'), { body: 'new' }], 'new'],
    ['bytes', () => [ADDRESS, post(new Uint8Array(3))], undefined],
    ["a Request's bytes", () => [request(new Uint8Array(3), 'image/png')], undefined],
    ["a Request's stream that stays open", () => [request(new ReadableStream(), 'text/plain')], undefined],
    ['nothing', () => [ADDRESS], undefined],
  ])('of %s is the same in scope, subject and cost', async (_, args, body) => {
    const [scope, subject, cost] = [vi.fn(() => 'all'), vi.fn(() => 'any'), vi.fn(() => 1)];
    const { client } = metered(() => respond(200), { scope, subject, cost });
    await client(...(args() as [any]));
    for (const hook of [scope, subject, cost]) expect(hook.mock.calls).toEqual([[expect.objectContaining({ body })]]);
  });

  test('a Request that has been looked at is still sent whole, after a collection too', async () => {
    const bodies: string[] = [];
    const fetch = async (sent: any) => {
      await collect();
      return respond(bodies.push(await sent.text()) < 2 ? 429 : 200);
    };
    await createFetch({ fetch, scope: ({ body }) => `${body}`, backoff: 1, jitter: 0 })(request('text'));
    expect(bodies).toEqual(['text', 'text']);
  });
});

describe('classify', () => {
  const throttled = { errors: [{ extensions: { code: 'THROTTLED' } }] };
  const classify = async (copy: Response) => ((await copy.json()).errors ? 'refusal' : undefined);

  test('finds a refusal inside a 200, which is retried and refunded', async () => {
    const { get, times, used } = metered((attempt) => respond(200, {}, attempt ? { data: 1 } : throttled), {
      classify,
      jitter: 0,
    });
    expect(await (await get()).json()).toEqual({ data: 1 });
    expect(times).toEqual([0, 200]);
    expect((await used()).tokens).toBe(41);
  });

  test.each([
    [429, 1, 'false'],
    [403, 40, null],
    [200, 40, null],
  ])("'final' returns a %i at once", async (status, tokens, shouldRetry) => {
    const { get, times, used } = metered(() => respond(status, { 'retry-after': 1 }), { classify: () => 'final' });
    expect((await get()).headers.get('x-should-retry')).toBe(shouldRetry);
    expect(times).toEqual([0]);
    expect((await used()).tokens).toBe(tokens);
  });

  test('the default rules decide when it throws', async () => {
    const { get, times } = setUp((attempt) => respond(attempt ? 201 : 429, {}, '<html>'), { classify });
    expect(await (await get()).text()).toBe('<html>');
    expect(times).toHaveLength(2);
  });

  test('any other answer is an error, and frees the slot', async () => {
    const { get, used } = metered(() => respond(200, {}, new ReadableStream()), { classify: () => 'retry' });
    await expect(get()).rejects.toThrow(/classify must return 'refusal', 'final' or undefined, got 'retry'/);
    await expect.poll(async () => (await used()).slots).toBe(0);
  });

  test('a copy that is left unread does not keep a cancelled stream open', async () => {
    const cancel = vi.fn();
    const response = await setUp(() => respond(200, {}, new ReadableStream({ cancel })), { classify: () => {} }).get();
    await response.body?.cancel();
    expect(cancel).toHaveBeenCalledOnce();
  });
});

describe('a response that has been looked into', () => {
  test.each([
    [429, {}],
    [403, {}],
    [200, { classify: () => {} }],
  ])('can be read after a collection: %i', async (status, options) => {
    const url = await listen((_, response) => response.writeHead(status).end('text'));
    const response = await createFetch({ maxAttempts: 1, ...options })(url);
    await collect();
    expect(await response.text()).toBe('text');
  });

  test('tells SDKs not to retry if it is a refusal, and is otherwise as it came', async () => {
    const headers = { 'x-should-retry': 'true', 'stripe-should-retry': 'true', 'set-cookie': ['a=1', 'b=2'] };
    const url = await listen((_, response) => response.writeHead(429, 'Slow Down', headers).end());
    const response = await createFetch({ maxAttempts: 1 })(url);
    expect(response.headers.get('x-should-retry')).toBe('false');
    expect(response.headers.get('stripe-should-retry')).toBe('false');
    expect(response.headers.getSetCookie()).toEqual(['a=1', 'b=2']);
    expect(response.statusText).toBe('Slow Down');
    expect(response.url).toBe(`${url}/`);
  });
});
