import type { Clock } from '@sluicegate/core';
import { byDeadline, byPriority, CALLS_SHARE_WORK, onAbort, SortedSet } from '@sluicegate/core/internal';
import type { Budget, Turn } from './budget.js';

// How often a call looks at the budget where no other call may wake it.
const ANSWER_CHECK_MS = 25;
const IDLE_CHECK_MS = 1000;

/** What an attempt brings to the wait for its turn. */
export interface TurnRequest {
  /** How often its call has been refused. */
  readonly refusals: number;
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

/** A turn, or else how many milliseconds too early it still is when the wait has to be given up. */
export type TurnOrWait = Turn | number;

interface Waiter {
  /** How often it has been refused. */
  readonly priority: number;
  readonly serial: number;
  readonly deadline: number;
  readonly mayProbe: boolean;
  readonly resolve: (result: TurnOrWait) => void;
  stopListening: (() => void) | undefined;
}

/** The calls that wait for a budget. It lets them out as that allows: the most refused first, and otherwise in order. */
export class Queue {
  readonly #budget: Budget;
  readonly #clock: Clock;
  readonly #waiters = new SortedSet<Waiter>(byPriority);
  /** The same waiters, the soonest deadline first. */
  readonly #deadlines = new SortedSet<Waiter>(byDeadline);
  #arrivals = 0;
  #alarm: { readonly at: number; readonly controller: AbortController } | undefined;

  constructor(budget: Budget, clock: Clock) {
    this.#budget = budget;
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#waiters.first === undefined;
  }

  join({ refusals, deadline, signal }: TurnRequest, mayProbe: boolean): Promise<TurnOrWait> {
    return new Promise((resolve, reject) => {
      const waiter: Waiter = {
        priority: refusals,
        serial: this.#arrivals++,
        mayProbe,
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
    const budget = this.#budget;
    for (let first = this.#waiters.first; first !== undefined; first = this.#waiters.first) {
      const now = this.#clock.now();
      const at = budget.nextAt(now, first.priority > 0);
      if (at <= now) {
        this.#remove(first);
        first.resolve(budget.give(now, false));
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

  /** A call that cannot wait its turn goes if there is room. Otherwise one at a time may go as a probe. */
  #lastChance({ mayProbe }: Waiter, now: number): Turn | undefined {
    if (this.#budget.hasRoom(now)) return this.#budget.give(now, false);
    return mayProbe && !this.#budget.hasProbe ? this.#budget.give(now, true) : undefined;
  }

  /** An alarm that rings too early costs less than a new one for each waiter. */
  #wakeBy(time: number, now: number): void {
    const checkMs = this.#budget.inFlight > 0 ? ANSWER_CHECK_MS : IDLE_CHECK_MS;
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
