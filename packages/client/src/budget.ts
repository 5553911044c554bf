import type { Quota } from './parse.js';

/** While nothing is known, one call goes ahead to find out. If it is slow, twice as many may be out this much later. */
const SCOUTING_STEP_MS = 250;
/** How long it is taken as known that a server announces no limit. */
const MEMORY_MS = 60_000;

interface Known {
  readonly remaining: number;
  readonly resetAt: number;
  readonly slowBelow: number;
  /** The number of calls that had been sent when this was learned. */
  readonly sentBefore: number;
}

/** The levels at which a budget acts. */
export interface Thresholds {
  readonly slowBelow: number | undefined;
  readonly lowBelow: number | undefined;
  onLow(quota: Quota): void;
}

/** What the calls of one scope have learned of their limits, and so when the next may go. */
export class Budget {
  inFlight = 0;
  /** The end of the last refusal's wait. */
  blockedUntil: number = -Infinity;
  #sent = 0;
  #lastSentAt = -Infinity;
  /** When the calls in flight began without a break. */
  #busySince = 0;
  #sentBeforeBlock = 0;
  /** Calls go without scouting until this: the first reset, or a while after the last answer. */
  #informedUntil = -Infinity;
  readonly #quotas = new Map<string | undefined, Known>();
  /** The quotas that `onLow` has been told of, and that have not recovered. */
  readonly #low = new Set<string | undefined>();

  /** Whether it holds nothing worth keeping. */
  isStale(now: number): boolean {
    const resets = [...this.#quotas.values()].map(({ resetAt }) => resetAt);
    return this.inFlight === 0 && now >= Math.max(this.blockedUntil, this.#informedUntil, ...resets);
  }

  /** When the next call may go, unless an answer comes first. A retry goes alone, as it has few attempts to spend. */
  nextAt(now: number, retry: boolean): number {
    let at = this.blockedUntil;
    if (this.inFlight > 0 && (retry || now >= this.#informedUntil)) {
      at = Math.max(at, this.#busySince + SCOUTING_STEP_MS * (Math.floor(Math.log2(this.inFlight)) + 1));
    }
    for (const { remaining, resetAt, slowBelow } of this.#quotas.values()) {
      const left = remaining - this.inFlight;
      if (now >= resetAt || (left > 0 && left >= slowBelow)) continue;
      at = Math.max(at, left > 0 ? this.#lastSentAt + Math.floor((resetAt - this.#lastSentAt) / (left + 1)) : resetAt);
    }
    return at;
  }

  /** Records a call going out. Returns its ticket. */
  send(now: number): number {
    if (this.inFlight++ === 0) this.#busySince = now;
    this.#lastSentAt = now;
    return ++this.#sent;
  }

  /** Records a refusal. Its wait outranks its quotas, which may not be whole again until much later. */
  refused(until: number): void {
    this.blockedUntil = Math.max(this.blockedUntil, until);
    this.#sentBeforeBlock = this.#sent;
    this.#informedUntil = -Infinity;
    this.#quotas.clear();
  }

  /** Records any other response. */
  answered(ticket: number, quotas: readonly Quota[], now: number, thresholds: Thresholds): void {
    if (ticket <= this.#sentBeforeBlock) return;
    this.blockedUntil = -Infinity;
    for (const [name, { resetAt }] of this.#quotas) if (now >= resetAt) this.#quotas.delete(name);
    for (const quota of quotas) this.#learn(ticket, quota, now, thresholds);
    const resets = [...this.#quotas.values()].map(({ resetAt }) => resetAt);
    this.#informedUntil = Math.min(now + MEMORY_MS, ...resets);
  }

  #learn(ticket: number, quota: Quota, now: number, thresholds: Thresholds): void {
    const { name, limit = 0, remaining, resetAfterMs = quota.windowMs } = quota;
    if (remaining === undefined) return;
    const known = this.#quotas.get(name);
    // Answers to overlapping calls arrive in any order, and the lowest count is the latest.
    if (known !== undefined && ticket <= known.sentBefore && remaining >= known.remaining) return;
    const tenth = Math.max(Math.ceil(limit / 10), 1);
    const { slowBelow = Math.min(tenth, 5), lowBelow = tenth } = thresholds;
    if (remaining >= lowBelow) this.#low.delete(name);
    else if (!this.#low.has(name)) {
      this.#low.add(name);
      thresholds.onLow(quota);
    }
    if (!resetAfterMs) return;
    let resetAt = now + resetAfterMs;
    // On a rolling limit each call pushes the reset further out, yet the first one seen still frees nearly everything.
    if (known !== undefined && known.remaining < slowBelow && remaining < slowBelow)
      resetAt = Math.min(resetAt, known.resetAt);
    this.#quotas.set(name, { remaining, resetAt, slowBelow, sentBefore: this.#sent });
  }
}
