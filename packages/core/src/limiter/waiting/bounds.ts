import { StoreError } from '../../errors.js';
import { byDeadline, byPriority, SortedSet } from '../../sorted-set.js';
import type { Refusal } from './refusal.js';
import { needsOf } from './turn.js';
import type { Waiter } from './waiter.js';

/** What a waiter's question met, other than admission. */
interface Setback {
  readonly waiter: Waiter;
  readonly cause: Refusal | StoreError;
}

/** Whether the setback ends this waiter's hope of being admitted in time. */
function isHopeless(waiter: Waiter, { waiter: refused, cause }: Setback, now: number): boolean {
  if (cause instanceof StoreError) return waiter.deadline <= now;
  if (!cause.outlasts(waiter.deadline, now)) return false;
  if (refused.line === waiter.line) return !byPriority(waiter, refused);
  // The refused waiter has gone, so a smaller cost may fit.
  return needsOf(waiter.call.request).every(({ cost }, index) => cost >= cause.question.items[index].cost);
}

/** Holds the waiters of one line to their `maxWait` and `maxQueue`. */
export class Bounds {
  /** Without those that have a question out, whose answer decides. */
  readonly deadlines: SortedSet<Waiter> = new SortedSet<Waiter>(byDeadline);
  /** Those that no setback has been held against yet. */
  readonly newcomers: Set<Waiter> = new Set();
  /** What the line's last question met, unless that was admitted. */
  #setback: Setback | undefined;

  get nextDeadline(): number {
    return this.deadlines.first?.deadline ?? Infinity;
  }

  noteAdmission(): void {
    this.#setback = undefined;
  }

  /** Gives a `fresh` setback, or the last as far as it still stands, to those for whom it leaves no place or no time. */
  enforce(line: { readonly size: number }, now: number, fresh?: Setback): void {
    const setback = fresh ?? this.#setback;
    if (setback === undefined) return;
    this.#setback = setback;
    const { cause } = setback;
    const dismiss = (waiter: Waiter): void =>
      waiter.end(cause instanceof StoreError ? { error: cause } : { decision: cause.asOf(now) });
    if (this.newcomers.size > 0 && (fresh || cause instanceof StoreError || cause.standsAt(now))) {
      for (const waiter of [...this.newcomers].reverse()) {
        if (waiter.isAsking) continue;
        this.newcomers.delete(waiter);
        if (line.size > waiter.call.maxQueue) dismiss(waiter);
      }
    }
    for (const waiter of this.deadlines) {
      if (!isHopeless(waiter, setback, now)) break;
      dismiss(waiter);
    }
  }
}
