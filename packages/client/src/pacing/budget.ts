// What is known of a server's limit, and so when the next call may go. Two ideas guard against what is not known:
// - Slow start: without a recent answer, one call goes ahead. While none comes, the calls in flight double at intervals.
// - A probe, as in a circuit breaker: a call that cannot sit out a wait is sent anyway, to see if the wait still applies.
import { CALLS_SHARE_WORK } from '@sluicegate/core/internal';
import type { Quota } from '../headers/quota.js';
import type { Settings } from '../options.js';
import type { ProviderResponse } from '../providers.js';

const SLOW_START_STEP_MS = 250;
/** How long an answer, or the lack of one, says anything about the present. */
const MEMORY_MS = 60_000;
/** The least time from the end of one probe to the next. */
const PROBE_GAP_MS = 60_000;
/** A window is taken to be no shorter than this. */
const SHORTEST_WINDOW_MS = 1000;

/** The right to send one attempt. It counts as in flight until it is released. */
export interface Permit {
  readonly priority: number;
  readonly serial: number;
  readonly grantedAt: number;
  /** Any kind but `'inOrder'` is for a call that could wait no longer. */
  readonly kind: 'inOrder' | 'early' | 'probe';
  /** Whether there was no recent answer to go by when it was granted. */
  readonly isUninformed: boolean;
  /** Whether a call of higher priority has taken its place. */
  isPreempted?: boolean;
}

/** A response, with when it came and what it means for other calls. */
export interface Answer extends ProviderResponse {
  readonly now: number;
  /** Its attempt's place in the scope's order of sending, from 1. */
  readonly serial: number;
  readonly sentSoFar: number;
  readonly isSuccess: boolean;
  /** How long later calls must wait, if the response was a refusal or asked for that. */
  readonly waitMs: number | undefined;
}

/** A quota is known by its name, or by its place in a response if it has no name of its own. */
function keyOf(quotas: readonly Quota[], place: number): string | number {
  const { name } = quotas[place];
  return name !== undefined && quotas.findIndex((other) => other.name === name) === place ? name : place;
}

/** A quota as the last answer left it. Each call in flight is counted as one more unit. */
class KnownQuota {
  readonly remaining: number;
  readonly resetAt: number;
  /** The number of calls that had been sent when this was learned. */
  readonly sentBefore: number;
  readonly #learnedAt: number;
  readonly #limit: number;
  readonly #refillMs: number | undefined;
  /** The window, or else the longest reset that has been seen. */
  readonly #windowMs: number;
  readonly #slowBelow: number;

  constructor(
    quota: Quota & { remaining: number; resetAfterMs: number },
    slowBelow: number,
    { now, sentSoFar }: Answer,
    before: KnownQuota | undefined,
  ) {
    const { remaining, resetAfterMs, limit = Infinity, refillMs } = quota;
    this.remaining = remaining;
    this.sentBefore = sentSoFar;
    this.#learnedAt = now;
    this.#limit = Math.max(limit, remaining);
    this.#refillMs = refillMs;
    this.#slowBelow = refillMs === undefined ? slowBelow : 0;
    const windowMs = refillMs ? refillMs * limit : quota.windowMs;
    this.#windowMs = windowMs ?? Math.max(resetAfterMs, before ? before.#windowMs : SHORTEST_WINDOW_MS);
    // On a rolling limit each call pushes the reset further out, yet the first one seen still frees nearly everything.
    const isStillLow =
      before !== undefined && now < before.resetAt && Math.max(before.remaining, remaining) < this.#slowBelow;
    this.resetAt = Math.min(now + resetAfterMs, isStillLow ? before.resetAt : Infinity);
  }

