/** A body up to this long ends without being read, so that a caller who looks only at the status holds nothing. */
const READ_AHEAD_BYTES = 65_536;

/** Cancels the source of a body that was dropped unread, which would otherwise never end. Old runtimes lack it. */
const dropped =
  typeof FinalizationRegistry === 'undefined'
    ? undefined
    : new FinalizationRegistry<{ cancel(): Promise<void> }>((source) => source.cancel().catch(() => {}));

/** A stream with the same content. `onEnd` is called when the body has ended, failed or been cancelled. */
export function watchBody(body: ReadableStream<Uint8Array>, onEnd: () => void): ReadableStream<Uint8Array> {
  const source = body.getReader();
  source.closed.then(onEnd, onEnd);
  const watched = new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const { done, value } = await source.read();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      cancel: (reason) => source.cancel(reason),
    },
    { highWaterMark: READ_AHEAD_BYTES, size: (chunk) => chunk.length || 1 },
  );
  dropped?.register(watched, source);
  return watched;
}
