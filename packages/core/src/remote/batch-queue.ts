import { StoreError, unknownFormat } from '../errors.js';
import type { BatchEngine, Mistimed, Reply, Route } from '../model/batch.js';
import { Breaker } from './breaker.js';
import type { Deadlines } from './deadlines.js';
import { type Call, type CallRun, PendingBatch } from './pending-batch.js';
import { Replay } from './replay.js';
import type { SilenceTimer } from './silence-timer.js';

/** A store that answers more slowly than calls arrive must not fill the heap. */
const MAX_QUEUED_CALLS = 250_000;
/** One try to learn the server's time, one to run, and a few for windows that end or loops that pause meanwhile. */
const MAX_TRIES = 6;

const NOW = Promise.resolve();

/** What a store's queues have in common. */
export interface QueueContext {
  readonly engine: BatchEngine;
  readonly timer: SilenceTimer;
  /** Routes a call anew, after the store was busy. */
  resubmit(call: Call): void;
}

const timedOut = (message: string): StoreError => new StoreError(new DOMException(message, 'TimeoutError'));

/** Merges calls into batches, keeps a few in flight, and fails those that silence outlasts. */
export class BatchQueue {
  readonly #context: QueueContext;
  readonly #deadlines: Deadlines;
  readonly #breaker: Breaker;
  readonly #queued = new Set<PendingBatch>();
  /** The queued batches that still have room, by group. */
  readonly #open = new Map<string, PendingBatch>();
  readonly #sent = new Set<PendingBatch>();
  /** Batches begun since the last flush. */
  #fresh: PendingBatch[] = [];
  #queuedCalls = 0;
  #heardAt = -Infinity;
  #flushPending = false;
  #lastSize = 0;

  constructor(context: QueueContext, deadlines: Deadlines) {
    this.#context = context;
    this.#deadlines = deadlines;
    this.#breaker = new Breaker(context.timer.timeoutMs);
  }

  get #idle(): boolean {
    return this.#queued.size === 0 && this.#sent.size === 0;
  }

  add(call: Call, route: Route): void {
    if (!this.#breaker.admits(route.group)) call.reject(this.#silence());
    else if (this.#queuedCalls >= MAX_QUEUED_CALLS) {
      call.reject(new StoreError(new Error(`${MAX_QUEUED_CALLS} calls are waiting for it already`)));
    } else {
      const batch = this.#open.get(route.group) ?? this.#begin(route);
      batch.add(call);
      this.#queuedCalls++;
      if (batch.runs.length < (route.batchSize ?? this.#context.engine.batchSize)) return;
      // A full batch has nothing to wait for, and the store can work on it while the next one fills.
      this.#open.delete(route.group);
      void NOW.then(this.#flush);
    }
  }

  /** Fails what has waited too long. Returns when the next batch will have. */
  expire(now: number): number {
    const { timeoutMs } = this.#context.timer;
    let due = this.#idle ? Infinity : now + timeoutMs;
    let silent = false;
    for (const batch of this.#sent) {
      if (batch.since + timeoutMs > now) {
        due = Math.min(due, batch.since + timeoutMs);
        continue;
      }
      silent ||= this.#heardAt <= batch.since;
      this.#breaker.timedOut(batch.route.group, silent);
      batch.abandon(this.#silence());
      this.#finish(batch);
    }
    for (const batch of this.#queued) {
      const deadline = Math.max(batch.since, this.#heardAt) + timeoutMs;
      if (!silent && deadline > now) return Math.min(due, deadline);
      this.#dequeue(batch);
      batch.abandon(this.#silence());
    }
    return this.#idle ? Infinity : due;
  }

  #silence(): StoreError {
    return timedOut(`no answer within ${this.#context.timer.timeoutMs} ms`);
  }

  #begin(route: Route): PendingBatch {
    const batch = new PendingBatch(route, this.#context.timer, this.#deadlines);
    this.#queued.add(batch);
    this.#open.set(route.group, batch);
    this.#fresh.push(batch);
    this.#scheduleFlush();
    return batch;
  }

  #dequeue(batch: PendingBatch): void {
    this.#queued.delete(batch);
    this.#queuedCalls -= batch.callCount;
    if (this.#open.get(batch.route.group) === batch) this.#open.delete(batch.route.group);
  }

  #scheduleFlush(): void {
    if (this.#flushPending || this.#queued.size === 0) return;
    this.#flushPending = true;
    const { engine } = this.#context;
    // A caller who has been alone gains nothing by waiting for company.
    const alone = this.#lastSize === 1 && this.#sent.size === 0;
    if (engine.defer && !alone) engine.defer(this.#flush);
    else void NOW.then(this.#flush);
  }

  readonly #flush = (): void => {
    const { engine, timer } = this.#context;
    this.#flushPending = false;
    if (this.#queued.size === 0) return;
    timer.start();
    const now = timer.now();
    for (const batch of this.#fresh) batch.since = now;
    this.#fresh = [];
    for (const batch of this.#queued) {
      if (this.#sent.size >= engine.concurrency) return;
      if (engine.waitsFor) for (const ahead of this.#sent) if (engine.waitsFor(batch, ahead)) return;
      this.#dequeue(batch);
      // Silence that it sat through in the queue counts against it. Time in which the store answered does not.
      batch.since = Math.min(Math.max(batch.since, this.#heardAt), now);
      this.#sent.add(batch);
      this.#lastSize = batch.callCount;
      void this.#send(batch);
    }
  };

  async #send(batch: PendingBatch): Promise<void> {
    try {
      let reply: Reply | Mistimed | 'busy';
      do {
        if (++batch.tries > MAX_TRIES) {
          throw new Error(`the server's time had passed the deadline on ${MAX_TRIES} tries in a row`);
        }
        if (batch.tries > 1) batch.renew();
        reply = await this.#context.engine.run(batch);
        this.#heardAt = this.#context.timer.now();
        this.#breaker.answered();
        if (reply !== 'busy' && batch.timedAt !== undefined) this.#deadlines.learn(reply.now, batch.timedAt);
        if (batch.abandoned) return;
      } while (reply !== 'busy' && reply.states === undefined);
      if (reply === 'busy') for (const run of batch.runs) this.#retry(run, batch.since);
      else this.#deliver(batch, reply);
    } catch (error) {
      if (batch.abandoned) this.#breaker.released();
      else batch.abandon(new StoreError(error));
    }
    this.#finish(batch);
  }

  #finish(batch: PendingBatch): void {
    this.#sent.delete(batch);
    this.#scheduleFlush();
  }

  #deliver(batch: PendingBatch, reply: Reply): void {
    const replay = new Replay(batch, reply);
    const busy: CallRun[] = [];
    for (const run of batch.runs) {
      const obstacle = replay.begin(run);
      if (obstacle < 0) for (const call of run.calls) call.resolve(replay.answer(call.request));
      else if (replay.slots[obstacle] === 'busy') busy.push(run);
      else {
        const error = new StoreError(unknownFormat(batch.counts[obstacle].terms.series));
        for (const call of run.calls) call.reject(error);
      }
    }
    // Last, because a reply that turns out to be broken fails the calls that are left, and those must not be sent.
    for (const run of busy) this.#retry(run, batch.since);
  }

  #retry({ calls }: CallRun, sentAt: number): void {
    const { timer, resubmit } = this.#context;
    for (const call of calls) {
      call.busySince ??= sentAt;
      if (this.#heardAt - call.busySince < timer.timeoutMs) resubmit(call);
      else call.reject(timedOut(`a count stayed locked for ${timer.timeoutMs} ms`));
    }
  }
}
