import { StoreError, type StoreErrorCode } from '../errors.js';
import { show } from '../input/check.js';
import type { BatchEngine, CauseOfSilence, Mistimed, Reply, Route } from '../model/batch.js';
import { Backlog } from './backlog.js';
import { BatchBuilder } from './batch-builder.js';
import { CircuitBreaker } from './circuit-breaker.js';
import type { Deadlines } from './deadlines.js';
import { type Call, type CallRun, PendingBatch } from './pending-batch.js';
import { deliver } from './replay.js';
import { SendWindow } from './send-window.js';
import type { SilenceTimer } from './silence-timer.js';

/** A store that answers more slowly than calls arrive must not fill the heap. */
const MAX_QUEUED_CALLS = 250_000;
/** Extra room for keys with few queued calls, so that a flood from one key does not fail the others. */
const RESERVED_CALLS = 10_000;
/** One try to learn a skewed server's time, one to run, and a few for windows that end or loops that pause meanwhile. */
const MAX_TRIES = 6;

/** With fewer calls, a second batch costs more than its overlap saves. */
const FEWEST_TO_SPLIT = 6;

const NOW = Promise.resolve();

/** What a store's queues have in common. */
export interface QueueContext {
  readonly engine: BatchEngine;
  readonly timer: SilenceTimer;
  /** Routes a call anew, after the store was busy. */
  resubmit(call: Call): void;
}

const timedOut = (message: string, code: StoreErrorCode = 'timeout'): StoreError =>
  new StoreError(new DOMException(message, 'TimeoutError'), code);

/** Merges calls into batches, keeps some in flight, and fails calls that time out. */
export class BatchQueue {
  readonly #name: string;
  readonly #context: QueueContext;
  readonly #deadlines: Deadlines;
  readonly #breaker: CircuitBreaker;
  readonly #window: SendWindow;
  /** The calls made since the last flush. Those that it cannot send join the backlog. */
  #arrivals: Call[] = [];
  readonly #backlog = new Backlog();
  /** Not a `Set`: its outgrown tables keep answered batches from being collected, which cost a sixth of all time. */
  readonly #sent: PendingBatch[] = [];
  #tick = 0;
  #tickSize = 0;
  #flushPending = false;
  #lastSize = 0;
  #answeredAt = -Infinity;
  /** `performance.now()` when the present outage began, and the cause that the engine gave. */
  #silentSince: number | undefined;
  #causeOfSilence: CauseOfSilence | undefined;

  constructor(name: string, context: QueueContext, deadlines: Deadlines) {
    this.#name = name;
    this.#context = context;
    this.#deadlines = deadlines;
    this.#breaker = new CircuitBreaker(context.timer.timeoutMs);
    this.#window = new SendWindow(context.engine, context.timer.timeoutMs);
  }

