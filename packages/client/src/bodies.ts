// Copies, reads and replaces bodies without taking them from the caller.
import { type RenewedSlots, watchBody } from '@sluicegate/core/internal';

type Body = ReadableStream<Uint8Array>;
type Controller = ReadableStreamDefaultController<Uint8Array>;

const HIGHEST_STATUS = 599;

/** Ample for a body that has arrived. A response whose body is still streaming is delayed no longer than this. */
export const MAX_PEEK_MS = 1000;

/** Node 20 cancels the body of a request or a response once a clone of it is collected, so clones live as long as it. */
const clones = new WeakMap<object, object[]>();

export function cloneOf<Message extends Request | Response>(original: Message): Message {
  const clone = original.clone() as Message;
  clones.set(original, [...(clones.get(original) ?? []), clone]);
  return clone;
}

/** Frees a body that nobody will read. Not awaited: cancelling a clone settles only when the original ends. */
export function discard(message: Response | undefined): void {
  message?.body?.cancel().catch(() => {});
}

/** The body as text, leaving it unread. `undefined` if it is too long, too slow or broken. */
export async function peekText(message: Request | Response, maxBytes: number): Promise<string | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  const stop = (): void => {
    reader?.cancel().catch(() => {});
    reader = undefined;
  };
  try {
    reader = message.body === null ? undefined : cloneOf(message).body?.getReader();
    timer = setTimeout(stop, MAX_PEEK_MS);
    const decoder = new TextDecoder();
    let text = '';
    for (let bytes = 0; reader !== undefined && bytes <= maxBytes; ) {
      const { done, value } = await reader.read();
      if (done) return reader && text + decoder.decode();
      bytes += value.length;
      text += decoder.decode(value, { stream: true });
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
    stop();
  }
}

/** The body, unless something has read it: a wrapper around `fetch`, or an earlier attempt that a mock gave it to. */
export const unreadBodyOf = ({ body, bodyUsed }: Response): Body | null =>
  !body || bodyUsed || body.locked ? null : body;

/**
 * The same response, whose body is safe to clone. `onEnd` and `setIdle` are called as by {@link watchBody}.
 * Once a response from Node's `fetch` has been cloned, an abort empties its body or ends in an unhandled rejection.
 */
export function withOwnBody(
  response: Response,
  onEnd: () => void = () => {},
  setIdle?: RenewedSlots['setIdle'],
): Response {
  const body = unreadBodyOf(response);
  if (body !== null) return remake(response, watchBody(body, onEnd, setIdle));
  onEnd();
  return response;
}

/** The same response with another body. */
export function remake(original: Response, body: Body | null, headers: Headers = original.headers): Response {
  const { status } = original;
  // A server may send a status that the constructor refuses.
  return resemble(new Response(body, status > HIGHEST_STATUS ? { headers } : { headers, status }), original);
}

/** Gives a copy, and its clones, what only `fetch` can set. It keeps the original alive, or its body would be cancelled. */
function resemble(copy: Response, original: Response): Response {
  for (const name of ['url', 'redirected', 'type', 'status', 'statusText', 'ok'] as const) {
    Object.defineProperty(copy, name, { value: original[name] });
  }
  return Object.defineProperty(copy, 'clone', { value: () => resemble(Response.prototype.clone.call(copy), original) });
}

/** A body and a copy of it. */
export interface SplitBody {
  readonly main: Body;
  readonly copy: Body;
  /** Whether the copy was cut short, because `main` was cancelled or the source failed. */
  isCut(): boolean;
  /** Keeps no more chunks for the copy, even if a reader still has it locked. */
  endCopy(): void;
}

/**
 * Like `tee()`, but cancelling `main` cancels the source. With `tee()`, a server would go on with a stream that its
 * caller has left. `main` ends only once the result of `beforeEnd` has settled.
 */
export function splitBody(body: Body, beforeEnd: () => unknown): SplitBody {
  const source = body.getReader();
  /** The controllers of the streams that still take chunks. */
  const open: { main?: Controller; copy?: Controller } = {};
  let pendingRead: Promise<void> | undefined;
  let isCut = false;

  function branch(name: keyof typeof open): Body {
    const feed: UnderlyingDefaultSource<Uint8Array> = {
      start: (controller) => (open[name] = controller),
      pull: () => (pendingRead ??= read()),
      cancel(reason) {
        open[name] = undefined;
        if (name === 'copy') return;
        cutCopy(new DOMException('The response was cancelled', 'AbortError'));
        return source.cancel(reason);
      },
    };
    // With no queue of its own, a stream pulls only for a reader that is waiting.
    return new ReadableStream(feed, { highWaterMark: 0 });
  }

  function endCopy(): void {
    open.copy?.close();
    open.copy = undefined;
  }

  /** With an error, so that the copy's reader does not take a part for the whole. */
  function cutCopy(error: unknown): void {
    isCut ||= open.copy !== undefined;
    open.copy?.error(error);
    open.copy = undefined;
  }

  async function read(): Promise<void> {
    try {
      const { done, value } = await source.read();
      if (done) {
        endCopy();
        await beforeEnd();
        open.main?.close();
        return;
      }
      pendingRead = undefined;
      // A reader may change or transfer its chunk.
      open.copy?.enqueue(new Uint8Array(value));
      open.main?.enqueue(value);
    } catch (error) {
      cutCopy(error);
      open.main?.error(error);
    }
  }

  return { main: branch('main'), copy: branch('copy'), isCut: () => isCut, endCopy };
}
