import { isThenable } from '@sluicegate/core/internal';

export type Awaitable<T> = T | Promise<T>;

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
