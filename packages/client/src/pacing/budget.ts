import { CALLS_SHARE_WORK } from '@sluicegate/core/internal';
import type { Quota } from '../headers/quota.js';
import { KnownQuota } from './known-quota.js';

/** While nothing is known, one call goes ahead to find out. If it is slow, twice as many may be out this much later. */
const SCOUTING_STEP_MS = 250;
/** How long an answer, or the lack of one, says anything about the present. */
const MEMORY_MS = 60_000;
/** The least time from the end of one probe to the next. */
const PROBE_GAP_MS = 60_000;

/** The levels at which a budget acts. */
export interface Thresholds {
  readonly slowBelow: number | undefined;
  readonly lowBelow: number | undefined;
  /** No call waits longer than this. */
  readonly maxWait: number;
  /** Whether a limiter paces the calls, so that they need no scout until one is refused. */
  readonly hasLimiter: boolean;
}

/** The right to send one attempt. It counts as in flight until it is handed back. */
export interface Turn {
  readonly givenAt: number;
  /** Whether it goes in spite of the budget, to see if that still holds. */
  readonly isProbe: boolean;
  /** Whether there was no recent answer to go by when it was given. */
  readonly isUninformed: boolean;
  /** How often the budget had been blocked when it was given. */
  readonly blocksBefore: number;
}

/** When a response came, and where its attempt stands among the others. */
export interface Arrival {
  readonly now: number;
  /** Its attempt's place in the order of sending, from 1. */
  readonly serial: number;
  readonly sentSoFar: number;
}

/** A quota is known by its name, or by its place in a response if it has none of its own. */
function keyOf(quotas: readonly Quota[], place: number): string | number {
  const { name } = quotas[place];
  return name !== undefined && quotas.findIndex((other) => other.name === name) === place ? name : place;
}

/** What some calls have learned of the limits that they share, and so when the next may go. */
export class Budget {
  /** Until this, a response that is most likely a refusal is being read. */
  pausedUntil: number = -Infinity;
  readonly #thresholds: Thresholds;
  readonly #turns = new Set<Turn>();
  /** `Infinity` while a probe is out. */
  #nextProbeAt = -Infinity;
  #lastTurnAt = -Infinity;
  #blocks = 0;
  /** The turns in flight that were given since the last refusal, and when those began without a break. */
  #scouts = 0;
  #scoutingSince = 0;
  /** The end of the last refusal's wait. An answer to a later call clears it. */
  #blockedUntil = -Infinity;
  #sentBeforeBlock = 0;
  /** Calls go without scouting until this, a while after the last answer. */
  #informedUntil = -Infinity;
  readonly #quotas = new Map<string | number, KnownQuota>();
  /** The quotas that have been reported as low, and have not recovered. */
  #low: Set<string | number> | undefined;

  constructor(thresholds: Thresholds) {
    this.#thresholds = thresholds;
  }

  get inFlight(): number {
    return this.#turns.size;
  }

  mayProbe(now: number): boolean {
    return now >= this.#nextProbeAt;
  }

