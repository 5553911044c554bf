import type { Decision } from '@sluicegate/core';
import { checkCallback, checkOptions, isThenable } from '@sluicegate/core/internal';
import {
  type HeaderOptions,
  type HeaderSettings,
  type HeaderValues,
  headerSettings,
  headersOf,
  policyName,
  retryAfterSeconds,
} from './headers.js';

/** A decision that did not allow. */
export type Denial<Name extends string = string> = Extract<Decision<Name>, { allowed: false }>;

/** A whole response, for any framework to send. */
export interface Rejection<Status extends number = number> {
  /** 429, or 503 when the store is unavailable. */
  readonly status: Status;
  readonly headers: Record<string, string>;
  readonly body: string;
}

/** How a denial is answered. */
export interface RejectionOptions<Name extends string = string> extends HeaderOptions<Name> {
  /** Replaces the `application/problem+json` body of a 429. A string is sent as text, and anything else as JSON. */
  body?: ((denial: Denial<NoInfer<Name>>) => unknown) | undefined;
}

/**
 * Headers that were set for the handler's response, and would be wrong on a rejection. CDNs obey their own headers
 * over `Cache-Control`, and with the last two a client could not read the body.
 */
export const STALE_HEADERS: readonly string[] = [
  'CDN-Cache-Control',
  'Cloudflare-CDN-Cache-Control',
  'Netlify-CDN-Cache-Control',
  'Vercel-CDN-Cache-Control',
  'Surrogate-Control',
  'Content-Encoding',
  'Content-Length',
];

const QUOTA_EXCEEDED = 'https://iana.org/assignments/http-problem-types#quota-exceeded';
const REDUCED_CAPACITY = 'https://iana.org/assignments/http-problem-types#temporary-reduced-capacity';

/** Changes `headers`. The answer is `no-store`, because a cache would send it to other clients. */
function answer<Status extends number>(
  status: Status,
  headers: Record<string, string>,
  contentType: string,
  body: string,
): Rejection<Status> {
  headers['Cache-Control'] = 'no-store';
  headers['Content-Type'] = contentType;
  return { status, headers, body };
}

function problem<Status extends number>(
  headers: Record<string, string>,
  details: { status: Status; [member: string]: unknown },
): Rejection<Status> {
  return answer(details.status, headers, 'application/problem+json', JSON.stringify(details));
}

/** The answer when the store is unavailable. The client has done nothing wrong, so it is never a 429. */
export function unavailable(headers: Record<string, string> = { 'Retry-After': '1' }): Rejection<503> {
  return problem(headers, { type: REDUCED_CAPACITY, title: 'Temporarily unavailable', status: 503 });
}

/** The answer to a request whose client left while it waited. Only logs see it, and a 5xx would look like a fault. */
export function abandoned(): Rejection<429> {
  const detail = 'The client left while the request waited.';
  return problem({}, { type: QUOTA_EXCEEDED, title: 'Rate limit exceeded', detail, status: 429 });
}

/** The answer when a handler or an option's function has thrown. */
export function internalError(): Rejection {
  return problem({}, { title: 'Internal Server Error', status: 500 });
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
export function rejection<Name extends string>(
  denial: Denial<Name>,
  options: RejectionOptions<Name> = {},
): Rejection<429 | 503> {
  if (denial?.allowed !== false) throw new TypeError('rejection takes a decision whose allowed is false');
  checkOptions('rejection', options, ['style', 'bucket', 'body']);
  checkCallback('body', options.body);
  return rejectionOf(denial, headerSettings(options, Object.keys(denial.buckets)), options.body);
}

/** {@link rejection}, for options that are checked already. */
export function rejectionOf<Name extends string>(
  denial: Denial<Name>,
  settings: HeaderSettings,
  bodyOf: RejectionOptions<Name>['body'],
  earlier?: HeaderValues,
): Rejection<429 | 503> {
  const headers = headersOf(denial, settings, earlier);
  if (denial.reason === 'store-unavailable') return unavailable(headers);
  if (bodyOf === undefined) {
    return problem(headers, {
      type: QUOTA_EXCEEDED,
      title: 'Rate limit exceeded',
      detail: detailOf(denial),
      'violated-policies': denial.deniedBy.map((bucket) => policyName(bucket, settings, earlier)),
      status: 429,
    });
  }
  const body = bodyOf(denial) ?? '';
  if (isThenable(body)) throw new TypeError('body must return the body itself, got a promise');
  return typeof body === 'string'
    ? answer(429, headers, 'text/plain; charset=utf-8', body)
    : answer(429, headers, 'application/json', JSON.stringify(body));
}

function detailOf(denial: Denial): string {
  const { algorithm } = denial.buckets[denial.bucket].rule;
  if (denial.reason === 'exceeds-capacity') {
    return algorithm === 'lifetime'
      ? 'Too little of the quota is left, and it does not refill. Waiting will not help.'
      : 'The request costs more than the limit allows. Waiting will not help.';
  }
  const advice = `Try again in ${retryAfterSeconds(denial)} s.`;
  if (denial.blocked) return `The client is blocked. ${advice}`;
  return algorithm === 'concurrency'
    ? `Too many requests are in progress. ${advice}`
    : `Too little of the quota is left. ${advice}`;
}
