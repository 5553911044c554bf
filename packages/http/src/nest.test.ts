import 'reflect-metadata';
import { Catch, Controller, Get, HttpException } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, ExternalContextCreator } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { describe, expect, test, vi } from 'vitest';
import { clientOf } from '../test/client.js';
import { decorate, startNest } from '../test/frameworks.js';
import { limiterOf } from '../test/limiters.js';
import { RateLimit, RateLimitModule, SkipRateLimit } from './nest.js';

/** A controller at `path`, with a route for each method. */
function controller(path: string, ofClass: unknown[], methods: Record<string, unknown[]>, Base = class {}): any {
  class Routes extends Base {}
  for (const [name, decorators] of Object.entries(methods)) {
    Object.assign(Routes.prototype, { [name]: () => 'ok' });
    decorate([Get(name), ...decorators], Routes, name);
  }
  return decorate([Controller(path), ...ofClass], Routes);
}

describe.each([ExpressAdapter, FastifyAdapter])('on $name', (Adapter) => {
  async function start(module: object, setUp?: (nest: any) => void) {
    const nest = await startNest(module, new Adapter(), setUp);
    const { get } = await clientOf(nest.getHttpServer());
    return { nest, get, quotaOf: async (path: string) => (await get(path)).quota.ratelimit };
  }

  test('a method overrides its class, and a class the module', async () => {
    const { quotaOf } = await start({
      imports: [RateLimitModule.forRoot({ limiter: limiterOf(100) })],
      controllers: [
        controller('plain', [], { a: [], b: [RateLimit({ cost: 10 })] }),
        controller('own', [RateLimit({ limiter: limiterOf(10) })], {
          a: [],
          b: [RateLimit({ cost: 3 })],
          c: [SkipRateLimit()],
        }),
        controller('free', [SkipRateLimit()], { a: [], b: [RateLimit({})] }),
      ],
    });
    expect(await quotaOf('plain/b')).toBe('"default";r=90;t=60');
    expect(await quotaOf('own/a')).toBe('"default";r=9;t=60');
    expect(await quotaOf('own/b')).toBe('"default";r=6;t=60');
    expect(await quotaOf('own/c')).toBeUndefined();
    expect(await quotaOf('free/a')).toBeUndefined();
    expect(await quotaOf('free/b')).toBe('"default";r=89;t=60');
    expect(await quotaOf('plain/a')).toBe('"default";r=88;t=60');
  });

  test("a route's skip replaces the module's, so that only some routes use its limiter", async () => {
    const { quotaOf } = await start({
      imports: [RateLimitModule.forRoot({ limiter: limiterOf(10), skip: () => true })],
      controllers: [controller('some', [], { a: [], b: [RateLimit({ skip: () => false })] })],
    });
    expect(await quotaOf('some/a')).toBeUndefined();
    expect(await quotaOf('some/b')).toBe('"default";r=9;t=60');
  });

  test("a refusal drops the stale headers that middleware set on Node's response", async () => {
    const module = { imports: [RateLimitModule.forRoot({ limiter: limiterOf(0) })] };
    const { get } = await start({ ...module, controllers: [controller('some', [], { a: [] })] }, (nest) =>
      nest.use((_: unknown, response: any, next: () => void) => {
        response.setHeader('CDN-Cache-Control', 'max-age=60');
        next();
      }),
    );
    const { status, headers } = await get('some/a');
    expect(status).toBe(429);
    expect(headers).not.toHaveProperty('cdn-cache-control');
  });

  test("a route's options charge once, though two modules read them", async () => {
    const limiter = limiterOf(10);
    const { quotaOf } = await start({
      imports: [RateLimitModule.forRoot({ limiter }), RateLimitModule.forRoot({ limiter })],
      controllers: [controller('some', [], { a: [RateLimit({ cost: 2 })] })],
    });
    expect(await quotaOf('some/a')).toBe('"default";r=8;t=60');
  });

  test('controllers that share a method keep their own options, and inherit the rest', async () => {
    const Base = controller('base', [RateLimit({ limiter: limiterOf(10) })], { a: [] });
    const { quotaOf } = await start({
      imports: [RateLimitModule.forRoot()],
      controllers: [
        controller('heir', [], {}, Base),
        controller('free', [SkipRateLimit()], {}, Base),
        controller('plain', [], { a: [] }),
      ],
    });
    expect(await quotaOf('heir/a')).toBe('"default";r=9;t=60');
    expect(await quotaOf('free/a')).toBeUndefined();
    expect(await quotaOf('plain/a')).toBeUndefined();
  });

  test('forRootAsync makes its options from providers, and functions get the context', async () => {
    const limits = {
      module: class Limits {},
      providers: [{ provide: 'api', useValue: limiterOf(10) }],
      exports: ['api'],
    };
    const subject = (_: unknown, __: unknown, context: any) => (context.getClass() === first ? 'first' : 'second');
    const useFactory = async (limiter: any) => ({ limiter, subject });
    const first = controller('first', [], { a: [] });
    const { quotaOf } = await start({
      imports: [RateLimitModule.forRootAsync({ imports: [limits], inject: ['api'], useFactory })],
      controllers: [first, controller('second', [], { a: [] })],
    });
    expect(await quotaOf('first/a')).toBe('"default";r=9;t=60');
    expect(await quotaOf('second/a')).toBe('"default";r=9;t=60');
  });

  test("the root module's own global guard runs first", async () => {
    const canActivate = (context: any) => Reflect.set(context.switchToHttp().getRequest(), 'user', 'ada');
    const { get } = await start({
      imports: [RateLimitModule.forRoot({ limiter: limiterOf(1), subject: (request: any) => request.user })],
      providers: [{ provide: APP_GUARD, useValue: { canActivate } }],
      controllers: [controller('', [], { a: [] })],
    });
    expect((await get('a')).status).toBe(200);
  });

  test('global guards run in the order of their imports, so failed logins are limited', async () => {
    function canActivate(context: any) {
      const request = context.switchToHttp().getRequest();
      request.user = request.headers.user;
      return request.user !== undefined;
    }
    const { get } = await start({
      imports: [
        RateLimitModule.forRoot({ limiter: limiterOf(3) }),
        { module: class Auth {}, providers: [{ provide: APP_GUARD, useValue: { canActivate } }] },
        RateLimitModule.forRoot({ limiter: limiterOf(9, { name: 'users' }), subject: (request: any) => request.user }),
      ],
      controllers: [controller('', [], { a: [] })],
    });
    expect((await get('a', { user: 'ada' })).quota.ratelimit).toBe('"default";r=2;t=60, "users:default";r=8;t=60');
    for (const status of [403, 403, 429]) expect((await get('a')).status).toBe(status);
  });

  describe("the application's exception filter", () => {
    class Filter {
      catch(exception: HttpException, host: any) {
        host.switchToHttp().getResponse().status(exception.getStatus()).send({ ours: exception.message });
      }
    }
    decorate([Catch(HttpException)], Filter);
    const refusing = (options = {}) => ({
      imports: [RateLimitModule.forRoot({ limiter: limiterOf(0), ...options })],
      controllers: [controller('', [], { a: [] })],
    });

    test.each<[string, object, any]>([
      ['APP_FILTER', { providers: [{ provide: APP_FILTER, useClass: Filter }] }, undefined],
      ['useGlobalFilters', {}, (nest: any) => nest.useGlobalFilters(new Filter())],
    ])('gets a refusal, as %s', async (_, more, setUp) => {
      const { get } = await start({ ...refusing(), ...more }, setUp);
      expect(await get('a')).toMatchObject({
        status: 429,
        body: '{"ours":"Too Many Requests"}',
        quota: { 'ratelimit-policy': '"default";q=0;w=60' },
      });
    });

    test('is not asked for a second answer after respond', async () => {
      const filter = { catch: vi.fn() };
      const respond = (_: unknown, __: unknown, response: any) => response.send('later');
      const { get } = await start(refusing({ respond }), (nest) => nest.useGlobalFilters(filter));
      expect((await get('a')).body).toBe('later');
      expect(filter.catch).not.toHaveBeenCalled();
    });
  });

  test("a route's bad options stop the start, and name it", async () => {
    const controllers = [controller('', [], { a: [RateLimit({ cost: 2 })] })];
    await expect(start({ imports: [RateLimitModule.forRoot()], controllers })).rejects.toThrow(
      /^RateLimit on Routes\..*limiter must come from/,
    );
  });

  test.each([
    ['a GraphQL resolver', 'graphql', []],
    ['a webhook handler', undefined, [{ type: 'invoice.paid' }]],
    ['a handler of two arguments', undefined, ['event', { header: 'text' }]],
  ])('%s passes, unless it asks for a limit', async (_, type, args) => {
    const Resolver = controller('', [], { plain: [], limited: [RateLimit({})] });
    const { nest } = await start({
      imports: [RateLimitModule.forRoot({ limiter: limiterOf(0) })],
      controllers: [Resolver],
    });
    const instance = nest.get(Resolver);
    // Nest's GraphQL package, and webhook modules, make their handlers with this call.
    const resolve = (name: string) =>
      nest.get(ExternalContextCreator).create(instance, instance[name], name, ...Array(5), type)(...args);
    expect(await resolve('plain')).toBe('ok');
    await expect(resolve('limited')).rejects.toThrow(/only HTTP routes; in Routes\..*, call limiter.consume/);
  });
});

test('misspelt options are refused where they are written', () => {
  expect(() => RateLimit({ ttl: 5 } as any)).toThrow(/no option 'ttl'/);
  expect(() => RateLimitModule.forRootAsync({ useClass: Object } as any)).toThrow(/no option 'useClass'/);
  expect(() => RateLimitModule.forRootAsync({} as any)).toThrow(/useFactory must be a function/);
});
