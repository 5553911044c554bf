import {
  type ArgumentsHost,
  type CanActivate,
  Catch,
  type DynamicModule,
  type ExceptionFilter,
  type ExecutionContext,
  type FactoryProvider,
  HttpException,
  type ModuleMetadata,
  type OnModuleInit,
  SetMetadata,
} from '@nestjs/common';
import {
  APP_GUARD,
  ApplicationConfig,
  DiscoveryModule,
  DiscoveryService,
  MetadataScanner,
  Reflector,
} from '@nestjs/core';
import { checkOptions, show, upsert } from '@sluicegate/core/internal';
import { type Awaitable, andThen } from './awaitable.js';
import type { Framework, Guard } from './guard.js';
import { type FastifyLikeReply, prepare, sendBody, sendReturned } from './node-response.js';
import type { ServerResponse } from './node-types.js';
import { MIDDLEWARE_OPTIONS, type MiddlewareOptions } from './options.js';
import type { Outcome } from './outcome.js';
import type { Rejection } from './rejection.js';
import { routeGuard } from './route-options.js';
import { onClose } from './slots.js';

export { decisionOf } from './outcome.js';

/** What the requests of both platforms have. Annotate a function's parameter to get a platform's own type. */
export interface NestRequest {
  readonly ip?: string | undefined;
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
}

/** What the responses of both platforms have. */
export interface NestResponse {
  status(code: number): this;
  header(name: string, value: string): this;
  redirect(url: string): unknown;
  send(body?: unknown): unknown;
}

type NestArgs<Req = NestRequest, Res = NestResponse> = [request: Req, response: Res, context: ExecutionContext];

/** Options of the module and of `@RateLimit`. Functions get the platform's request and response, and the context. */
export type RateLimitOptions<
  Subject = string,
  Name extends string = string,
  Req = NestRequest,
  Res = NestResponse,
> = Partial<MiddlewareOptions<NestArgs<Req, Res>, Subject, Name>>;

/** Options of `RateLimitModule.forRootAsync`. */
export interface RateLimitAsyncOptions<
  Subject = string,
  Name extends string = string,
  Req = NestRequest,
  Res = NestResponse,
> {
  /** The modules that export what `inject` names. */
  imports?: ModuleMetadata['imports'];
  /** The providers that `useFactory` gets. */
  inject?: FactoryProvider['inject'];
  useFactory: FactoryProvider<RateLimitOptions<Subject, Name, Req, Res>>['useFactory'];
}

/** The metadata of a controller or a method: its options, or `false` for no limit. */
const OVERRIDE = 'sluicegate:rateLimit';

/**
 * Lays options over those of `RateLimitModule`, for a controller or a method. A method overrides its class.
 *
 * @example
 * class Reports { @RateLimit({ cost: 10 }) @Post() create() {} }
 */
export function RateLimit<Subject = unknown, Name extends string = string, Req = NestRequest, Res = NestResponse>(
  options: RateLimitOptions<Subject, Name, Req, Res>,
): ClassDecorator & MethodDecorator {
  checkOptions('RateLimit', options, MIDDLEWARE_OPTIONS);
  return SetMetadata(OVERRIDE, options);
}

/**
 * Leaves a controller or a method unlimited. A method with `RateLimit` is limited even in such a controller.
 *
 * @example
 * class Health { @SkipRateLimit() @Get() check() {} }
 */
export function SkipRateLimit(): ClassDecorator & MethodDecorator {
  return SetMetadata(OVERRIDE, false);
}

/** Nest 10 merges imports that look alike, so each import provides its options under a name of its own. */
let importsMade = 0;

/**
 * Limits every HTTP route of a Nest application, on Express or Fastify. Without a `limiter`, it limits only the
 * routes whose `RateLimit` names one.
 *
 * @example
 * const imports = [RateLimitModule.forRoot({ limiter })];
 */
// biome-ignore lint/complexity/noStaticOnlyClass: Nest knows a module by its class
export class RateLimitModule {
  /** The module, for options that are known at once. */
  static forRoot<Subject = string, Name extends string = string, Req = NestRequest, Res = NestResponse>(
    options: RateLimitOptions<Subject, Name, Req, Res> = {},
  ): DynamicModule {
    return RateLimitModule.forRootAsync({ useFactory: () => options });
  }

  /**
   * The module, for options that are made from other providers.
   *
   * @example
   * RateLimitModule.forRootAsync({ imports: [LimitsModule], inject: [Limits], useFactory: ({ api }: Limits) => ({ limiter: api }) });
   */
  static forRootAsync<Subject = string, Name extends string = string, Req = NestRequest, Res = NestResponse>(
    options: RateLimitAsyncOptions<Subject, Name, Req, Res>,
  ): DynamicModule {
    checkOptions('forRootAsync', options, ['imports', 'inject', 'useFactory']);
    const { imports = [], inject = [], useFactory } = options;
    if (typeof useFactory !== 'function') {
      throw new TypeError(`forRootAsync: useFactory must be a function, got ${show(useFactory)}`);
    }
    const provide = `sluicegate:options:${++importsMade}`;
    return {
      module: RateLimitModule,
      imports: [DiscoveryModule, ...imports],
      providers: [
        { provide, inject, useFactory },
        { provide: APP_GUARD, inject: [provide, Reflector, DiscoveryService, ApplicationConfig], useFactory: install },
      ],
    };
  }
}

