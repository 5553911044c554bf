import { cloneOf, peekText } from './bodies.js';

/** What `scope`, `priority`, `subject` and `cost` see of a call. */
export interface CallInfo {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  /** The body when it is text: a string, `URLSearchParams`, or that of a `Request` whose content type says so. */
  readonly body?: string | undefined;
}

const TEXT_TYPE = /^text\/|^application\/([\w.-]+\+)?(json|x-ndjson|xml|graphql|x-www-form-urlencoded)\b/i;
const MAX_TEXT_BYTES = 2 ** 26;

/** `fetch` reads its arguments at once, so a caller may change them while its call is still waiting. */
function copyOf(body: BodyInit): BodyInit {
  if (typeof body === 'string') return body;
  if (body instanceof URLSearchParams) return new URLSearchParams(body);
  if (body instanceof ArrayBuffer) return body.slice(0);
  if (ArrayBuffer.isView(body)) return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  if (!(body instanceof FormData)) return body;
  const form = new FormData();
  for (const [name, value] of body) form.append(name, value);
  return form;
}

/** A spread would miss inherited fields, and so all those of a `Request` that is given as the options. */
function fieldsOf(init: RequestInit | undefined): RequestInit {
  const fields: Record<string, unknown> = {};
  for (const name in init) fields[name] = init[name as keyof RequestInit];
  return fields;
}

function urlOf(input: string | URL): URL {
  try {
    return new URL(input);
  } catch {
    // A Request resolves a relative URL, or fails, as fetch would. It is too slow to make for every call.
    return new URL(new Request(input).url);
  }
}

/** A call's arguments, as they were when it was made. */
export class Call implements CallInfo {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  body: string | undefined;
  readonly signal: AbortSignal | undefined;
  readonly #request: Request | undefined;
  /** The same request, if its body is the one to send. */
  readonly #requestWithBody: Request | undefined;
  readonly #init: RequestInit;

  constructor(input: string | URL | Request, given: RequestInit | undefined) {
    const request = typeof input !== 'string' && input instanceof Request ? input : undefined;
    const init = fieldsOf(given);
    this.url = urlOf(request?.url ?? (input as string | URL));
    this.method = (init.method ?? request?.method ?? 'GET').toUpperCase();
    this.headers = new Headers(init.headers ?? request?.headers);
    this.signal = (init.signal === undefined ? request?.signal : init.signal) ?? undefined;
    init.headers = this.headers;
    if (this.signal) init.signal = this.signal;
    if (init.body) init.body = copyOf(init.body);
    if (typeof init.body === 'string' || init.body instanceof URLSearchParams) this.body = String(init.body);
    // Any options at all reset a Request's referrer, and the headers above are options.
    if (request !== undefined && given === undefined) {
      init.referrer = request.referrer;
      init.referrerPolicy = request.referrerPolicy;
    }
    this.#request = request;
    this.#requestWithBody = request?.body && (init.body ?? null) === null ? request : undefined;
    if (this.#requestWithBody?.bodyUsed) throw new TypeError("createFetch: the Request's body has already been read");
    this.#init = init;
  }

  /** False for a stream, which can be read only once. */
  get isReplayable(): boolean {
    const { body } = this.#init;
    return !(
      body instanceof ReadableStream ||
      (typeof body === 'object' && body !== null && Symbol.asyncIterator in body)
    );
  }

  /** Fills in `body` from a `Request`, which is how ky and axios send text. No promise if there is none to read. */
  readText(): Promise<void> | undefined {
    const request = this.#requestWithBody;
    if (request === undefined || !TEXT_TYPE.test(this.headers.get('content-type') ?? '')) return undefined;
    return peekText(request, MAX_TEXT_BYTES).then((text) => {
      this.body = text;
    });
  }

  /** Makes one attempt. */
  sendWith(send: typeof fetch): Promise<Response> {
    const request = this.#requestWithBody ? cloneOf(this.#requestWithBody) : this.#request;
    return send(request ?? this.url.href, this.#init);
  }
}