  /** What is left by now, calls in flight aside. */
  leftAt(now: number): number {
    if (now >= this.resetAt) return this.#limit;
    return this.remaining + (this.#refillMs ? Math.floor((now - this.#learnedAt) / this.#refillMs) : 0);
  }

  /** When the quota has room for one more call. */
  roomAt(now: number, inFlight: number): number {
    if (inFlight < this.leftAt(now)) return -Infinity;
    // Until an answer says more, each window after the reset is good for the limit.
    if (now >= this.resetAt) return this.resetAt + Math.floor(inFlight / this.#limit) * this.#windowMs;
    return this.#refillMs ? this.#learnedAt + (inFlight - this.remaining + 1) * this.#refillMs : this.resetAt;
  }

  /** When the next call should go, so that the last few are spread out until the reset. */
  spreadAt(now: number, inFlight: number, lastAt: number): number {
    const left = this.remaining - inFlight;
    if (now >= this.resetAt || left <= 0 || left >= this.#slowBelow) return -Infinity;
    return lastAt + Math.floor((this.resetAt - lastAt) / (left + 1));
  }
}

export class Budget {
  /** Until this, a response that is most likely a refusal is being read. */
  pausedUntil: number = -Infinity;
  readonly #settings: Settings;
  readonly #permits = new Set<Permit>();
  /** The permits in flight that slow start counts: those granted since the last refusal. */
  readonly #sinceRefusal = new Set<Permit>();
  /** When that set was last empty. */
  #slowStartAt = 0;
  #granted = 0;
  #lastGrantAt = -Infinity;
  /** `Infinity` while a probe is in flight. */
  #nextProbeAt = -Infinity;
  /** The end of the last refusal's wait. An answer to a later call clears it. */
  #refusedUntil = -Infinity;
  #sentBeforeRefusal = 0;
  /** Calls need no slow start until this, a while after the last answer. */
  #informedUntil = -Infinity;
  readonly #quotas = new Map<string | number, KnownQuota>();
  /** The quotas that have been reported as low, and have not recovered. */
  readonly #low = new Set<string | number>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get inFlight(): number {
    return this.#permits.size;
  }

  /** Whether the budget knows nothing worth keeping. */
  isStale(now: number): boolean {
    this.#releaseLostPermits(now);
    for (const { resetAt } of this.#quotas.values()) if (now < resetAt) return false;
    return this.inFlight === 0 && now >= Math.max(this.#refusedUntil, this.#informedUntil);
  }

  /** Until this, the server has said that it will refuse, whatever the calls in flight bring. */
  closedUntil(now: number): number {
    return this.#roomAt(now, 0);
  }

  /** Whether a permit is still good, after what other calls have learned since it was granted. */
  isValid(permit: Permit, now: number): boolean {
    if (permit.kind === 'probe') return true;
    // Any number of uninformed permits may be waiting for the limiter, so they must queue again once a quota is known.
    if (permit.isUninformed && now < this.#informedUntil && this.#quotas.size > 0) return false;
    return !permit.isPreempted && this.closedUntil(now) <= now;
  }

  #wasRefusedLately(now: number): boolean {
    return now < this.#refusedUntil + MEMORY_MS;
  }

  /** When the next call may go, unless an answer comes first. A retry always starts slowly, as it has few attempts. */
  nextAt(now: number, isRetry: boolean): number {
    this.#releaseLostPermits(now);
    let at = Math.max(this.#roomAt(now, this.inFlight), this.pausedUntil);
    // A limiter paces the calls itself, so they need no slow start until one is refused.
    const needsSlowStart = this.#settings.limiter ? this.#wasRefusedLately(now) : now >= this.#informedUntil;
    let slowSince = isRetry || needsSlowStart ? this.#slowStartAt : -Infinity;
    for (const quota of this.#quotas.values()) {
      at = Math.max(at, quota.spreadAt(now, this.inFlight, this.#lastGrantAt));
      // What was left is still there after a reset, but only an answer can say how much has come back.
      const isPastKnown = now >= quota.resetAt && this.inFlight >= quota.remaining;
      if (isPastKnown) slowSince = Math.max(slowSince, this.#slowStartAt, quota.resetAt);
    }
    if (this.#sinceRefusal.size === 0) return at;
    return Math.max(at, slowSince + SLOW_START_STEP_MS * (Math.floor(Math.log2(this.#sinceRefusal.size)) + 1));
  }

  #roomAt(now: number, inFlight: number): number {
    let at = this.#refusedUntil;
    for (const quota of this.#quotas.values()) at = Math.max(at, quota.roomAt(now, inFlight));
    return at;
  }

  grant(now: number, priority: number, kind: Permit['kind']): Permit {
    const isUninformed = now >= this.#informedUntil;
    const permit = { priority, serial: this.#granted++, grantedAt: now, kind, isUninformed };
    if (kind === 'probe') this.#nextProbeAt = Infinity;
    if (this.#sinceRefusal.size === 0) this.#slowStartAt = now;
    this.#lastGrantAt = now;
    this.#permits.add(permit);
    this.#sinceRefusal.add(permit);
    return permit;
  }

  /**
   * For a call that cannot wait any longer. It goes if there is no reason to expect a refusal. Otherwise it may go as
   * a probe, but not if it is a retry, which has a response to return.
   */
  grantEarly(now: number, priority: number, isRetry: boolean): Permit | undefined {
    const hasRoom = !this.#wasRefusedLately(now) && now >= this.#roomAt(now, this.inFlight);
    if (hasRoom) return this.grant(now, priority, 'early');
    return !isRetry && now >= this.#nextProbeAt ? this.grant(now, priority, 'probe') : undefined;
  }

  release(permit: Permit, now: number): void {
    if (this.#permits.delete(permit) && permit.kind === 'probe') this.#nextProbeAt = now + PROBE_GAP_MS;
    this.#sinceRefusal.delete(permit);
  }

  /** workerd stops a cancelled request's code where it stands, so its permit is never released. */
  #releaseLostPermits(now: number): void {
    if (CALLS_SHARE_WORK) return;
    for (const permit of this.#permits) {
      if (now < permit.grantedAt + MEMORY_MS) return;
      this.release(permit, permit.grantedAt);
    }
  }

  /** `onLow` is told of each quota that has just run low. */
  learn(answer: Answer, onLow: (quota: Quota) => void): void {
    if (answer.waitMs !== undefined) this.#learnWait(answer.now + answer.waitMs, answer);
    else if (answer.serial > this.#sentBeforeRefusal) this.#learnQuotas(answer, onLow);
  }

  /** A wait that the server asks for replaces the quotas, which may not be whole until much later. */
  #learnWait(until: number, { now, serial, sentSoFar }: Answer): void {
    const [sooner, later] = [Math.min(this.#refusedUntil, until), Math.max(this.#refusedUntil, until)];
    if (serial > this.#sentBeforeRefusal) this.#refusedUntil = until;
    // Of overlapping calls' waits the longer applies, unless it is past `maxWait` and the shorter is still running.
    else this.#refusedUntil = later > now + this.#settings.maxWait && sooner > now ? sooner : later;
    this.#sentBeforeRefusal = sentSoFar;
    this.#informedUntil = -Infinity;
    this.#quotas.clear();
    this.#sinceRefusal.clear();
  }

  #learnQuotas(answer: Answer, onLow: (quota: Quota) => void): void {
    const { quotas, now, serial, isSuccess } = answer;
    this.#refusedUntil = -Infinity;
    for (const [place, quota] of quotas.entries()) this.#learnQuota(quota, keyOf(quotas, place), answer, onLow);
    this.#informedUntil = now + MEMORY_MS;
    for (const [key, known] of this.#quotas) {
      // A later call got through a quota that was said to be spent, and its answer did not mention that quota.
      const isDisproved = isSuccess && serial > known.sentBefore && known.leftAt(now) === 0;
      if (now >= known.resetAt || isDisproved) this.#quotas.delete(key);
    }
  }

  #learnQuota(quota: Quota, key: string | number, answer: Answer, onLow: (quota: Quota) => void): void {
    const { limit, remaining, resetAfterMs = quota.windowMs } = quota;
    // Some providers give a limit of 0 for a quota that they do not enforce.
    if (remaining === undefined || limit === 0) return;
    const known = this.#quotas.get(key);
    const { now, serial } = answer;
    // Answers to overlapping calls arrive in any order, and the one with the least remaining is the latest.
    if (known && now < known.resetAt && serial <= known.sentBefore && remaining >= known.leftAt(now)) return;
    const tenth = Math.max(Math.ceil((limit ?? 0) / 10), 1);
    const { slowBelow = Math.min(tenth, 5), lowBelow = tenth } = this.#settings;
    if (remaining >= lowBelow) this.#low.delete(key);
    else if (!this.#low.has(key)) {
      this.#low.add(key);
      onLow(quota);
    }
    if (!resetAfterMs) return;
    this.#quotas.set(key, new KnownQuota({ ...quota, remaining, resetAfterMs }, slowBelow, answer, known));
  }
}
