import type { Decision } from '@sluicegate/core';
import { checkCallback, checkOptions } from '@sluicegate/core/internal';
import { checkHeaderOptions, type HeaderOptions, headersOf } from './headers.js';

/** A decision that did not allow. */
export type Denial<Name extends string = string> = Extract<Decision<Name>, { allowed: false }>;

/** A whole response, for any framework to send. */
export interface Rejection {
  /** 429, or 503 when the store is unavailable. */
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

/** How a denial is answered. */
export interface RejectionOptions<Name extends string = string> extends HeaderOptions<Name> {
  /** Replaces the `application/problem+json` body of a 429. A string is sent as text, and anything else as JSON. */
  body?: ((denial: Denial<NoInfer<Name>>) => unknown) | undefined;
}

const PROBLEM_TYPES = 'https://iana.org/assignments/http-problem-types#';

function problem(status: number, headers: Record<string, string>, details: object): Rejection {
  const body = JSON.stringify({ ...details, status });
  return { status, headers: { ...headers, 'Content-Type': 'application/problem+json' }, body };
}

/** The answer when the store is out. The client has done nothing wrong, so it is never a 429. */
export function unavailable(headers: Record<string, string> = { 'Retry-After': '1' }): Rejection {
  return problem(503, headers, {
    type: `${PROBLEM_TYPES}temporary-reduced-capacity`,
    title: 'Temporarily unavailable',
  });
}

/** The answer when a handler or an option's function has thrown. */
export function internalError(): Rejection {
  return problem(500, {}, { title: 'Internal Server Error' });
}

/**
 * The response to a denial.
 *
 * @example
 * if (!decision.allowed) {
 *   const { body, ...init } = rejection(decision);
 *   return new Response(body, init);
 * }
 */
export function rejection<Name extends string>(denial: Denial<Name>, options: RejectionOptions<Name> = {}): Rejection {
  if (denial?.allowed !== false) throw new TypeError('rejection takes a decision whose allowed is false');
  checkOptions('rejection', options, ['style', 'bucket', 'body']);
  checkHeaderOptions(options, Object.keys(denial.buckets));
  checkCallback('body', options.body);
  return rejectionOf(denial, options as RejectionOptions, []);
}

/** {@link rejection}, for options that are checked already. */
export function rejectionOf(denial: Denial, options: RejectionOptions, unannounced: readonly string[]): Rejection {
  const headers = headersOf(denial, options, unannounced);
  if (denial.reason === 'store-unavailable') return unavailable(headers);
  if (options.body === undefined) {
    return problem(429, headers, {
      type: `${PROBLEM_TYPES}quota-exceeded`,
      title: 'Rate limit exceeded',
      detail:
        denial.reason === 'limited'
          ? undefined
          : 'The request costs more than the limit allows. Waiting will not help.',
      'violated-policies': denial.deniedBy,
    });
  }
  const body = options.body(denial) ?? '';
  if (body instanceof Promise) throw new TypeError('body must return the body itself, got a promise');
  headers['Content-Type'] = typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json';
  return { status: 429, headers, body: typeof body === 'string' ? body : JSON.stringify(body) };
}
