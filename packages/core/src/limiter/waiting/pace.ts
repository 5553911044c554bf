import { isSlots, type StoreRequest } from '../../model/request.js';
import type { Claims } from './claims.js';
import type { Refusal } from './refusal.js';
import { SLOT_CHECK_MS, slotClaimDelayMs } from './slot-queue.js';
import { isMissingTurns, type Waiter } from './waiter.js';

const UNITS_CHECK_MS = 1000;
/** A claimed slot stands idle until its claimant looks. */
const CLAIMED_SLOT_CHECK_MS = SLOT_CHECK_MS / 10;

/**
 * Waiters draw lots for a rate's claim. Otherwise it would always go to those that are woken, or told to come back, just
 * as the last claimant is served.
 */
const lotMs = (): number => UNITS_CHECK_MS * (1 - Math.random());

const slotCheckMs = (): number => Math.ceil(slotClaimDelayMs() / 2);

/** When a line that is held up claims room, and when it looks whether another process has handed some back. */
export class Pace {
  /** Whether units can come back without the line's being woken, as from another process. */
  readonly #isShared: boolean;
  readonly #claims: Claims;
  /** The line's, and not a waiter's: a process whose one slot serves each waiter in time must still claim a second. */
  #claimsSlotAt = 0;
  #hasMetClaim = false;

  constructor(isShared: boolean, claims: Claims) {
    this.#isShared = isShared;
    this.#claims = claims;
  }

  /** The least time before the next check. A claimant must see its room come free, and renew its claims. */
  pauseAfter({ denial }: Refusal, pauseInQueueMs: number): number {
    const { own } = this.#claims;
    if (own.isEmpty) return pauseInQueueMs;
    const awaitsClaimed = own.buckets.some((bucket) => denial.deniedBy.includes(bucket));
    return awaitsClaimed ? 0 : Math.min(pauseInQueueMs, UNITS_CHECK_MS);
  }

  /** Sets when a refused waiter next tries for a claim. Returns whether it should make or renew its claims now. */
  scheduleClaim(waiter: Waiter, { items }: StoreRequest, refusal: Refusal, now: number): boolean {
    const { knowsOthers } = this.#claims;
    // Within one process, lines take turns at a free slot. They need claims only to gather several, of one count or more,
    // or once another's claim has taken their turn.
    this.#hasMetClaim ||= knowsOthers;
    const gathersSlots = isMissingTurns(waiter) || items.some((item) => isSlots(item) && item.cost > 1);
    const hasTurns = refusal.isForSlot && !this.#isShared && !gathersSlots && !this.#hasMetClaim;
    if (waiter.leavesRoom === 'all' || hasTurns) return false;
    waiter.claimsAt ??= refusal.isForSlot ? this.#nextSlotClaim(now) : refusal.until + lotMs();
    const isTime = now >= waiter.claimsAt;
    // A loser that kept its time would always come after those who are woken, or draw, as the claimant is served.
    if (isTime && knowsOthers) waiter.claimsAt = now + (refusal.isForSlot ? slotCheckMs() : lotMs());
    return isTime;
  }

  #nextSlotClaim(now: number): number {
    if (this.#claimsSlotAt <= now) this.#claimsSlotAt = now + slotClaimDelayMs();
    return this.#claimsSlotAt;
  }

  nextCheck({ claimsAt = 0 }: Waiter, { isForSlot, until }: Refusal, now: number): number {
    return Math.min(until, now + this.#checkMs(isForSlot), claimsAt > now ? Math.ceil(claimsAt) : Infinity);
  }

  #checkMs(isForSlot: boolean): number {
    const { own, knowsOthers } = this.#claims;
    if (!this.#isShared && own.isEmpty && !knowsOthers) return Infinity;
    if (!isForSlot) return UNITS_CHECK_MS;
    return own.isEmpty ? slotCheckMs() : CLAIMED_SLOT_CHECK_MS;
  }
}
