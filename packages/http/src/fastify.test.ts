import { manualClock } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import Fastify from 'fastify';
import { expect, test } from 'vitest';
import { limiterOf, perMinute } from '../test/limiters.js';
import { rateLimitPlugin } from './fastify.js';

const ok = () => 'ok';
const quotaOf = async (app: any, path: string) => (await app.inject(path)).headers.ratelimit;

test("a route's config is laid over the plugin's options, or switches it off", async () => {
  const app = Fastify()
    .register(rateLimitPlugin, { limiter: limiterOf(10) })
    .get('/plain', ok)
    .get('/dear', { config: { rateLimit: { cost: 5 } } }, ok)
    .get('/own', { config: { rateLimit: { limiter: limiterOf(3) } } }, ok)
    .get('/free', { config: { rateLimit: false } }, ok);
  expect(await quotaOf(app, '/dear')).toBe('"default";r=5;t=60');
  expect(await quotaOf(app, '/own')).toBe('"default";r=2;t=60');
  expect(await quotaOf(app, '/free')).toBeUndefined();
  expect(await quotaOf(app, '/plain')).toBe('"default";r=4;t=60');
  expect(await quotaOf(app, '/unknown')).toBe('"default";r=3;t=60');
});

test("a route with its own limiter does not inherit the other's cost and bucket", async () => {
  const limiter = limiterOf(0, { rule: undefined, buckets: { token: { key: String, rule: perMinute(10) } } });
  const app = Fastify()
    .register(rateLimitPlugin, { limiter, cost: { token: 2 }, bucket: 'token' })
    .get('/', { config: { rateLimit: { limiter: limiterOf(3) } } }, ok);
  expect(await quotaOf(app, '/')).toBe('"default";r=2;t=60');
});

test('it covers the scope that registers it, with routes added earlier and in children', async () => {
  const app = Fastify().get('/outside', ok);
  app.register(async (scope) => {
    scope.get('/earlier', ok).register(async (child) => child.get('/child', ok));
    await scope.register(rateLimitPlugin, { limiter: limiterOf(10) });
  });
  expect(await quotaOf(app, '/earlier')).toBe('"default";r=9;t=60');
  expect(await quotaOf(app, '/child')).toBe('"default";r=8;t=60');
  expect(await quotaOf(app, '/outside')).toBeUndefined();
});

test('without a limiter it limits only the routes that name one', async () => {
  const app = Fastify()
    .register(rateLimitPlugin)
    .get('/plain', ok)
    .get('/own', { config: { rateLimit: { limiter: limiterOf(3) } } }, ok);
  expect(await quotaOf(app, '/plain')).toBeUndefined();
  expect(await quotaOf(app, '/own')).toBe('"default";r=2;t=60');
});

test.each<[any, RegExp]>([
  [{ max: 5 }, /no option 'max'/],
  [true, /takes an options object/],
  [{ bucket: 'tokn' }, /bucket must be/],
])('a route whose config is %j is refused, and never runs unlimited', async (rateLimit, message) => {
  const app = Fastify().get('/earlier', { config: { rateLimit } }, ok);
  await app.register(rateLimitPlugin, { limiter: limiterOf(10) });
  expect(() => app.get('/later', { config: { rateLimit } }, ok)).toThrow(message);
  expect((await app.inject('/earlier')).json().message).toMatch(message);
});

test("a route's config charges once, though two registrations read it", async () => {
  const limiter = limiterOf(10);
  const app = Fastify()
    .register(rateLimitPlugin, { limiter })
    .register(rateLimitPlugin, { limiter })
    .get('/', { config: { rateLimit: { cost: 2 } } }, ok);
  expect(await quotaOf(app, '/')).toBe('"default";r=8;t=60');
});

test("a route's maxWait of 0 refuses at once, where the plugin's delays", async () => {
  const clock = manualClock();
  const limiter = limiterOf(1, { store: memoryStore({ clock }) });
  const app = Fastify();
  await app.register(rateLimitPlugin, { limiter, maxWait: '5m', maxQueue: 5 });
  app.get('/patient', () => 'ok').get('/hasty', { config: { rateLimit: { maxWait: 0 } } }, () => 'ok');
  await app.inject('/patient');
  expect((await app.inject('/hasty')).statusCode).toBe(429);
  const delayed = app.inject('/patient').then(({ statusCode }) => statusCode);
  await expect.poll(() => limiter.waiting()).toBe(1);
  await clock.advanceAsync(60_000);
  expect(await delayed).toBe(200);
});