  /** Whether it holds nothing worth keeping. */
  isStale(now: number): boolean {
    this.#forgetLostTurns(now);
    for (const { resetAt } of this.#quotas.values()) if (now < resetAt) return false;
    return this.inFlight === 0 && now >= Math.max(this.#blockedUntil, this.#informedUntil);
  }

  /** Until this, the server has said that it will refuse, whatever the calls in flight bring. */
  closedUntil(now: number): number {
    return this.#roomAt(now, 0);
  }

  /** Whether a turn is still good, after what other calls have learned since it was given. */
  honours(turn: Turn, now: number): boolean {
    if (turn.isProbe) return true;
    // Any number of such turns may be waiting for the limiter, and the quota that is now known must count them out.
    if (turn.isUninformed && now < this.#informedUntil && this.#quotas.size > 0) return false;
    return this.closedUntil(now) <= now;
  }

  #wasRefusedLately(now: number): boolean {
    return now < this.#blockedUntil + MEMORY_MS;
  }

  /** Whether there is no reason to expect a refusal, so that a call need wait only out of care. */
  hasRoom(now: number): boolean {
    return !this.#wasRefusedLately(now) && now >= this.#roomAt(now, this.inFlight);
  }

  /** When the next call may go, unless an answer comes first. A retry goes alone, as it has few attempts to spend. */
  nextAt(now: number, isRetry: boolean): number {
    this.#forgetLostTurns(now);
    let at = Math.max(this.#roomAt(now, this.inFlight), this.pausedUntil);
    const needsScout = this.#thresholds.hasLimiter ? this.#wasRefusedLately(now) : now >= this.#informedUntil;
    let unsureSince = isRetry || needsScout ? this.#scoutingSince : -Infinity;
    for (const quota of this.#quotas.values()) {
      at = Math.max(at, quota.spreadAt(now, this.inFlight, this.#lastTurnAt));
      // What was left is still there after a reset, but only an answer can say how much has come back.
      const isPastKnown = now >= quota.resetAt && this.inFlight >= quota.remaining;
      if (isPastKnown) unsureSince = Math.max(unsureSince, this.#scoutingSince, quota.resetAt);
    }
    if (this.#scouts === 0) return at;
    return Math.max(at, unsureSince + SCOUTING_STEP_MS * (Math.floor(Math.log2(this.#scouts)) + 1));
  }

  #roomAt(now: number, inFlight: number): number {
    let at = this.#blockedUntil;
    for (const quota of this.#quotas.values()) at = Math.max(at, quota.roomAt(now, inFlight));
    return at;
  }

  give(now: number, isProbe: boolean): Turn {
    const turn = { givenAt: now, isProbe, isUninformed: now >= this.#informedUntil, blocksBefore: this.#blocks };
    this.#turns.add(turn);
    if (isProbe) this.#nextProbeAt = Infinity;
    if (this.#scouts++ === 0) this.#scoutingSince = now;
    this.#lastTurnAt = now;
    return turn;
  }

  handBack(turn: Turn, now: number): void {
    if (!this.#turns.delete(turn)) return;
    if (turn.isProbe) this.#nextProbeAt = now + PROBE_GAP_MS;
    if (turn.blocksBefore === this.#blocks) this.#scouts--;
  }

  /** workerd stops a cancelled request's code where it stands, so its turn never comes back. */
  #forgetLostTurns(now: number): void {
    if (CALLS_SHARE_WORK) return;
    for (const turn of this.#turns) {
      if (now < turn.givenAt + MEMORY_MS) return;
      this.handBack(turn, turn.givenAt);
    }
  }

  /** Records a wait that the server asks for. It outranks the quotas, which may not be whole until much later. */
  block(waitMs: number, { now, serial, sentSoFar }: Arrival): void {
    const [sooner, later] = [Math.min(this.#blockedUntil, now + waitMs), Math.max(this.#blockedUntil, now + waitMs)];
    if (serial > this.#sentBeforeBlock) this.#blockedUntil = now + waitMs;
    // Of overlapping calls' waits the longest holds, unless nobody would sit it out and another is still running.
    else this.#blockedUntil = later > now + this.#thresholds.maxWait && sooner > now ? sooner : later;
    this.#sentBeforeBlock = sentSoFar;
    this.#informedUntil = -Infinity;
    this.#quotas.clear();
    this.#blocks++;
    this.#scouts = 0;
  }

  /** Records any other response. `onLow` is told of each quota that has just run low. */
  answered(quotas: readonly Quota[], isSuccess: boolean, arrival: Arrival, onLow: (quota: Quota) => void): void {
    const { now, serial } = arrival;
    if (serial <= this.#sentBeforeBlock) return;
    this.#blockedUntil = -Infinity;
    for (let place = 0; place < quotas.length; place++)
      this.#learn(quotas[place], keyOf(quotas, place), arrival, onLow);
    this.#informedUntil = now + MEMORY_MS;
    for (const [key, known] of this.#quotas) {
      // A later call got through a quota that was said to be spent, and its answer did not mention it.
      const isDisproved = isSuccess && serial > known.sentBefore && known.leftAt(now) === 0;
      if (now >= known.resetAt || isDisproved) this.#quotas.delete(key);
    }
  }

  #learn(quota: Quota, key: string | number, arrival: Arrival, onLow: (quota: Quota) => void): void {
    const { limit, remaining, resetAfterMs = quota.windowMs } = quota;
    // Some providers give a limit of 0 for a quota that they do not enforce.
    if (remaining === undefined || limit === 0) return;
    const known = this.#quotas.get(key);
    const { now, serial } = arrival;
    // Answers to overlapping calls arrive in any order, and the lowest count is the latest.
    if (known !== undefined && now < known.resetAt && serial <= known.sentBefore && remaining >= known.leftAt(now))
      return;
    const tenth = Math.max(Math.ceil((limit ?? 0) / 10), 1);
    const { slowBelow = Math.min(tenth, 5), lowBelow = tenth } = this.#thresholds;
    if (remaining >= lowBelow) this.#low?.delete(key);
    else if (!this.#low?.has(key)) {
      this.#low = (this.#low ?? new Set()).add(key);
      onLow(quota);
    }
    if (!resetAfterMs) return;
    this.#quotas.set(
      key,
      new KnownQuota(quota as Quota & { remaining: number }, resetAfterMs, slowBelow, arrival, known),
    );
  }
}
