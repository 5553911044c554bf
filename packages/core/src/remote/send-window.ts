import type { BatchEngine, Route } from '../model/batch.js';

/** An answer is prompt if it took at most 1.5 times the best recent time, plus this. */
const SLACK_MS = 20;
const MAX_SCALE = 128;
/** The best time is forgotten after one or two of these, since a server can move further away. */
const MEMORY_MS = 10_000;

/**
 * How much a queue may have in flight. It widens while calls are left waiting and answers stay prompt, since the delay is
 * then the network's. It narrows when answers slow down, since calls are then queueing on the server, which is not fair.
 */
export class SendWindow {
  /** Set when a call was left waiting for lack of room. */
  wasFull = false;
  readonly #engine: BatchEngine;
  readonly #slackMs: number;
  #scale = 1;
  #bestMs = Infinity;
  #bestBeforeMs = Infinity;
  #forgetAt = 0;

  constructor(engine: BatchEngine, timeoutMs: number) {
    this.#engine = engine;
    this.#slackMs = Math.min(SLACK_MS, timeoutMs / 10);
  }

  get concurrency(): number {
    const { concurrency, grows } = this.#engine;
    return grows === 'concurrency' ? Math.floor(concurrency * this.#scale) : concurrency;
  }

  get countsAtOnce(): number {
    return this.#engine.countsAtOnce ?? Infinity;
  }

  batchSize(route: Route): number {
    const size = route.batchSize ?? this.#engine.batchSize;
    return this.#engine.grows === 'batchSize' ? Math.floor(size * this.#scale) : size;
  }

  /** Records how long a batch took. The answers to all `inFlight` batches together about double the window, or halve it. */
  answered(tookMs: number, now: number, inFlight: number): void {
    if (now >= this.#forgetAt) {
      this.#bestBeforeMs = this.#bestMs;
      this.#bestMs = Infinity;
      this.#forgetAt = now + MEMORY_MS;
    }
    this.#bestMs = Math.min(this.#bestMs, tookMs);
    const prompt = tookMs <= 1.5 * Math.min(this.#bestMs, this.#bestBeforeMs) + this.#slackMs;
    if (!prompt) this.#scale = Math.max(this.#scale / (1 + 1 / inFlight), 1);
    else if (this.wasFull) this.#scale = Math.min(this.#scale * (1 + 1 / inFlight), MAX_SCALE);
  }

  reset(): void {
    this.#scale = 1;
  }
}