  add(call: Call): void {
    if (!this.#breaker.admits(call.route.group)) call.reject(this.#silence(this.#causeOfSilence));
    else if (this.#arrivals.length + this.#backlog.size >= MAX_QUEUED_CALLS && !this.#hasReserveFor(call)) {
      call.reject(new StoreError(new Error(`${MAX_QUEUED_CALLS} calls are waiting for it already`), 'overloaded'));
    } else {
      if (this.#tickSize++ === 0) {
        this.#tick++;
        void NOW.then(this.#endTick);
      }
      call.tick = this.#tickSize <= this.#context.engine.batchSize ? this.#tick : 0;
      this.#arrivals.push(call);
    }
  }

  #hasReserveFor(call: Call): boolean {
    for (const arrival of this.#takeArrivals(this.#context.timer.start())) this.#backlog.add(arrival);
    return this.#backlog.size < MAX_QUEUED_CALLS + RESERVED_CALLS && this.#backlog.hasSmallShare(call);
  }

  #takeArrivals(now: number): Call[] {
    const arrivals = this.#arrivals;
    this.#arrivals = [];
    for (const call of arrivals) call.since = now;
    return arrivals;
  }

  readonly #endTick = (): void => {
    this.#tickSize = 0;
    // Send at once if the last batch had one call, or if a batch is full. Otherwise wait for more calls to merge.
    const alone = this.#lastSize === 1 && this.#sent.length === 0;
    if (alone || !this.#context.engine.defer || this.#arrivals.length >= this.#context.engine.batchSize) this.#flush();
    else this.#scheduleFlush();
  };

  #scheduleFlush(): void {
    if (this.#flushPending) return;
    this.#flushPending = true;
    const { engine } = this.#context;
    if (engine.defer) engine.defer(this.#deferredFlush);
    else void NOW.then(this.#deferredFlush);
  }

  readonly #deferredFlush = (): void => {
    this.#flushPending = false;
    this.#flush();
  };

  readonly #newBatch = (route: Route): PendingBatch => new PendingBatch(route, this.#context.timer, this.#deadlines);

  #flush(): void {
    const backlog = this.#backlog;
    if (this.#arrivals.length === 0 && backlog.size === 0) return;
    const now = this.#context.timer.start();
    const arrivals = this.#takeArrivals(now);
    const builder = new BatchBuilder(this.#window, this.#sent, this.#newBatch);
    if (this.#shouldSplit(arrivals.length)) builder.mostRuns = Math.ceil(arrivals.length / 2);
    this.#window.wasFull = false;
    // Only calls that cannot go at once join the backlog.
    for (const call of arrivals) if (backlog.size > 0 || builder.offer(call, false) !== 'taken') backlog.add(call);
    if (backlog.size > 0) backlog.drainInto(builder);
    if (builder.batches.length > 0) this.#lastSize = 0;
    for (const batch of builder.batches) {
      this.#lastSize += batch.callCount;
      // Time in the backlog counts towards the timeout only since the store's last answer.
      batch.since = Math.max(batch.since, this.#answeredAt);
      this.#sent.push(batch);
      void this.#send(batch, now);
    }
  }

  /**
   * If all callers of the last batch are back, this process and the server would take turns to work. Two half batches let
   * them work at the same time, but only on a server that takes batches in order over one connection.
   */
  #shouldSplit(callers: number): boolean {
    const isPipelined = this.#context.engine.grows === 'concurrency';
    return callers >= FEWEST_TO_SPLIT && callers === this.#lastSize && this.#sent.length === 0 && isPipelined;
  }

  async #send(batch: PendingBatch, now: number): Promise<void> {
    const { engine, timer } = this.#context;
    try {
      let reply: Reply | Mistimed | 'busy';
      for (let tries = 1, sentAt = now; ; tries++, sentAt = this.#answeredAt) {
        reply = await engine.run(batch);
        const readAt = performance.now();
        this.#answeredAt = timer.now(readAt);
        this.#silentSince = undefined;
        this.#breaker.answered();
        if (reply !== 'busy' && !(Number.isSafeInteger(reply?.now) && reply.now >= 0)) {
          throw new Error(`the reply must hold the time as whole epoch milliseconds, got ${show(reply?.now)}`);
        }
        if (reply !== 'busy' && batch.timedAt !== undefined) this.#deadlines.learn(reply.now, batch.timedAt, readAt);
        if (batch.abandoned) return;
        if (reply === 'busy') break;
        this.#window.answered(this.#answeredAt - sentAt, this.#answeredAt, this.#sent.length);
        if (reply.states !== undefined) break;
        if (tries === MAX_TRIES)
          throw new Error(`the server's time had passed the deadline on ${tries} tries in a row`);
        batch.renew();
      }
      for (const run of reply === 'busy' ? batch.runs : deliver(batch, reply as Reply)) this.#retry(run, batch.since);
    } catch (error) {
      if (batch.abandoned) this.#breaker.released();
      else batch.abandon(error instanceof StoreError ? new StoreError(error.cause, error.code) : new StoreError(error));
    }
    this.#finish(batch);
  }

  #finish(batch: PendingBatch): void {
    const place = this.#sent.indexOf(batch);
    if (place >= 0) this.#sent.splice(place, 1);
    if (this.#backlog.size > 0) this.#scheduleFlush();
  }

  #retry({ calls }: CallRun, sentAt: number): void {
    const { timer, resubmit } = this.#context;
    for (const call of calls) {
      call.busySince ??= sentAt;
      if (this.#answeredAt - call.busySince < timer.timeoutMs) resubmit(call);
      else call.reject(timedOut(`a count stayed locked for ${timer.timeoutMs} ms`));
    }
  }

  /** Fails what has waited too long. Returns the time of the next timeout. */
  expire(now: number): number {
    const { timeoutMs } = this.#context.timer;
    let due = Infinity;
    let silent = false;
    for (const batch of [...this.#sent]) {
      if (batch.since + timeoutMs > now) {
        due = Math.min(due, batch.since + timeoutMs);
        continue;
      }
      if (!silent && this.#answeredAt <= batch.since) {
        silent = true;
        this.#noteSilence();
      }
      this.#breaker.timedOut(batch.route.group, silent);
      this.#window.reset();
      batch.abandon(this.#silence(silent ? this.#causeOfSilence : this.#context.engine.onSilence?.(this.#name, 0)));
      this.#finish(batch);
    }
    let error: StoreError | undefined;
    for (let call = this.#backlog.oldest; call !== undefined; call = this.#backlog.oldest) {
      const deadline = Math.max(call.since, this.#answeredAt) + timeoutMs;
      if (!silent && deadline > now) return Math.min(due, deadline);
      this.#backlog.removeOldest();
      if (!silent && error === undefined) this.#noteSilence();
      error ??= this.#silence(this.#causeOfSilence);
      call.reject(error);
    }
    return due;
  }

  #noteSilence(): void {
    const { engine, timer } = this.#context;
    this.#silentSince ??= performance.now() - timer.timeoutMs;
    this.#causeOfSilence = engine.onSilence?.(this.#name, performance.now() - this.#silentSince);
  }

  #silence(cause: CauseOfSilence | undefined): StoreError {
    const message = `no answer within ${this.#context.timer.timeoutMs} ms`;
    if (typeof cause === 'object') return timedOut(`${message}: ${cause.overloaded}`, 'overloaded');
    return timedOut(cause === undefined ? message : `${message}: ${cause}`);
  }
}
