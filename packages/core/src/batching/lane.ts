import { StoreError } from '../errors.js';
import type { BatchEngine, Result, Route } from '../store.js';
import { Breaker } from './breaker.js';
import { type Call, Flight } from './flight.js';
import type { Watchdog } from './watchdog.js';

/** A store that answers more slowly than calls arrive must not fill the heap. */
const MAX_QUEUED_CALLS = 250_000;

/** What a store's lanes have in common. */
export interface LaneContext {
  readonly engine: BatchEngine;
  readonly timeoutMs: number;
  readonly watchdog: Watchdog;
  /** Routes a call anew, after the store was busy. */
  resubmit(call: Call): void;
}

/** Merges calls into batches, keeps a few in flight, and fails those that silence outlasts. */
export class Lane {
  readonly #context: LaneContext;
  readonly #breaker: Breaker;
  readonly #queued = new Set<Flight>();
  /** The queued batches that still have room, by group. */
  readonly #open = new Map<string, Flight>();
  readonly #flying = new Set<Flight>();
  /** Batches begun since the last flush. */
  #fresh: Flight[] = [];
  #queuedCalls = 0;
  #heardAt = -Infinity;
  #flushPending = false;
  #lastSize = 0;

  constructor(context: LaneContext) {
    this.#context = context;
    this.#breaker = new Breaker(context.timeoutMs);
  }

  get #idle(): boolean {
    return this.#queued.size === 0 && this.#flying.size === 0;
  }

  add(call: Call, route: Route): void {
    if (!this.#breaker.admits(route.group)) call.reject(this.#silence());
    else if (this.#queuedCalls >= MAX_QUEUED_CALLS) {
      call.reject(new StoreError(new Error(`${MAX_QUEUED_CALLS} calls are waiting for it already`)));
    } else {
      const flight = this.#open.get(route.group) ?? this.#begin(route);
      flight.calls.push(call);
      this.#queuedCalls++;
      const size = flight.operations.push(call.operation);
      if (size < (route.batchSize ?? this.#context.engine.batchSize)) return;
      // A full batch has nothing to wait for, and the store can work on it while the next one fills.
      this.#open.delete(route.group);
      queueMicrotask(this.#flush);
    }
  }

  /** Fails what has waited too long. Returns when the next batch will have. */
  expire(now: number): number {
    const { timeoutMs } = this.#context;
    let due = this.#idle ? Infinity : now + timeoutMs;
    let silent = false;
    for (const flight of this.#flying) {
      if (flight.since + timeoutMs > now) {
        due = Math.min(due, flight.since + timeoutMs);
        continue;
      }
      silent ||= this.#heardAt <= flight.since;
      this.#flying.delete(flight);
      this.#breaker.timedOut(flight.route.group, silent);
      flight.abandon(this.#silence());
      this.#scheduleFlush();
    }
    for (const flight of this.#queued) {
      const deadline = Math.max(flight.since, this.#heardAt) + timeoutMs;
      if (!silent && deadline > now) return Math.min(due, deadline);
      this.#dequeue(flight);
      flight.abandon(this.#silence());
    }
    return this.#idle ? Infinity : due;
  }

  #silence(): StoreError {
    return new StoreError(new DOMException(`no answer within ${this.#context.timeoutMs} ms`, 'TimeoutError'));
  }

  #begin(route: Route): Flight {
    const flight = new Flight(route, this.#context.watchdog, this.#context.timeoutMs);
    this.#queued.add(flight);
    this.#open.set(route.group, flight);
    this.#fresh.push(flight);
    this.#scheduleFlush();
    return flight;
  }

  #dequeue(flight: Flight): void {
    this.#queued.delete(flight);
    this.#queuedCalls -= flight.calls.length;
    if (this.#open.get(flight.route.group) === flight) this.#open.delete(flight.route.group);
  }

  #scheduleFlush(): void {
    if (this.#flushPending || this.#queued.size === 0) return;
    this.#flushPending = true;
    const { engine } = this.#context;
    // A caller who has been alone gains nothing by waiting for company.
    const alone = this.#lastSize === 1 && this.#flying.size === 0;
    if (engine.defer && !alone) engine.defer(this.#flush);
    else queueMicrotask(this.#flush);
  }

  readonly #flush = (): void => {
    const { engine, watchdog } = this.#context;
    this.#flushPending = false;
    if (this.#queued.size > 0) watchdog.start();
    for (const flight of this.#fresh) flight.renew();
    this.#fresh = [];
    for (const flight of this.#queued) {
      if (this.#flying.size >= engine.concurrency) return;
      if (engine.waitsFor) for (const ahead of this.#flying) if (engine.waitsFor(flight, ahead)) return;
      this.#dequeue(flight);
      // Silence that it sat through in the queue counts against it. Time in which the store answered does not.
      flight.since = Math.min(Math.max(flight.since, this.#heardAt), watchdog.now());
      this.#flying.add(flight);
      this.#lastSize = flight.calls.length;
      void this.#send(flight);
    }
  };

  async #send(flight: Flight): Promise<void> {
    try {
      const results = await this.#context.engine.run(flight);
      this.#heardAt = this.#context.watchdog.now();
      this.#breaker.answered();
      if (!flight.abandoned) this.#deliver(flight, results);
    } catch (error) {
      if (flight.abandoned) this.#breaker.released();
      else flight.abandon(new StoreError(error));
    }
    this.#flying.delete(flight);
    this.#scheduleFlush();
  }

  #deliver({ calls, since }: Flight, results: readonly Result[]): void {
    if (results.length !== calls.length) throw new Error(`${results.length} results for ${calls.length} operations`);
    for (let index = 0; index < calls.length; index++) {
      const call = calls[index];
      const result = results[index];
      if (result === 'busy') this.#retry(call, since);
      else if (result instanceof Error) call.reject(new StoreError(result));
      else call.resolve(result);
    }
  }

  #retry(call: Call, sentAt: number): void {
    const { timeoutMs, resubmit } = this.#context;
    call.busySince ??= sentAt;
    if (this.#heardAt - call.busySince < timeoutMs) resubmit(call);
    else call.reject(new StoreError(new DOMException(`a count stayed locked for ${timeoutMs} ms`, 'TimeoutError')));
  }
}
