/** What `scope` and `subject` see of a call. */
export interface CallInfo {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
}

/** A call's arguments, as they were when it was made. */
export interface Call extends CallInfo {
  readonly signal: AbortSignal | undefined;
  /** False for a stream, which can be read only once. */
  readonly replayable: boolean;
  /** The arguments for one attempt. */
  attempt(): [input: string | Request, init: RequestInit];
}

/** `fetch` reads its arguments at once, so a caller may change them while this one is still waiting. */
function copyOf(body: RequestInit['body']): RequestInit['body'] {
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  if (body instanceof ArrayBuffer) return body.slice(0);
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  if (!(body instanceof FormData)) return body;
  const form = new FormData();
  for (const [name, value] of body) form.append(name, value);
  return form;
}

export function captureCall(input: string | URL | Request, given: RequestInit = {}): Call {
  const request = input instanceof Request ? input : undefined;
  // A Request resolves a relative URL as fetch would.
  const url = new URL((request ?? new Request(input)).url);
  const headers = new Headers(given?.headers ?? request?.headers);
  const signal = given?.signal === undefined ? request?.signal : given.signal;
  const body = copyOf(given?.body);
  const init = { ...given, headers, ...(body === undefined ? {} : { body }), ...(signal ? { signal } : {}) };
  const isStream =
    body instanceof ReadableStream || (typeof body === 'object' && body !== null && Symbol.asyncIterator in body);
  // Node 20 spoils a request's body once a clone of it is collected.
  const clones: Request[] = [];
  const cloneOf = (original: Request): Request => clones[clones.push(original.clone()) - 1];
  return {
    url,
    headers,
    method: (given?.method ?? request?.method ?? 'GET').toUpperCase(),
    signal: signal ?? undefined,
    replayable: !isStream,
    attempt: () => [request?.body ? cloneOf(request) : (request ?? String(url)), init],
  };
}

const CREDENTIAL_HEADER = /^authorization$|api-?key$|^(private|x-auth|x-access)-token$/;
const CREDENTIAL_PARAMETER = /^(key|api_?key|access_token)$/i;

/** Calls to one origin with one credential share a budget. */
export function defaultScope({ url, headers }: CallInfo): string {
  const credentials = [
    ...[...headers].filter(([name]) => CREDENTIAL_HEADER.test(name)),
    ...[...url.searchParams].filter(([name]) => CREDENTIAL_PARAMETER.test(name)),
  ];
  return JSON.stringify([url.origin, credentials.length > 0 ? credentials : headers.get('cookie')]);
}
