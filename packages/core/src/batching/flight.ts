import type { Batch, Operation, Outcome, Route } from '../store.js';
import type { Watchdog } from './watchdog.js';

/** A caller's promise, waiting for a store. */
export interface Call {
  readonly operation: Operation;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: Error) => void;
  /** When the store first said that it was busy. */
  busySince: number | undefined;
}

/** A batch, from its first call to its answer. */
export class Flight implements Batch {
  readonly route: Route;
  readonly calls: Call[] = [];
  readonly operations: Operation[] = [];
  /** When its silence began, in the watchdog's time. `Infinity` until there has been a chance to send it. */
  since: number = Infinity;
  abandoned = false;
  readonly #watchdog: Watchdog;
  readonly #timeoutMs: number;
  #controller: AbortController | undefined;

  constructor(route: Route, watchdog: Watchdog, timeoutMs: number) {
    this.route = route;
    this.#watchdog = watchdog;
    this.#timeoutMs = timeoutMs;
  }

  /** Made on demand: it costs more than the rest of a small batch. */
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.abandoned) this.#controller.abort();
    return this.#controller.signal;
  }

  timeLeft(): number {
    return this.abandoned ? 0 : Math.max(this.since + this.#timeoutMs - this.#watchdog.now(), 0);
  }

  renew(): void {
    this.since = this.#watchdog.now();
  }

  /** Fails every call. */
  abandon(error: Error): void {
    this.abandoned = true;
    this.#controller?.abort();
    for (const call of this.calls) call.reject(error);
  }
}
