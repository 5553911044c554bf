import type { Clock } from '@sluicegate/core';
import { byDeadline, byPriority, CALLS_SHARE_WORK, onAbort, SortedSet, sharedByCalls } from '@sluicegate/core/internal';
import type { Budget, Turn } from './budget.js';

// How often a call looks at the budget where no other call may wake it.
const ANSWER_CHECK_MS = 25;
const IDLE_CHECK_MS = 1000;

/** What an attempt brings to the wait for its turn. */
export interface TurnRequest {
  readonly priority: number;
  readonly isRetry: boolean;
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

/** A turn, or else how many milliseconds too early it still is when the wait has to be given up. */
export type TurnOrWait = Turn | number;

interface Waiter {
  readonly priority: number;
  readonly serial: number;
  readonly deadline: number;
  readonly isRetry: boolean;
  readonly resolve: (result: TurnOrWait) => void;
  stopListening: (() => void) | undefined;
}

/** A turn whose call is waiting for the limiter. Its priority and serial are negated, so that the last to go comes first. */
interface Loan {
  readonly priority: number;
  readonly serial: number;
  readonly turn: Turn;
  isTaken: boolean;
}

/** Gives out the turns of one budget as that allows: the highest priority first, and otherwise in order. */
export class Queue {
  readonly budget: Budget;
  readonly #clock: Clock;
  readonly #waiters = new SortedSet<Waiter>(byPriority);
  /** The same waiters, the soonest deadline first. */
  readonly #deadlines = new SortedSet<Waiter>(byDeadline);
  readonly #loans = new SortedSet<Loan>(byPriority);
  /** On workerd each request waits in a queue of its own, with its own timer, and only the budget is shared. */
  readonly #queueToJoin = sharedByCalls((): Queue => (CALLS_SHARE_WORK ? this : new Queue(this.budget, this.#clock)));
  #arrivals = 0;
  #alarm: { readonly at: number; readonly controller: AbortController } | undefined;

  constructor(budget: Budget, clock: Clock) {
    this.budget = budget;
    this.#clock = clock;
  }

  get #isEmpty(): boolean {
    return this.#waiters.first === undefined;
  }

  isStale(now: number): boolean {
    return this.#isEmpty && this.budget.isStale(now);
  }

  /** A turn must go to `handBack`. */
  take(request: TurnRequest): TurnOrWait | Promise<TurnOrWait> {
    request.signal?.throwIfAborted();
    const now = this.#clock.now();
    const queue = this.#queueToJoin();
    const mayGo = queue.#isEmpty && this.budget.nextAt(now, request.isRetry) <= now;
    return mayGo ? this.budget.give(now, false) : queue.#join(request);
  }

  handBack(turn: Turn): void {
    this.budget.handBack(turn, this.#clock.now());
    this.review();
  }

  /** Lets a call of higher priority take a turn over. The result ends that, and says whether the turn is still held. */
  lend(turn: Turn, priority: number): () => boolean {
    const loan: Loan = { priority: -priority, serial: -this.#arrivals++, turn, isTaken: false };
    if (!turn.isProbe) this.#loans.add(loan);
    this.review();
    return () => {
      this.#loans.delete(loan);
      return !loan.isTaken;
    };
  }

  #join({ priority, isRetry, deadline, signal }: TurnRequest): Promise<TurnOrWait> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        priority,
        serial: this.#arrivals++,
        isRetry,
        deadline,
        resolve,
        stopListening: undefined,
      };
      waiter.stopListening =
        signal &&
        onAbort(signal, () => {
          this.#remove(waiter);
          reject(signal.reason);
          // The others on this signal leave first, so that none of them is given a turn.
          Promise.resolve().then(() => this.review());
        });
      this.#waiters.add(waiter);
      this.#deadlines.add(waiter);
      this.review();
    });
  }

  #remove(waiter: Waiter): void {
    this.#waiters.delete(waiter);
    this.#deadlines.delete(waiter);
    waiter.stopListening?.();
  }

  /** Ends every wait that can end now, and sets the alarm for the next. */
  review(): void {
    const { budget } = this;
    for (let first = this.#waiters.first; first !== undefined; first = this.#waiters.first) {
      const now = this.#clock.now();
      const at = budget.nextAt(now, first.isRetry);
      if (at <= now) {
        this.#remove(first);
        first.resolve(budget.give(now, false));
        continue;
      }
      const loan = this.#loans.first;
      if (loan !== undefined && -loan.priority < first.priority) {
        this.#loans.delete(loan);
        loan.isTaken = true;
        budget.handBack(loan.turn, now);
        continue;
      }
      // An answer still to come may bring the turn forward.
      const earliest = budget.inFlight > 0 ? Math.max(now + 1, budget.closedUntil(now)) : at;
      const soonest = this.#deadlines.first as Waiter;
      if (soonest.deadline >= earliest) {
        this.#wakeBy(Math.min(at, soonest.deadline), now);
        return;
      }
      this.#remove(soonest);
      soonest.resolve(this.#lastChance(soonest, now) ?? Math.ceil(earliest - now));
    }
    this.#alarm?.controller.abort();
    this.#alarm = undefined;
  }

  /**
   * A call that cannot wait its turn goes if there is room. Otherwise it may go as a probe, but not if it is a
   * retry, which has a response to return.
   */
  #lastChance({ isRetry }: Waiter, now: number): Turn | undefined {
    if (this.budget.hasRoom(now)) return this.budget.give(now, false);
    return !isRetry && this.budget.mayProbe(now) ? this.budget.give(now, true) : undefined;
  }

  /** An alarm that rings too early costs less than a new one for each waiter. */
  #wakeBy(time: number, now: number): void {
    const checkMs = this.budget.inFlight > 0 ? ANSWER_CHECK_MS : IDLE_CHECK_MS;
    const at = CALLS_SHARE_WORK ? time : Math.min(time, now + checkMs);
    if (this.#alarm !== undefined && this.#alarm.at <= at) return;
    this.#alarm?.controller.abort();
    const alarm = { at, controller: new AbortController() };
    this.#alarm = alarm;
    const ring = (): void => {
      if (this.#alarm === alarm) this.#alarm = undefined;
      this.review();
    };
    this.#clock.sleep(at - now, alarm.controller.signal).then(ring, () => {});
  }
}
