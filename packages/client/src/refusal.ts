import { isRecord } from '@sluicegate/core/internal';
import type { RateLimitInfo } from './parse.js';

/** A JSON-RPC refusal is small and sent whole. Anything larger or slower is a real response, and is not held up. */
const MAX_REFUSAL_BYTES = 16_384;
const MAX_REFUSAL_MS = 1000;

/** Whether the server turned the request away for its rate. */
export async function isRefusal(response: Response, { retryAfterMs, quotas }: RateLimitInfo): Promise<boolean> {
  if (response.status === 429) return true;
  // GitHub refuses with 403 too.
  if (response.status === 403) return retryAfterMs !== undefined || quotas.some(({ remaining }) => remaining === 0);
  const isJson = /^application\/json\b/i.test(response.headers.get('content-type') ?? '');
  if (response.status !== 200 || !isJson || !response.headers.has('retry-after')) return false;

  // A batch is never taken for a refusal: some of its messages may have run.
  const body = await peekJson(response);
  if (!isRecord(body) || body.jsonrpc !== '2.0' || !isRecord(body.error)) return false;
  return body.error.code === 429 || body.error.code === -32003 || /rate.?limit/i.test(String(body.error.message));
}

async function peekJson(response: Response): Promise<unknown> {
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  if (reader === undefined) return undefined;
  // Cancelling a clone settles only when the original is done with, so it is not awaited.
  const stop = (): void => void reader.cancel().catch(() => {});
  const timer = setTimeout(stop, MAX_REFUSAL_MS);
  try {
    let text = '';
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      if (text.length > MAX_REFUSAL_BYTES) return undefined;
    }
    return JSON.parse(text);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    stop();
  }
}

/** The wait that a refusal's reset headers imply: that of the quotas that ran out, or else the shortest. */
export function resetWait({ quotas }: RateLimitInfo): number | undefined {
  const spent = quotas.flatMap(({ remaining, resetAfterMs }) => (remaining ? [] : (resetAfterMs ?? [])));
  const all = quotas.flatMap(({ resetAfterMs }) => resetAfterMs ?? []);
  if (all.length === 0) return undefined;
  return spent.length > 0 ? Math.max(...spent) : Math.min(...all);
}
