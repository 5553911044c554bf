import { readClock, systemClock } from '../clock.js';
import type { Clock } from '../model/clock.js';
import { isOversize, type StoreRequest } from '../model/request.js';
import type { Store } from '../model/store.js';
import type { Decision } from './types.js';

type Limited = Extract<Decision, { reason: 'limited' }>;

/** One call of `wait`. */
export interface WaitCall {
  readonly maxWaitMs: number;
  readonly signal: AbortSignal | undefined;
  /** Asks the store once, under the rules as they are now. */
  attempt(): Decision | Promise<Decision>;
  /** Takes back a charge that landed after an abort. */
  undo(decision: Decision): Promise<void>;
}

interface Waiter extends WaitCall {
  readonly deadline: number;
  resolve(decision: Decision): void;
  reject(reason: unknown): void;
}

/** The waiters for one set of keys. Only the first asks the store, and it sleeps until the time it is told. */
class Line {
  readonly #clock: Clock | undefined;
  readonly #onEmpty: () => void;
  readonly #waiters = new Set<Waiter>();
  #asking: Waiter | undefined;
  #nap: { head: Waiter; denial: Limited; until: number; alarm: AbortController } | undefined;
  /** No waiter gives up before this, which spares a long line a scan at each nap. */
  #soonestDeadline = Infinity;
  #serving = false;
  #released = false;

  constructor(clock: Clock | undefined, onEmpty: () => void) {
    this.#clock = clock;
    this.#onEmpty = onEmpty;
  }

  join(call: WaitCall): Promise<Decision> {
    const { signal } = call;
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.#waiters.delete(waiter);
        signal?.removeEventListener('abort', abort);
        if (this.#nap?.head === waiter) this.#nap.alarm.abort();
      };
      // An attempt in flight may charge, so it is seen through and undone first.
      const abort = (): void => (this.#asking === waiter ? undefined : waiter.reject(signal?.reason));
      const waiter: Waiter = {
        ...call,
        deadline: this.#now() + call.maxWaitMs,
        resolve: (decision) => {
          leave();
          resolve(decision);
        },
        reject: (reason) => {
          leave();
          reject(reason);
        },
      };
      signal?.addEventListener('abort', abort);
      this.#waiters.add(waiter);
      this.#soonestDeadline = Math.min(this.#soonestDeadline, waiter.deadline);
      if (this.#serving) this.#dismissIfLate(waiter);
      else void this.#serve();
    });
  }

  /** Units came back early, so the first waiter should ask again. */
  wake(): void {
    this.#released = true;
    this.#nap?.alarm.abort();
  }

  /** Without a clock, waits are measured on one that cannot be set back. */
  #now(): number {
    return this.#clock ? readClock(this.#clock) : performance.now();
  }

  async #serve(): Promise<void> {
    this.#serving = true;
    for (const head of this.#waiters) {
      try {
        while (this.#waiters.has(head)) {
          this.#asking = head;
          this.#released = false;
          const answer = head.attempt();
          const decision = answer instanceof Promise ? await answer : answer;
          if (head.signal?.aborted) await head.undo(decision);
          this.#asking = undefined;
          head.signal?.throwIfAborted();
          if (decision.allowed || decision.reason !== 'limited') head.resolve(decision);
          else if (!this.#released) await this.#sleep(head, decision);
        }
      } catch (error) {
        head.reject(head.signal?.aborted ? head.signal.reason : error);
      }
    }
    this.#onEmpty();
  }

  async #sleep(head: Waiter, denial: Limited): Promise<void> {
    // A clock may have moved since the store decided. Without one, `at` is a server's time and says nothing here.
    const until = (this.#clock ? denial.at : this.#now()) + denial.retryAfterMs;
    if (until > head.deadline) return head.resolve(denial);
    const alarm = new AbortController();
    this.#nap = { head, denial, until, alarm };
    if (this.#soonestDeadline < until) {
      this.#soonestDeadline = Infinity;
      for (const waiter of this.#waiters) {
        if (!this.#dismissIfLate(waiter)) this.#soonestDeadline = Math.min(this.#soonestDeadline, waiter.deadline);
      }
    }
    try {
      await (this.#clock ?? systemClock).sleep(Math.max(until - this.#now(), 0), alarm.signal);
    } catch (error) {
      if (!alarm.signal.aborted) throw error;
    } finally {
      this.#nap = undefined;
    }
  }

  /** A waiter whose turn cannot come in time gets the denial that holds up the line, brought up to date. */
  #dismissIfLate(waiter: Waiter): boolean {
    if (this.#nap === undefined || this.#nap.alarm.signal.aborted || this.#nap.until <= waiter.deadline) return false;
    const { denial, until } = this.#nap;
    waiter.resolve(aged(denial, denial.retryAfterMs - Math.max(Math.ceil(until - this.#now()), 1)));
    return true;
  }
}

function aged(denial: Limited, ms: number): Limited {
  const age = <Timed extends { resetAfterMs: number }>(timed: Timed): Timed => ({
    ...timed,
    resetAfterMs: Math.max(timed.resetAfterMs - ms, 0),
  });
  const buckets = Object.fromEntries(Object.entries(denial.buckets).map(([name, status]) => [name, age(status)]));
  return { ...age(denial), buckets, at: denial.at + ms, retryAfterMs: denial.retryAfterMs - ms };
}

/** Lines belong to a store, since limiters of one name share its counts. */
const linesByStore = new WeakMap<Store, Map<string, Line>>();

function lineName({ partition, items }: StoreRequest): string {
  return JSON.stringify([partition, ...items.map(({ terms, key }) => `${terms.series}|${key}`).sort()]);
}

/** Waits for a turn among those who want the same keys. */
export async function waitInLine(store: Store, request: StoreRequest, call: WaitCall): Promise<Decision> {
  call.signal?.throwIfAborted();
  if (request.items.length === 0 || request.items.some(isOversize)) return call.attempt();
  const lines = linesByStore.get(store) ?? new Map<string, Line>();
  linesByStore.set(store, lines);
  const name = lineName(request);
  const line = lines.get(name) ?? new Line(store.clock, () => lines.delete(name));
  lines.set(name, line);
  return line.join(call);
}

/** Wakes the line for these keys, if there is one. */
export function wakeLine(store: Store, request: StoreRequest): void {
  linesByStore.get(store)?.get(lineName(request))?.wake();
}
