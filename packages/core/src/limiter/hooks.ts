import { StoreError } from '../errors.js';
import { checkCallback, isThenable } from '../input/check.js';
import type { BucketOptions, Cost, Decision } from './types.js';

/** Calls a user's hook. Its failure, thrown or rejected, must not lose a decision that is charged already. */
export function callHook(hook: () => unknown, onFailure?: (error: Error) => void): void {
  const fail = (cause: unknown): void =>
    onFailure?.(cause instanceof Error ? cause : new Error(String(cause), { cause }));
  try {
    const result = hook();
    if (result !== undefined) Promise.resolve(result).catch(fail);
  } catch (error) {
    fail(error);
  }
}

/** Calls a limiter's `onError` and `onDecision`. */
export class Hooks {
  readonly #onError: BucketOptions<unknown>['onError'];
  readonly #onDecision: BucketOptions<unknown>['onDecision'];
  readonly #reported = new WeakSet<Error>();

  constructor({ name, onError, onDecision }: BucketOptions<unknown>) {
    checkCallback(`${name}: onError`, onError);
    checkCallback(`${name}: onDecision`, onDecision);
    this.#onError = onError;
    this.#onDecision = onDecision;
  }

  /** Calls that fail together share one error, and each reports it. */
  readonly report = (error: Error): void => {
    if (error instanceof StoreError) this.#reported.add(error);
    const onError = this.#onError;
    callHook(() => onError?.(error));
  };

  /** Like `report`, but skips an error of this limiter's store, which was reported when the store failed. */
  readonly reportOnce = (error: Error): void => {
    if (!this.#reported.has(error)) this.report(error);
  };

  /** Makes a decision, and gives it to `onDecision` with the time that it took. */
  observe<Result extends Decision | Promise<Decision>>(
    subject: unknown,
    cost: Cost,
    decide: (subject: unknown, cost: Cost) => Result,
  ): Result {
    const onDecision = this.#onDecision;
    if (onDecision === undefined) return decide(subject, cost);
    const startedAt = performance.now();
    const announce = (decision: Decision): Decision => {
      callHook(() => onDecision(decision, subject, { cost, durationMs: performance.now() - startedAt }), this.report);
      return decision;
    };
    const result: Decision | Promise<Decision> = decide(subject, cost);
    return (
      isThenable(result) ? Promise.resolve(result as Promise<Decision>).then(announce) : announce(result)
    ) as Result;
  }
}