/** Fastify's reply wraps Node's response, and Express's response is Node's. */
const replyOf = (response: object): FastifyLikeReply | undefined =>
  'raw' in response ? (response as FastifyLikeReply) : undefined;
const rawOf = (response: object): ServerResponse => replyOf(response)?.raw ?? (response as ServerResponse);

const framework: Framework<NestArgs> = {
  address: {
    read: (request) => request.ip,
    advice: "set Express's 'trust proxy' or Fastify's trustProxy to the proxy, or give a subject",
  },
  onLeave: ([, response], listener) => onClose(rawOf(response), listener),
};

/** A controller's class, or one of its methods. */
type Target = Parameters<Reflector['get']>[1];

/** Adds the module's exception filter, and returns its global guard. */
function install(
  defaults: object,
  reflector: Reflector,
  discovery: DiscoveryService,
  config: ApplicationConfig,
): CanActivate & OnModuleInit {
  // Nest asks the last filter first. This one is added before any `APP_FILTER`, so the application's own all win.
  config.addGlobalFilter(refusalFilter());
  const defaultGuard = routeGuard('RateLimitModule', framework, defaults, []);
  /** By controller first, since a controller that inherits a method may give it other options. */
  const guards = new Map<Target, Map<Target, Guard<NestArgs> | undefined>>();

  /** The options of the class and then of the method, or `false` if the route is skipped. */
  function overridesOf(controller: Target, method: Target): object[] | false {
    const [ofClass, ofMethod] = reflector.getAll<(object | false | undefined)[]>(OVERRIDE, [controller, method]);
    if ((ofMethod ?? ofClass) === false) return false;
    return [ofClass, ofMethod].filter((options) => typeof options === 'object');
  }

  /** `undefined` for a route that is not limited. */
  function guardOf(controller: Target, method: Target): Guard<NestArgs> | undefined {
    const ofController = upsert(guards, controller, () => new Map());
    return upsert(ofController, method, () => {
      const overrides = overridesOf(controller, method);
      if (overrides === false) return undefined;
      if (overrides.length === 0) return defaultGuard;
      return routeGuard(`RateLimit on ${controller.name}.${method.name}`, framework, defaults, overrides);
    });
  }

  return {
    /** Makes every route's guard now, so that bad options stop the start. */
    onModuleInit() {
      const scanner = new MetadataScanner();
      for (const { metatype: controller } of discovery.getControllers()) {
        if (!controller) continue;
        const { prototype } = controller;
        for (const name of scanner.getAllMethodNames(prototype)) guardOf(controller, prototype[name]);
      }
    },

    canActivate(context) {
      const controller = context.getClass();
      const method = context.getHandler();
      if (isHttpRoute(context)) {
        const [request, response] = context.getArgs<NestArgs>();
        return andThen(guardOf(controller, method)?.checkOnce([request, response, context]), proceed, response);
      }
      // Messages, resolvers and webhooks have no response to write. A limit on them must not be ignored in silence.
      const overrides = overridesOf(controller, method);
      if (overrides === false || overrides.length === 0) return true;
      throw new TypeError(
        `RateLimit limits only HTTP routes; in ${controller.name}.${method.name}, call limiter.consume`,
      );
    },
  };
}

/** A handler from `ExternalContextCreator` has the type `'http'` by default, whatever it is called with. */
function isHttpRoute(context: ExecutionContext): boolean {
  const response = context.getArgByIndex<Partial<NestResponse> | undefined>(1);
  return context.getType() === 'http' && typeof response?.header === 'function';
}

function proceed(outcome: Outcome | undefined, response: NestResponse): Awaitable<boolean> {
  if (outcome === undefined) return true;
  if (!prepare(outcome, rawOf(response), replyOf(response))) return stop();
  if (outcome.rejection === undefined) return true;
  if (outcome.respond === undefined) throw new RateLimitException(outcome.rejection);
  return andThen(sendReturned(outcome.respond(), response), stop, undefined);
}

/** Nest answers a second time whether a guard refuses or throws, so a guard that has answered must never settle. */
function stop(): Promise<never> {
  return new Promise(() => {});
}

/** A refusal as an application's exception filters expect it. */
class RateLimitException extends HttpException {
  readonly rejection: Rejection;

  constructor(rejection: Rejection) {
    const { status, headers, body } = rejection;
    const isText = headers['Content-Type'].startsWith('text/');
    super(isText ? body : JSON.parse(body), status);
    if (!isText) this.message = status === 429 ? 'Too Many Requests' : 'Service Unavailable';
    this.rejection = rejection;
  }
}

/** Sends a refusal as the other adapters do. Nest's own filter would change its content type, and wrap a text. */
function refusalFilter(): ExceptionFilter {
  class RefusalFilter implements ExceptionFilter {
    catch({ rejection }: RateLimitException, host: ArgumentsHost): void {
      const response = host.switchToHttp().getResponse<object>();
      if (!rawOf(response).headersSent) sendBody(rejection, rawOf(response), replyOf(response));
    }
  }
  Catch(RateLimitException)(RefusalFilter);
  return new RefusalFilter();
}
