import type { Clock } from '@sluicegate/core';
import { Budget } from './budget.js';

/** A call that wants to go out. */
export interface Turn {
  /** How often it has been refused. */
  readonly refusals: number;
  /** It would rather go unpaced than wait past this. */
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

interface Waiter extends Turn {
  /** Ends the wait, with a ticket if its turn has come. */
  go(ticket: number | undefined): void;
}

/** Lets the calls of one scope out as its budget allows: the most refused first, and otherwise in order. */
export class Pacer {
  readonly budget: Budget = new Budget();
  readonly #clock: Clock;
  /** By number of refusals. */
  readonly #waiters: Set<Waiter>[] = [];
  #soonestDeadline = Infinity;
  #alarm: { at: number; controller: AbortController } | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get stale(): boolean {
    return this.#first() === undefined && this.budget.isStale(this.#clock.now());
  }

  /** Resolves with a ticket, which must be handed back to `done`, or with nothing if the turn would come too late. */
  take(turn: Turn): Promise<number | undefined> {
    const { signal, refusals, deadline } = turn;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      while (this.#waiters.length <= refusals) this.#waiters.push(new Set());
      const abort = (): void => {
        this.#waiters[refusals].delete(waiter);
        reject(signal?.reason);
        this.#pump();
      };
      const go = (ticket: number | undefined): void => {
        this.#waiters[refusals].delete(waiter);
        signal?.removeEventListener('abort', abort);
        resolve(ticket);
      };
      const waiter: Waiter = { ...turn, go };
      signal?.addEventListener('abort', abort, { once: true });
      this.#waiters[refusals].add(waiter);
      this.#soonestDeadline = Math.min(this.#soonestDeadline, deadline);
      this.#pump();
    });
  }

  /** A call is no longer in flight. */
  done(): void {
    this.budget.inFlight--;
    this.#pump();
  }

  #first(): Waiter | undefined {
    return this.#waiters
      .findLast((waiters) => waiters.size > 0)
      ?.values()
      .next().value;
  }

  #pump(): void {
    const now = this.#clock.now();
    for (let first = this.#first(); first !== undefined; first = this.#first()) {
      const at = this.budget.nextAt(now, first.refusals > 0);
      if (at <= now) {
        first.go(this.budget.send(now));
        continue;
      }
      // An answer still to come may bring the turn forward, though not to before a refusal's wait is over.
      const earliest = this.budget.inFlight > 0 ? Math.max(now + 1, this.budget.blockedUntil) : at;
      if (this.#soonestDeadline >= earliest) {
        this.#wakeAt(Math.min(at, this.#soonestDeadline), now);
        return;
      }
      this.#dismissBefore(earliest);
    }
    this.#soonestDeadline = Infinity;
    this.#alarm?.controller.abort();
    this.#alarm = undefined;
  }

  #dismissBefore(time: number): void {
    this.#soonestDeadline = Infinity;
    for (const waiter of this.#waiters.flatMap((waiters) => [...waiters])) {
      if (waiter.deadline < time) waiter.go(undefined);
      else this.#soonestDeadline = Math.min(this.#soonestDeadline, waiter.deadline);
    }
  }

  #wakeAt(at: number, now: number): void {
    if (this.#alarm?.at === at) return;
    this.#alarm?.controller.abort();
    const alarm = { at, controller: new AbortController() };
    this.#alarm = alarm;
    const ring = (): void => {
      if (this.#alarm === alarm) this.#alarm = undefined;
      this.#pump();
    };
    this.#clock.sleep(at - now, alarm.controller.signal).then(ring, () => {});
  }
}

/** A pacer for each scope. Stale ones are dropped whenever their number has doubled. */
export class Pacers {
  readonly #clock: Clock;
  readonly #byScope = new Map<string, Pacer>();
  #sweepAtSize = 64;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  for(scope: string): Pacer {
    let pacer = this.#byScope.get(scope);
    if (pacer !== undefined) return pacer;
    if (this.#byScope.size >= this.#sweepAtSize) {
      for (const [other, { stale }] of this.#byScope) if (stale) this.#byScope.delete(other);
      this.#sweepAtSize = Math.max(this.#byScope.size * 2, 64);
    }
    pacer = new Pacer(this.#clock);
    this.#byScope.set(scope, pacer);
    return pacer;
  }
}
