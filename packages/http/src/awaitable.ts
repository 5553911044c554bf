export type Awaitable<T> = T | Promise<T>;

/** Whether `await` would wait for the value. Query builders and other libraries' promises are not `Promise`s. */
export function isThenable(value: unknown): value is PromiseLike<unknown> {
  // Most subjects are strings, on which the search for `then` is slow.
  return typeof value !== 'string' && typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/**
 * Calls `next` with the value: at once, or when it arrives if it is a thenable.
 * `context` is passed along so that a caller needs no closure for a value that is there already.
 */
export function andThen<Value, Context, Result>(
  value: Awaitable<Value>,
  next: (value: Value, context: Context) => Awaitable<Result>,
  context: Context,
): Awaitable<Result> {
  if (!isThenable(value)) return next(value, context);
  return Promise.resolve(value as PromiseLike<Value>).then((late) => next(late, context));
}
