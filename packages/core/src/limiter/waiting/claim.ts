// Turns between processes. Beside a count stands at most one claim: "waiting since then, under this limit, for this much".
// It is one short lease whose weight holds those three numbers, so every store can check it in the step that decides.
import { concurrencyAlgorithm } from '../../algorithms/lease-list.js';
import { followUp, type Item, newRequest, refundOf, type Terms, termsLike } from '../../model/request.js';
import type { ConcurrencyRule } from '../../model/rule.js';
import { upsert } from '../../upsert.js';
import type { WaitingLimiter } from './wait-call.js';

/** A claim that is not renewed, as when its process has died, lapses after this long. */
const LAPSE_MS = 3000;
/** A waiter asks at least once a second, so it renews in time. */
const RENEW_AFTER_MS = 1500;
/** Plain data, so that a bundle which only waits needs no `concurrency`. */
const RULE = { algorithm: 'concurrency', limit: 2 ** 48 - 1, lease: LAPSE_MS } as ConcurrencyRule;

// A weight is 12 bits for the limit, 24 for when the wait began, and 12 for the cost. A stronger claim weighs more.
const [AMOUNTS, TIMES, TIME_STEP_MS] = [2 ** 12, 2 ** 24, 16];

/** Amounts go by steps of about 1%, rounded up. Those up to 90 are exact. */
const codeOf = (amount: number): number => Math.ceil(64 * Math.log2(amount)) + 1;
const costIn = (weight: number): number => Math.floor(2 ** (((weight % AMOUNTS) - 1) / 64));

/** Claims that weigh less than this were made under a lower limit. */
const floorOf = ({ capacity }: Terms): number => codeOf(capacity) * TIMES * AMOUNTS;

const weightOf = ({ terms, cost }: Item, since: number): number =>
  floorOf(terms) + (TIMES - 1 - (Math.floor(since / TIME_STEP_MS) % TIMES)) * AMOUNTS + codeOf(cost);

/** Whether a claim has a higher limit than another, or the same and a longer wait. Times go round in three days. */
function outranks(weight: number, other: number): boolean {
  const [rank, otherRank] = [Math.floor(weight / AMOUNTS), Math.floor(other / AMOUNTS)];
  if (Math.floor(rank / TIMES) !== Math.floor(otherRank / TIMES)) return rank > otherRank;
  return rank !== otherRank && (rank - otherRank + TIMES) % TIMES < TIMES / 2;
}

const claimTerms = (terms: Terms, capacity: number): Terms =>
  termsLike(terms, { series: `${terms.series}#turn`, rule: RULE, algorithm: concurrencyAlgorithm, capacity });

const unclaimedTerms = new WeakMap<Terms, Terms>();

/** What this process knows of one count's claim, and its own if it has made one. */
export class Claim {
  /** Set while a change is on its way to the store. It never rejects. */
  changing: Promise<void> | undefined;
  /** The weight that was last read, or 0. */
  #seen = 0;
  #own: Item | undefined;
  #claimant: object | undefined;

  /** The weight of another process's claim, or 0. */
  get #rival(): number {
    return this.#seen === this.#own?.cost ? 0 : this.#seen;
  }

  /** The room that an item must leave, if its waiter has been first in its process `since` then. */
  roomKeptFrom(item: Item, since: number | undefined): number {
    const rival = this.#rival;
    if (rival === 0 || rival < floorOf(item.terms)) return 0;
    return since === undefined || outranks(rival, weightOf(item, since)) ? costIn(rival) : 0;
  }

  /** An item that reads the claim, and refuses its request if that is stronger than what is known here. */
  guardFor(item: Item): Item {
    const { terms } = item;
    const known = Math.max(this.#seen, this.#own?.cost ?? 0);
    const unclaimed = upsert(unclaimedTerms, terms, () => claimTerms(terms, floorOf(terms)));
    return followUp(item, 'fit', 0, known > unclaimed.capacity ? claimTerms(terms, known) : unclaimed);
  }

  read(guard: Item): void {
    this.#seen = guard.used;
  }

  /** Makes or renews a claim for the item, unless another process has a better right. `at` is the store's time. */
  make(claimant: object, item: Item, since: number, at: number, limiter: WaitingLimiter): void {
    const weight = weightOf(item, since);
    if (this.changing !== undefined || (this.#rival > 0 && !outranks(weight, this.#rival))) return;
    const own = this.#seen === weight && this.#own?.cost === weight ? this.#own : undefined;
    this.#claimant = claimant;
    if (own?.mark !== undefined && at < own.mark.time + RENEW_AFTER_MS) return;
    const lease = own ? followUp(own, 'renew', weight) : followUp(item, 'fit', weight, claimTerms(item.terms, weight));
    const items = own || this.#seen === 0 ? [lease] : [followUp(lease, 'clear', 0), lease];
    // Questions that follow it to the store must know it for their own.
    this.#own = lease;
    this.#change(async () => {
      const sends = items.map((one) => limiter.applyToStore(newRequest([one])));
      const answers = await Promise.all(sends).catch(() => []);
      if (!answers.at(-1)?.admitted) this.#own = undefined;
      this.#seen = this.#own ? weight : lease.used;
    });
  }

  withdraw(claimant: object, limiter: WaitingLimiter): void {
    if (this.#claimant !== claimant) return;
    this.#claimant = undefined;
    this.#change(async () => {
      const own = this.#own;
      if (own === undefined) return;
      await limiter.applyToStore(newRequest([refundOf(own)]));
      // Until now, answers that were on their way could still show it.
      this.#seen = this.#rival;
      this.#own = undefined;
    });
  }

  /** A change that fails is left to lapse, or made again after the next refusal. */
  #change(send: () => Promise<void>): void {
    const end = (): void => {
      if (this.changing === changing) this.changing = undefined;
    };
    const changing = (this.changing?.then(send) ?? send()).then(end, end);
    this.changing = changing;
  }
}
