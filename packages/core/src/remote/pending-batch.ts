import { MAX_USED } from '../algorithms/arithmetic.js';
import { newLeaseId } from '../algorithms/concurrency.js';
import { markInDoubt, type StoreError } from '../errors.js';
import type { Batch, Count, Route, Run, Timing } from '../model/batch.js';
import { hasMark, type Item, isSameRequest, type StoreRequest, takesSlot } from '../model/request.js';
import type { Plan } from '../model/store.js';
import type { Deadlines } from './deadlines.js';
import type { SilenceTimer } from './silence-timer.js';

/** A caller's promise, waiting for a store. */
export interface Call {
  readonly request: StoreRequest;
  readonly plan: Plan;
  readonly resolve: (answered: StoreRequest) => void;
  readonly reject: (error: Error) => void;
  route: Route;
  /** The id of the leases that it takes. Each batch that it joins gives it a new one. */
  leaseId: number;
  /** Once its batch has failed: the earliest time, on the store's clock, at which that can have run. */
  earliestRunAt: number;
  /** Calls made in the same tick share this number, up to a batch of them. Further calls have 0. */
  tick: number;
  /** When it first had a chance to be sent, in the timer's time. */
  since: number;
  /** When the store first said that it was busy. */
  busySince: number | undefined;
}

export interface CallRun extends Run {
  readonly calls: Call[];
  repeats: number;
}

interface IndexedCount extends Count {
  readonly place: number;
  /** An earlier count with the same key. */
  readonly next: IndexedCount | undefined;
  lastRun: CallRun | undefined;
}

/** A server books each call's items in a step of their own, so a batch merges only this many, to stay prompt. */
const MOST_MERGED_BOOKINGS = 256;

/**
 * Refunds add up only in a window or a log's entry. A server multiplies a forced or refunded cost by the repeats, and the
 * product must stay exact.
 */
function mayRepeat({ role, cost, terms: { rule } }: Item, repeats: number): boolean {
  if (hasMark(role) && (rule.algorithm === 'gcra' || rule.algorithm === 'concurrency')) return false;
  return (role !== 'force' && role !== 'refund') || cost * repeats < MAX_USED;
}

/** The clock of a server that takes over may be this far behind. */
const CLOCK_SKEW_MS = 1000;

export const isDigested = ({ terms }: Item | Count): boolean => terms.digested !== undefined;

/** A batch, from its first call to its answer. */
export class PendingBatch implements Batch {
  readonly route: Route;
  readonly counts: IndexedCount[] = [];
  readonly runs: CallRun[] = [];
  callCount = 0;
  /** When its timeout began, in the timer's time. */
  since: number = Infinity;
  /** `performance.now()` when its timing was last asked for. */
  timedAt: number | undefined;
  abandoned = false;
  isUnsent = false;
  onAbandon: (() => void) | undefined;
  readonly #timer: SilenceTimer;
  readonly #deadlines: Deadlines;
  /** The last count with each key. */
  readonly #byKey = new Map<string, IndexedCount>();
  #mergedBookings = 0;
  #expectedAt = 0;

  constructor(route: Route, timer: SilenceTimer, deadlines: Deadlines) {
    this.route = route;
    this.#timer = timer;
    this.#deadlines = deadlines;
  }

  /** Whether its counts come from receipts. */
  get isDigested(): boolean {
    return isDigested(this.counts[0]);
  }

  add(call: Call): void {
    const { items, intent } = call.request;
    const places = new Array<number>(items.length);
    for (let index = 0; index < items.length; index++) places[index] = this.#placeOf(items[index]);
    this.callCount++;
    this.since = Math.min(this.since, call.since);
    const last = this.counts[places[0]].lastRun;
    if (last !== undefined && this.#continues(last, call.request)) {
      call.leaseId = last.firstLeaseId + last.repeats;
      last.repeats = last.calls.push(call);
      if (intent.maxDelayMs > 0) this.#mergedBookings += items.length;
      return;
    }
    call.leaseId = items.some(takesSlot) ? newLeaseId() : 0;
    const run: CallRun = { items, intent, places, repeats: 1, firstLeaseId: call.leaseId, calls: [call] };
    this.runs.push(run);
    for (let index = 0; index < places.length; index++) this.counts[places[index]].lastRun = run;
  }

  /** Whether the request would join a run of equal ones. */
  absorbs(request: StoreRequest): boolean {
    const run = this.#countOf(request.items[0])?.lastRun;
    return run !== undefined && this.#continues(run, request);
  }

  /** Whether adding the request would give it more than `most` counts. */
  wouldPass(most: number, { items }: StoreRequest): boolean {
    const room = most - this.counts.length;
    return items.length > room && items.filter((item) => this.#countOf(item) === undefined).length > room;
  }

  #countOf({ terms, partition, key }: Item): IndexedCount | undefined {
    let count = this.#byKey.get(key);
    while (count !== undefined && (count.partition !== partition || count.terms.series !== terms.series))
      count = count.next;
    return count;
  }

  /** Whether it has one of the request's keys, in any bucket. */
  sharesKeyWith({ items }: StoreRequest): boolean {
    for (const { partition, key } of items) {
      for (let count = this.#byKey.get(key); count !== undefined; count = count.next) {
        if (count.partition === partition) return true;
      }
    }
    return false;
  }

  /** An equal request joins a run unless a later run has one of its counts, so each count sees its calls in order. */
  #continues(run: CallRun, request: StoreRequest): boolean {
    return (
      isSameRequest(run.calls[0].request, request) &&
      request.items.every((item) => mayRepeat(item, run.repeats)) &&
      (request.intent.maxDelayMs === 0 || this.#mergedBookings < MOST_MERGED_BOOKINGS) &&
      run.places.every((place) => this.counts[place].lastRun === run)
    );
  }

  #placeOf({ terms, partition, key }: Item): number {
    const first = this.#byKey.get(key);
    let sameDigestAs = -1;
    for (let count = first; count !== undefined; count = count.next) {
      if (count.partition !== partition) continue;
      if (count.terms.series === terms.series) return count.place;
      sameDigestAs = count.place;
    }
    const count = { terms, partition, key, sameDigestAs, place: this.counts.length, next: first, lastRun: undefined };
    this.counts.push(count);
    this.#byKey.set(key, count);
    return count.place;
  }

  timing(): Timing {
    this.timedAt = performance.now();
    const timing = this.#deadlines.timing(this.counts, this.timedAt, this.#timeLeftAt(this.timedAt));
    this.#expectedAt = timing.expected;
    return timing;
  }

  timeLeft(): number {
    return this.#timeLeftAt(performance.now());
  }

  #timeLeftAt(real: number): number {
    return this.abandoned ? 0 : Math.max(this.since + this.#timer.timeoutMs - this.#timer.now(real), 0);
  }

  renew(): void {
    this.since = this.#timer.now();
  }

  /** Fails every call that has no answer yet. */
  abandon(error: StoreError): void {
    this.abandoned = true;
    if (!this.isUnsent) markInDoubt(error);
    for (const call of this.runs.flatMap(({ calls }) => calls)) {
      call.earliestRunAt = Math.max(this.#expectedAt - CLOCK_SKEW_MS, 0);
      call.reject(error);
    }
    this.onAbandon?.();
  }
}
