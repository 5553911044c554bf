import type { Awaitable } from './awaitable.js';
import type { Guard } from './guard.js';
import { asFailure } from './options.js';
import type { Outcome } from './outcome.js';
import type { Rejection } from './rejection.js';

type Next = (error?: Error) => void;

/** How Express or Fastify answers. */
interface Responder<Res> {
  /** As `prepare` in node-response.ts. */
  prepare(outcome: Outcome, response: Res): boolean;
  /** May return a promise. */
  refuse(rejection: Rejection, respond: Outcome['respond'], response: Res, next: Next): unknown;
}

/**
 * Middleware for a framework that goes on when it is called back.
 *
 * `next` runs the rest of the application, so it is never called inside a `try`: what it throws is not the guard's
 * failure, and must not lead to a second call.
 */
export function callbackMiddleware<Req extends object, Res>(
  guard: Guard<[request: Req, response: Res]>,
  { prepare, refuse }: Responder<Res>,
): (request: Req, response: Res, next: Next) => void {
  function proceed(outcome: Outcome | undefined, response: Res, next: Next): void {
    try {
      if (outcome !== undefined && !prepare(outcome, response)) return;
      if (outcome?.rejection !== undefined) {
        const refusing = refuse(outcome.rejection, outcome.respond, response, next);
        if (refusing !== undefined) Promise.resolve(refusing).catch(failTo(next));
        return;
      }
    } catch (error) {
      next(asFailure(error));
      return;
    }
    next();
  }

  return (request, response, next) => {
    let outcome: Awaitable<Outcome | undefined>;
    try {
      outcome = guard.checkOnce([request, response]);
    } catch (error) {
      next(asFailure(error));
      return;
    }
    // The promise is not returned, because Fastify would run the handler when it resolved.
    if (outcome instanceof Promise) outcome.then((late) => proceed(late, response, next), failTo(next));
    else proceed(outcome, response, next);
  };
}

const failTo =
  (next: Next) =>
  (error: unknown): void =>
    next(asFailure(error));
