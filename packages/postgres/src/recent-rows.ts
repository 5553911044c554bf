const MAX_ROWS = 10_000;

/** A bounded set of row ids, each of which is forgotten some time after it was last added. */
export class RecentRows {
  readonly #rememberMs: number;
  /** When each id is forgotten, soonest first. */
  readonly #until = new Map<string, number>();

  constructor(rememberMs: number) {
    this.#rememberMs = rememberMs;
  }

  isEmpty(): boolean {
    if (this.#until.size === 0) return true;
    const now = performance.now();
    for (const [id, until] of this.#until) {
      if (until > now && this.#until.size <= MAX_ROWS) return false;
      this.#until.delete(id);
    }
    return true;
  }

  /** The first of these ids that is in the set. */
  find(ids: readonly string[]): string | undefined {
    return this.isEmpty() ? undefined : ids.find((id) => this.#until.has(id));
  }

  /** Adds the id, or else removes it. */
  set(id: string, isInSet: boolean): void {
    this.#until.delete(id);
    if (isInSet) this.#until.set(id, performance.now() + this.#rememberMs);
  }
}
