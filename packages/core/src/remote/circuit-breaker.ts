/** How long calls fail at once after a store has stayed silent. */
const REST_MS = 500;
/** With this many sends stuck in a driver, no more are added until it answers or fails one. */
const MAX_UNANSWERED = 1000;

/** Fails calls at once while a store is down. Now and then it lets a real call through, as a probe. */
export class CircuitBreaker {
  readonly #timeoutMs: number;
  /** `undefined` while the store is up. */
  #shutUntil: number | undefined;
  /** The one group that met silence, if only one has: a cluster slot that is being moved is not an outage of its node. */
  #onlyGroup: string | undefined;
  #probeUntil = 0;
  #unanswered = 0;

  constructor(timeoutMs: number) {
    this.#timeoutMs = timeoutMs;
  }

  admits(group: string): boolean {
    if (this.#shutUntil === undefined || (this.#onlyGroup ?? group) !== group) return true;
    const now = performance.now();
    if (now >= this.#shutUntil && this.#unanswered < MAX_UNANSWERED) {
      this.#shutUntil = now + this.#timeoutMs + REST_MS;
      // Calls that come with the probe may wait with it, or a burst after a quiet spell would fail for nothing.
      this.#probeUntil = now + this.#timeoutMs / 10;
    }
    return now < this.#probeUntil;
  }

  /** A send timed out. `silent` says that nothing else was heard meanwhile. */
  timedOut(group: string, silent: boolean): void {
    this.#unanswered++;
    if (!silent) return;
    this.#onlyGroup = this.#shutUntil === undefined || this.#onlyGroup === group ? group : undefined;
    this.#shutUntil = performance.now() + REST_MS;
  }

  /** The store answered, however late. */
  answered(): void {
    this.#shutUntil = undefined;
    this.#unanswered = 0;
  }

  /** The driver let go of a send that had timed out. */
  released(): void {
    this.#unanswered = Math.max(this.#unanswered - 1, 0);
  }
}
