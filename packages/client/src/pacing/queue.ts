import type { Clock } from '@sluicegate/core';
import { byDeadline, byPriority, CALLS_SHARE_WORK, onAbort, SortedSet, sharedByCalls } from '@sluicegate/core/internal';
import type { Budget, Permit } from './budget.js';

// How often a waiting call looks at the budget on workerd, where no other request may wake it.
const ANSWER_CHECK_MS = 25;
const IDLE_CHECK_MS = 1000;

/** How an attempt waits for a permit. */
export interface Wait {
  readonly priority: number;
  readonly isRetry: boolean;
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

interface Waiter extends Wait {
  readonly serial: number;
  readonly resolve: (result: Permit | number) => void;
  stopListening?: () => void;
}

/** Gives out the permits of one budget as that allows: the highest priority first, and otherwise in order. */
export class Queue {
  readonly budget: Budget;
  readonly #clock: Clock;
  readonly #waiters = new SortedSet<Waiter>(byPriority);
  /** The same waiters, the soonest deadline first. */
  readonly #deadlines = new SortedSet<Waiter>(byDeadline);
  /** The permits of calls that are waiting for the limiter. The call that would go last comes first. */
  readonly #preemptible = new SortedSet<Permit>((one, other) => byPriority(other, one));
  /** On workerd each request waits in a queue of its own, with its own timer, and only the budget is shared. */
  readonly #queueToJoin = sharedByCalls((): Queue => (CALLS_SHARE_WORK ? this : new Queue(this.budget, this.#clock)));
  #arrivals = 0;
  #timer: { readonly at: number; readonly controller: AbortController } | undefined;

  constructor(budget: Budget, clock: Clock) {
    this.budget = budget;
    this.#clock = clock;
  }

  isStale(now: number): boolean {
    return this.#waiters.size === 0 && this.budget.isStale(now);
  }

  /** Resolves with a permit, which must be released, or with the wait that is left if that would pass the deadline. */
  acquire(wait: Wait): Promise<Permit | number> {
    wait.signal?.throwIfAborted();
    return this.#queueToJoin().#join(wait);
  }

  release(permit: Permit): void {
    this.#preemptible.delete(permit);
    this.budget.release(permit, this.#clock.now());
    this.dispatch();
  }

  /** While a permit is preemptible, a call of higher priority may take its place. */
  setPreemptible(permit: Permit, isPreemptible: boolean): void {
    // A call that could wait no longer would get a new permit at once, and lose that too, in an endless loop.
    if (isPreemptible && permit.kind === 'inOrder') this.#preemptible.add(permit);
    else this.#preemptible.delete(permit);
    if (isPreemptible) this.dispatch();
  }

  #join({ priority, isRetry, deadline, signal }: Wait): Promise<Permit | number> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = { priority, isRetry, deadline, signal, serial: this.#arrivals++, resolve };
      waiter.stopListening =
        signal &&
        onAbort(signal, () => {
          this.#remove(waiter);
          reject(signal.reason);
          // The other waiters on this signal leave first, so that none of them is given a permit.
          Promise.resolve().then(() => this.dispatch());
        });
      this.#waiters.add(waiter);
      this.#deadlines.add(waiter);
      this.dispatch();
    });
  }

  #remove(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    this.#deadlines.delete(waiter);
    waiter.stopListening?.();
  }

  /** Ends every wait that can end now, and sets the timer for the next. */
  dispatch(): void {
    const { budget } = this;
    for (let first = this.#waiters.first; first !== undefined; first = this.#waiters.first) {
      const now = this.#clock.now();
      const at = budget.nextAt(now, first.isRetry);
      if (at <= now) {
        this.#remove(first);
        first.resolve(budget.grant(now, first.priority, 'inOrder'));
        continue;
      }
      const lowest = this.#preemptible.first;
      if (lowest !== undefined && lowest.priority < first.priority) {
        this.#preemptible.delete(lowest);
        lowest.isPreempted = true;
        budget.release(lowest, now);
        continue;
      }
      // An answer that is still to come may shorten the wait.
      const earliest = budget.inFlight > 0 ? Math.max(now + 1, budget.closedUntil(now)) : at;
      const soonest = this.#deadlines.first as Waiter;
      if (soonest.deadline >= earliest) {
        this.#wakeBy(Math.min(at, soonest.deadline), now);
        return;
      }
      this.#remove(soonest);
      soonest.resolve(budget.grantEarly(now, soonest.priority, soonest.isRetry) ?? Math.ceil(earliest - now));
    }
    this.#timer?.controller.abort();
    this.#timer = undefined;
  }

  /** A timer that fires too early costs less than a new one for each waiter. */
  #wakeBy(time: number, now: number): void {
    const checkMs = this.budget.inFlight > 0 ? ANSWER_CHECK_MS : IDLE_CHECK_MS;
    const at = CALLS_SHARE_WORK ? time : Math.min(time, now + checkMs);
    if (this.#timer !== undefined && this.#timer.at <= at) return;
    this.#timer?.controller.abort();
    const timer = { at, controller: new AbortController() };
    this.#timer = timer;
    const wake = (): void => {
      if (this.#timer === timer) this.#timer = undefined;
      this.dispatch();
    };
    this.#clock.sleep(at - now, timer.controller.signal).then(wake, () => {});
  }
}
