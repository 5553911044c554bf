import { CALLS_SHARE_WORK } from './runtime.js';

/** A body up to this long ends without being read, so that a caller who looks only at the status holds nothing. */
const READ_AHEAD_BYTES = 65_536;

/**
 * `fetch` closes the connection of a body that is collected unread, but not once it has been read ahead, so that is done
 * here. Old runtimes lack the registry.
 */
const dropped =
  typeof FinalizationRegistry === 'undefined'
    ? undefined
    : new FinalizationRegistry<{ cancel(): Promise<void> }>((source) => source.cancel().catch(() => {}));

/**
 * A stream with the same content. `onEnd` is called when the body has ended, failed or been cancelled, and must not fail.
 * On workerd, where a request's work dies with its response, the stream ends only once `onEnd`'s promise has settled.
 *
 * A body that is dropped unread never ends, so `setIdle` is told whenever a reader starts or stops waiting for a chunk.
 */
export function watchBody(
  body: ReadableStream<Uint8Array>,
  onEnd: () => unknown,
  setIdle?: (isIdle: boolean) => void,
): ReadableStream<Uint8Array> {
  const source = body.getReader();
  const ended = source.closed.then(onEnd, onEnd);
  const lastWork = CALLS_SHARE_WORK ? undefined : ended;
  const readAhead = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        try {
          const { done, value } = await source.read();
          if (!done) return controller.enqueue(value);
        } catch (error) {
          await lastWork;
          throw error;
        }
        await lastWork;
        controller.close();
      },
      cancel: (reason) => source.cancel(reason).finally(() => lastWork),
    },
    { highWaterMark: READ_AHEAD_BYTES, size: (chunk) => chunk.length || 1 },
  );
  dropped?.register(readAhead, source);
  return setIdle === undefined ? readAhead : watchReads(readAhead.getReader(), setIdle);
}

function watchReads(
  source: ReadableStreamDefaultReader<Uint8Array>,
  setIdle: (isIdle: boolean) => void,
): ReadableStream<Uint8Array> {
  setIdle(true);
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        setIdle(false);
        const { done, value } = await source.read();
        setIdle(true);
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: (reason) => source.cancel(reason),
    },
    // With no queue of its own, the stream pulls only for a reader that is waiting.
    { highWaterMark: 0 },
  );
}
