import { isRecord, show } from '@sluicegate/core/internal';
import { cloneOf, discard, peekText, remake, unreadBodyOf } from './bodies.js';
import type { Call } from './call.js';
import { isSpent, type RateLimitInfo } from './headers/quota.js';
import { PROVIDERS, RETRY_HEADERS } from './providers.js';

/** What `classify` can say of a response. */
export type Classification = 'refusal' | 'final' | undefined;
export type Classify = (response: Response) => Classification | Promise<Classification>;

/** The server turned a request away for its rate, and so the request took no effect. */
export interface Refusal {
  /** Its body, if that was read. */
  readonly text: string;
  /** Whether no wait will cure it. */
  readonly isPermanent: boolean;
}

/** A refusal is small. Anything larger is a real response, and is not delayed. */
const MAX_REFUSAL_BYTES = 16_384;
const LONGEST_SDK_WAIT_MS = 60_000;
const SAYS_RATE_LIMITED = /rate.?limit.{0,20}exceeded|exceeded.{0,30}rate.?limit/i;

const isJson = ({ headers }: Response): boolean =>
  /^application\/([\w.-]+\+)?json\b/i.test(headers.get('content-type') ?? '');

/** Whether the response needs a closer look. Few do, and the others pay nothing for it. */
export function mayBeRefusal(response: Response): boolean {
  const { status, headers } = response;
  return status === 429 || status === 403 || (status === 200 && headers.has('retry-after') && isJson(response));
}

export async function refusalIn(
  response: Response,
  info: RateLimitInfo,
  classify: Classify | undefined,
): Promise<Refusal | undefined> {
  const said = classify && (await ask(classify, response));
  if (said === 'final') return response.status === 429 ? { text: '', isPermanent: true } : undefined;
  if (said === undefined && !mayBeRefusal(response)) return undefined;

  // With a time in the headers, only a provider's JSON can have more to say.
  const isWorthReading = info.retryAfterMs === undefined || isJson(response);
  const text = (isWorthReading && (await peekText(response, MAX_REFUSAL_BYTES))) || '';
  if (said === 'refusal') return { text, isPermanent: false };
  if (!isRefusal(response.status, info, text)) return undefined;
  return { text, isPermanent: PROVIDERS.some(({ permanent }) => permanent?.test(text)) };
}

async function ask(classify: Classify, response: Response): Promise<Classification> {
  let copy: Response | undefined;
  let said: unknown;
  try {
    copy = cloneOf(response);
    said = await classify(copy);
  } catch {
    // Such as `json()` on a proxy's error page. The request may have taken effect, so its response must not be lost.
  }
  discard(copy);
  if (!said) return undefined;
  if (said === 'refusal' || said === 'final') return said;
  throw new TypeError(`createFetch: classify must return 'refusal', 'final' or undefined, got ${show(said)}`);
}

function isRefusal(status: number, { retryAfterMs, quotas }: RateLimitInfo, text: string): boolean {
  if (status !== 403) return status === 429 || isJsonRpcRefusal(text);
  if (retryAfterMs !== undefined || quotas.some(isSpent)) return true;
  return SAYS_RATE_LIMITED.test(text) || PROVIDERS.some(({ pause }) => pause?.body.test(text));
}

/** A batch is never taken for a refusal: some of its messages may have run. */
function isJsonRpcRefusal(text: string): boolean {
  try {
    const body: unknown = JSON.parse(text);
    if (!isRecord(body) || body.jsonrpc !== '2.0' || !isRecord(body.error)) return false;
    return body.error.code === 429 || body.error.code === -32003 || /rate.?limit/i.test(String(body.error.message));
  } catch {
    return false;
  }
}

/** After a redirect, it was another request that was refused, and the first may have taken effect. */
export function mayHaveTakenEffect({ method }: Call, refusal: Response): boolean {
  return refusal.redirected && method !== 'GET' && method !== 'HEAD';
}

/**
 * Sluicegate's middleware sends `x-should-retry: false` with a long wait, only so that SDKs do not sleep through their
 * timeouts. Its body and its other headers are the application's choice, so only the length of the wait identifies it.
 */
export function forbidsRetry({ headers }: Response, { retryAfterMs = 0 }: RateLimitInfo): boolean {
  const isLongWait = retryAfterMs > LONGEST_SDK_WAIT_MS;
  return RETRY_HEADERS.some((name) => headers.get(name) === 'false' && !(isLongWait && name === 'x-should-retry'));
}

/** The same refusal, which tells an SDK that it has been retried enough. */
export function withoutRetry(refusal: Response): Response {
  const headers = new Headers(refusal.headers);
  headers.set('x-should-retry', 'false');
  for (const name of RETRY_HEADERS) if (headers.has(name)) headers.set(name, 'false');
  return remake(refusal, unreadBodyOf(refusal), headers);
}
