import type { Awaitable } from './awaitable.js';
import type { Guard } from './guard.js';
import type { Verdict } from './verdict.js';

type Next = (error?: Error) => void;

/** Express and Fastify read a falsy error as success, and would run the handler uncounted. */
function asFailure(thrown: unknown): Error {
  return (thrown as Error) || new Error('a rate-limit option threw without a reason');
}

/**
 * Middleware for a framework that goes on when it is called back. `apply` writes a verdict to the response, and
 * returns whether the handler should run.
 *
 * `next` runs the rest of the application, so it is never called inside a `try`: what it throws is not the guard's
 * failure, and must not lead to a second call.
 */
export function callbackMiddleware<Req, Res>(
  guard: Guard<[request: Req, response: Res]>,
  apply: (response: Res, verdict: Verdict) => boolean,
): (request: Req, response: Res, next: Next) => void {
  function proceed(verdict: Verdict | undefined, response: Res, next: Next): void {
    try {
      if (verdict !== undefined && !apply(response, verdict)) return;
    } catch (error) {
      next(asFailure(error));
      return;
    }
    next();
  }

  return (request, response, next) => {
    let verdict: Awaitable<Verdict | undefined>;
    try {
      verdict = guard.check([request, response]);
    } catch (error) {
      next(asFailure(error));
      return;
    }
    // The promise is not returned, because Fastify would run the handler when it resolved.
    if (verdict instanceof Promise) {
      verdict.then(
        (late) => proceed(late, response, next),
        (error) => next(asFailure(error)),
      );
    } else proceed(verdict, response, next);
  };
}
