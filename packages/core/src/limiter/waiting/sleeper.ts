export interface Seniority {
  readonly priority: number;
  readonly arrival: number;
}

/** Sorts waiters by who should go first. */
export const bySeniority = (one: Seniority, other: Seniority): number =>
  other.priority - one.priority || one.arrival - other.arrival;

/** A line's first waiter, from when it is refused a slot. To nudge it is to have it ask again now. */
export class Sleeper implements Seniority {
  readonly priority: number;
  readonly arrival: number;
  isAsking = false;
  /** Whether one that left its file has nudged it since it was last refused. */
  isCalled = false;
  /** While it has been nudged, resolves once it has asked again or lost its place. */
  nudged: Promise<void> | undefined;
  readonly #wake: (bucket: string) => void;
  #resolve: (() => void) | undefined;

  constructor({ priority, arrival }: Seniority, wake: (bucket: string) => void) {
    this.priority = priority;
    this.arrival = arrival;
    this.#wake = wake;
  }

  nudge(bucket: string): void {
    this.nudged ??= new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#wake(bucket);
  }

  endNudge(): void {
    this.#resolve?.();
    this.nudged = undefined;
  }
}
