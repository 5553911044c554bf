// Turns between processes. Each count has at most one claim, which says: "I have waited since this time, under this limit,
// for this cost". It is stored as a short lease whose weight packs those three numbers, so every store can check it in
// the step that decides.
import { concurrencyAlgorithm } from '../../algorithms/concurrency.js';
import { upsert } from '../../maps.js';
import { followUp, type Item, newRequest, refundOf, type Terms, termsLike } from '../../model/request.js';
import type { ConcurrencyRule } from '../../model/rule.js';
import type { WaitingLimiter } from './wait-call.js';

/** A claim that is not renewed, as when its process has died, lapses after this long. */
const LAPSE_MS = 3000;
/** A waiter tries at least once a second, so it renews in time. */
const RENEW_AFTER_MS = 1500;
/** Plain data, so that a bundle which only waits needs no `concurrency`. */
const RULE = { algorithm: 'concurrency', limit: 2 ** 48 - 1, lease: LAPSE_MS } as ConcurrencyRule;

// A weight is 12 bits for the limit, 24 for when the wait began, and 12 for the cost. A stronger claim weighs more.
const [AMOUNTS, TIMES, TIME_STEP_MS] = [2 ** 12, 2 ** 24, 16];

/** Rounds an amount up to a step of about 1%. Amounts up to 90 stay exact. */
const codeOf = (amount: number): number => Math.ceil(64 * Math.log2(amount)) + 1;
const costIn = (weight: number): number => Math.floor(2 ** (((weight % AMOUNTS) - 1) / 64));

/** Claims that weigh less than this were made under a lower limit. */
const leastWeightOf = ({ capacity }: Terms): number => codeOf(capacity) * TIMES * AMOUNTS;

const weightOf = ({ terms, cost }: Item, since: number): number =>
  leastWeightOf(terms) + (TIMES - 1 - (Math.floor(since / TIME_STEP_MS) % TIMES)) * AMOUNTS + codeOf(cost);

/** Whether a claim has a higher limit than another, or the same and a longer wait. Times wrap around after three days. */
function outranks(weight: number, other: number): boolean {
  const [rank, otherRank] = [Math.floor(weight / AMOUNTS), Math.floor(other / AMOUNTS)];
  if (Math.floor(rank / TIMES) !== Math.floor(otherRank / TIMES)) return rank > otherRank;
  return rank !== otherRank && (rank - otherRank + TIMES) % TIMES < TIMES / 2;
}

const claimTerms = (terms: Terms, capacity: number): Terms =>
  termsLike(terms, { series: `${terms.series}#turn`, rule: RULE, algorithm: concurrencyAlgorithm, capacity });

const unclaimedTerms = new WeakMap<Terms, Terms>();

/** What this process knows of one count's claim, and its own claim if it has made one. */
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

  /** The room that an item must leave to another process. `since` is when its waiter became first in this one. */
  roomKeptFrom(item: Item, since: number | undefined): number {
    const rival = this.#rival;
    if (rival === 0 || rival < leastWeightOf(item.terms)) return 0;
    return since === undefined || outranks(rival, weightOf(item, since)) ? costIn(rival) : 0;
  }

  /** An item that reads the claim, and refuses its request if the claim is stronger than any known here. */
  checkFor(item: Item): Item {
    const { terms } = item;
    const known = Math.max(this.#seen, this.#own?.cost ?? 0);
    const unclaimed = upsert(unclaimedTerms, terms, () => claimTerms(terms, leastWeightOf(terms)));
    return followUp(item, 'fit', 0, known > unclaimed.capacity ? claimTerms(terms, known) : unclaimed);
  }

  read(check: Item): void {
    this.#seen = check.used;
  }

  /** Makes or renews a claim for the item, unless another process's claim outranks it. `at` is the store's time. */
  make(claimant: object, item: Item, since: number, at: number, limiter: WaitingLimiter): void {
    const weight = weightOf(item, since);
    if (this.changing !== undefined || (this.#rival > 0 && !outranks(weight, this.#rival))) return;
    const own = this.#seen === weight && this.#own?.cost === weight ? this.#own : undefined;
    this.#claimant = claimant;
    if (own?.mark !== undefined && at < own.mark.time + RENEW_AFTER_MS) return;
    const lease = own ? followUp(own, 'renew', weight) : followUp(item, 'fit', weight, claimTerms(item.terms, weight));
    const items = own || this.#seen === 0 ? [lease] : [followUp(lease, 'clear', 0), lease];
    // Set before it is sent, so that later attempts recognise the claim as this process's.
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
      // Forgotten only now, since answers in flight could still show the claim.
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
