import type { Limiter } from '@sluicegate/core';
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteGenericInterface } from 'fastify';
import { callbackMiddleware } from './callback-middleware.js';
import { createGuard, type Framework, type Guard } from './guard.js';
import { prepare, sendBody, sendReturned } from './node-response.js';
import type { AddressedOptions, MiddlewareOptions } from './options.js';
import { routeGuard } from './route-options.js';
import { noteAnswer, onClose } from './slots.js';

export { decisionOf } from './outcome.js';

type Args<Req = FastifyRequest> = [request: Req, reply: FastifyReply];
type Hook<Req = FastifyRequest> = (request: Req, reply: FastifyReply, done: (error?: Error) => void) => void;

/** Options of {@link rateLimitPlugin}, and of a route's `config.rateLimit`. Fastify's types cannot tie them to a limiter. */
export type RateLimitPluginOptions = Partial<Omit<MiddlewareOptions<Args, unknown, string>, 'limiter'>> & {
  limiter?: Limiter<never>;
};

interface RouteConfig {
  /** Laid over the options of `rateLimitPlugin`. With `false`, the route is not limited. */
  rateLimit?: RateLimitPluginOptions | false | undefined;
}

declare module 'fastify' {
  // Inherited, so that it gives way to another plugin that declares the same name.
  interface FastifyContextConfig extends RouteConfig {}
}

const framework: Framework<Args> = {
  address: { read: (request) => request.ip, advice: "set Fastify's trustProxy to the proxy, or give a subject" },
  onLeave: ([, reply], listener) => onClose(reply.raw, listener),
};

/** With a callback, the handler cannot run after a rejection, even if the client leaves before it is sent. */
function hookOf<Req extends object>(guard: Guard<Args<Req>>): Hook<Req> {
  return callbackMiddleware<Req, FastifyReply>(guard, {
    prepare: (outcome, reply) => prepare(outcome, reply.raw, reply),
    refuse: (rejection, respond, reply) =>
      respond ? sendReturned(respond(), reply) : sendBody(rejection, reply.raw, reply),
  });
}

/**
 * A Fastify hook, for `onRequest`, or for `preHandler` when the subject or cost needs the body.
 * The default subject is `request.ip`, which follows the server's `trustProxy` setting.
 *
 * @example
 * app.addHook('onRequest', rateLimit({ limiter }));
 */
export function rateLimit<Subject, Name extends string, Route extends RouteGenericInterface = RouteGenericInterface>(
  options: AddressedOptions<Args<FastifyRequest<Route>>, Subject, Name>,
): Hook<FastifyRequest<Route>> {
  return hookOf(createGuard('rateLimit', options, framework));
}

async function plugin(app: FastifyInstance, defaults: RateLimitPluginOptions): Promise<void> {
  const hooks = new Map<unknown, Hook | undefined>([[false, undefined]]);

  function hookFor(config: unknown): Hook | undefined {
    const own = (config as RouteConfig | undefined)?.rateLimit;
    if (!hooks.has(own)) {
      const guard = routeGuard<Args>('rateLimitPlugin', framework, defaults, own === undefined ? [] : [own as object]);
      hooks.set(own, guard && hookOf(guard));
    }
    return hooks.get(own);
  }

  // Bad options should stop the start. `onRoute` misses the routes added before the plugin loads, so it only checks.
  hookFor(undefined);
  app.addHook('onRoute', (route) => void hookFor(route.config));
  app.addHook('onRequest', (request, reply, done) => {
    const hook = hookFor(request.routeOptions.config);
    if (hook === undefined) done();
    else hook(request, reply, done);
  });
  app.addHook('onSend', (_request, reply, _payload, done) => {
    noteAnswer(reply.raw);
    done();
  });
}

/**
 * Limits every route of the instance that registers it. A route's `config.rateLimit` overrides its options, or is
 * `false` for no limit. Without a `limiter`, it limits only the routes that name one.
 *
 * @example
 * await app.register(rateLimitPlugin, { limiter });
 * app.get('/health', { config: { rateLimit: false } }, () => 'ok');
 */
export const rateLimitPlugin: (app: FastifyInstance, options: RateLimitPluginOptions) => Promise<void> =
  /* @__PURE__ */ Object.assign(plugin, {
    // Without this, Fastify would keep the hooks in a scope of the plugin's own, which has no routes.
    [Symbol.for('skip-override')]: true,
    [Symbol.for('fastify.display-name')]: 'sluicegate',
  });
