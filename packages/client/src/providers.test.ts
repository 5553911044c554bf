import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CASES } from '../test/provider-cases.js';
import { ORIGIN, quota, respond, START, setUp, tally } from '../test/simulation.js';
import { parseRateLimit } from './index.js';
import { PROVIDERS } from './providers.js';

for (const { provider, what, path = '/v1', status, headers, body, quotas, retriesAfter, next = {} } of CASES) {
  describe(`${provider} ${what}`, () => {
    const answer = () => respond(status, headers, body);
    const start = (options = {}) =>
      setUp((attempt) => (attempt === 0 ? answer() : respond(200)), { jitter: 0, maxWait: '1h', ...options });

    test(
      retriesAfter === undefined ? 'the call is sent once' : `the call is retried after ${retriesAfter} ms`,
      async () => {
        const { get, times } = start();
        const response = await get({ method: 'POST', body: 'order' }, ORIGIN + path);
        expect(times).toEqual(retriesAfter === undefined ? [0] : [0, retriesAfter]);
        expect(await response.text()).toBe(retriesAfter === undefined ? await answer().text() : '');
      },
    );

    test.each(Object.entries(next))('a call to %s then waits %i ms', async (nextPath, wait) => {
      const { get, times } = start({ maxAttempts: 1 });
      await get(undefined, ORIGIN + path);
      await get(undefined, ORIGIN + nextPath);
      expect(times).toEqual([0, wait]);
    });

    if (quotas === undefined) return;
    test('its quotas are read', () => expect(parseRateLimit(answer().headers, START).quotas).toStrictEqual(quotas));
  });
}

test('each provider with a rule of its own has a case, and the docs list each that has a case', () => {
  const covered = new Set(CASES.map(({ provider }) => provider));
  const docs = readFileSync(new URL('../../../docs/reference/client.md', import.meta.url), 'utf8');
  expect(PROVIDERS.filter(({ name }) => !covered.has(name))).toEqual([]);
  expect([...covered].filter((name) => !docs.includes(name))).toEqual([]);
});

/** Fixed windows of a minute, one count for each name. */
function windows() {
  const used = new Map<string, number>();
  return (name: string, limit: number, at: number, headers: object) => {
    const key = `${name} ${Math.floor(at / 60_000)}`;
    const count = (used.get(key) ?? 0) + 1;
    used.set(key, count);
    const counts = quota(Math.max(limit - count, 0), (60_000 - (at % 60_000)) / 1000, limit);
    return respond(count > limit ? 429 : 200, { ...counts, ...headers });
  };
}

describe('with no refusal', () => {
  test("from a cold start, GitHub's searches take three windows, and the other calls do not wait for them", async () => {
    const count = windows();
    const otherTimes: number[] = [];
    const { many, times } = setUp((_, at, url) => {
      if (url.includes('/search/')) return count('search', 30, at, { 'x-ratelimit-resource': 'search' });
      otherTimes.push(at);
      return count('core', 5000, at, { 'x-ratelimit-resource': 'core' });
    });
    await many(180, (index) => `${ORIGIN}/${index % 2 ? `repos/a/name${index}` : 'search/issues'}`);
    expect(times).toHaveLength(180);
    expect(Math.max(...times)).toBeLessThan(180_000);
    expect(tally(otherTimes)).toEqual({ 0: 90 });
  });

  test("Discord's channels go side by side, and routes that have shown one bucket share it", async () => {
    const count = windows();
    const { many, times } = setUp((_, at, url) => count(url.split('/')[4], 5, at, { 'x-ratelimit-bucket': 'f00d' }));
    await many(2, (index) => `${ORIGIN}/channels/9/${index ? 'pins' : 'messages/1'}`);
    await many(40, (index) => `${ORIGIN}/channels/${index % 4}/${index % 8 < 4 ? 'pins' : `messages/${index}`}`);
    expect(tally(times.map((time) => Math.floor(time / 60_000)))).toEqual({ 0: 22, 1: 20 });
  });

  test.each([0, 300])("Shopify's bucket is filled and then kept full, with answers after %i ms", async (latency) => {
    let emptyAt = 0;
    const { many, times, clock } = setUp(async (_, at) => {
      const used = Math.ceil(Math.max(emptyAt - at, 0) / 500) + 1;
      if (used <= 40) emptyAt = Math.max(emptyAt, at) + 500;
      await clock.sleep(latency);
      return respond(used > 40 ? 429 : 200, { 'x-shopify-shop-api-call-limit': `${Math.min(used, 40)}/40` });
    });
    await many(140);
    expect(times).toHaveLength(140);
    expect(Math.max(...times)).toBeLessThanOrEqual(50_000 / 0.9);
  });
});

test.each([
  ['OpenAI', { 'x-ratelimit-remaining-tokens': 0, 'x-ratelimit-reset-tokens': '9s' }],
  [
    'Anthropic',
    { 'anthropic-ratelimit-requests-remaining': 0, 'anthropic-ratelimit-requests-reset': '2030-01-01T00:00:09Z' },
  ],
])("%s's spent model holds up no other", async (_, headers) => {
  const { get, times } = setUp((attempt) => respond(200, attempt ? {} : headers));
  for (const model of ['large', 'small', 'large']) {
    await get({ method: 'POST', body: JSON.stringify({ input: '{"model":"quoted"}', model }) });
  }
  expect(times).toEqual([0, 0, 9000]);
});

describe('in a pool', () => {
  const core = (remaining: number) => ({ ...quota(remaining, 3000, 10), 'x-ratelimit-resource': 'core' });

  test('a call that its whole scope turns away uses up nothing', async () => {
    const answers = [respond(200, core(2)), respond(503, { 'retry-after': 3600 })];
    const { get, many, times, clock } = setUp(() =>
      clock.sleep(10).then(() => answers.shift() ?? respond(200, core(2))),
    );
    await get();
    await get();
    expect(await many(2)).toEqual([200, 'NotSentError']);
    await many(2);
    expect(times.slice(-2)).toEqual([30, 30]);
  });

  test('the answer to a call that was sent before the pool was known lets its waiters out', async () => {
    const { many, times, clock } = setUp(async (attempt) => {
      await clock.sleep([400, 100][attempt] ?? 5000);
      return respond(200, attempt === 1 ? { 'x-ratelimit-resource': 'search' } : core(9));
    });
    await many(5, (index) => `${ORIGIN}/${index === 1 ? 'search/issues' : 'user'}`);
    expect(times).toEqual([0, 250, 350, 400, 400]);
  });
});
