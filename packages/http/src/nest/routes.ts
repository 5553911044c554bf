import type { Reflector } from '@nestjs/core';
import type { ClientAccess, Guard } from '../guard.js';
import { routeGuard } from '../route-options.js';
import { onClose } from '../slots.js';
import { OVERRIDE } from './decorators.js';
import type { NestArgs } from './options.js';
import { writerFor } from './refusal.js';

type Target = Parameters<Reflector['get']>[1];

const client: ClientAccess<NestArgs> = {
  addressOf: (request) => request.ip,
  advice: "set Express's 'trust proxy' or Fastify's trustProxy to the proxy, or give a subject",
  onLeave: ([, response], listener) => onClose(writerFor(response).rawOf(response), listener),
};

/** Finds the guard of each controller's method. */
export class Routes {
  readonly #reflector: Reflector;
  readonly #defaults: object;
  readonly #plainGuard: Guard<NestArgs> | undefined;
  /** By controller first, since one that inherits a method may give it other options. */
  readonly #guards = new Map<Target, Map<Target, Guard<NestArgs> | undefined>>();

  constructor(reflector: Reflector, defaults: object) {
    this.#reflector = reflector;
    this.#defaults = defaults;
    this.#plainGuard = routeGuard('RateLimitModule', client, defaults, []);
  }

  /** `undefined` for a route that is not limited. */
  guardOf(controller: Target, method: Target): Guard<NestArgs> | undefined {
    let guards = this.#guards.get(controller);
    if (guards === undefined) {
      guards = new Map();
      this.#guards.set(controller, guards);
    }
    if (!guards.has(method)) guards.set(method, this.#newGuard(controller, method));
    return guards.get(method);
  }

  /** The options of the class and then of the method, or `false` if the route is skipped. */
  overridesOf(controller: Target, method: Target): object[] | false {
    const [ofClass, ofMethod] = this.#reflector.getAll<(object | false | undefined)[]>(OVERRIDE, [controller, method]);
    if ((ofMethod ?? ofClass) === false) return false;
    return [ofClass, ofMethod].filter((options) => typeof options === 'object');
  }

  #newGuard(controller: Target, method: Target): Guard<NestArgs> | undefined {
    const overrides = this.overridesOf(controller, method);
    if (overrides === false) return undefined;
    if (overrides.length === 0) return this.#plainGuard;
    return routeGuard(`RateLimit on ${controller.name}.${method.name}`, client, this.#defaults, overrides);
  }
}
