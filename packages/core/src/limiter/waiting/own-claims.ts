import { LONGEST_HINT_MS } from '../../algorithms/apply.js';
import { refundOf } from '../../algorithms/refund.js';
import { followUp, type Item, isSlots, newRequest, type StoreRequest } from '../../model/request.js';
import type { Apply } from '../../model/store.js';
import { correcting } from '../charges/corrections.js';
import { claimOf, LAPSE_MS } from './claim-items.js';
import { comesFirstForAll, slotsByWidth, takesRoom } from './claim-order.js';

/** By series, the units that others have claimed. It is 0 for a claim that may have ended since it was read. */
export type Rivals = ReadonlyMap<string, number>;

/**
 * How long a waiter may have a count's one claim, on the store's clock. A claim cannot help against callers with a higher
 * limit, who leave its room under theirs. Kept for good, it would starve the waiters that it could help.
 */
interface Turn {
  /** When the waiter would fit, if the claim held others back. */
  readonly dueAt: number;
  readonly endsAt: number;
}

interface Claim {
  readonly mark: Item;
  readonly apply: Apply;
  readonly turn: Turn;
}

const isOverLimit = ({ used, terms }: Item): boolean => used > terms.capacity;
const periodOf = ({ terms }: Item): number => (typeof terms.rule.period === 'number' ? terms.rule.period : 0);
const hasEnded = ({ dueAt, endsAt }: Turn, item: Item, now: number): boolean =>
  now > (isOverLimit(item) ? dueAt : endsAt);

/** The claims of one line's first waiter. */
export class OwnClaims {
  readonly #rivals: Rivals;
  readonly #bySeries = new Map<string, Claim>();
  /** The series of the rates that have held the waiter up. */
  readonly #contested = new Set<string>();
  #firstClaimAt: number | undefined;
  /** After a turn, it makes no new claim until others have had the time to. */
  #restsUntil = -Infinity;

  constructor(rivals: Rivals) {
    this.#rivals = rivals;
  }

  get isEmpty(): boolean {
    return this.#bySeries.size === 0;
  }

  /** Whether there is anything to withdraw or forget. */
  get hasPressed(): boolean {
    return this.#firstClaimAt !== undefined || this.#contested.size > 0;
  }

  /** Those in which it has a claim. */
  get buckets(): string[] {
    return [...this.#bySeries.values()].map(({ mark }) => mark.terms.bucket);
  }

  /**
   * The items in which it leaves room for a claim. Two claimants that each left room for the other could wait for good,
   * so a claimant does so only in counts of slots that it would claim next, where `#wantedSlots` settles who gives way.
   */
  heeded(items: readonly Item[]): Item[] {
    if (this.isEmpty) return items.filter(takesRoom);
    const slots = slotsByWidth(items);
    const claimed = slots.filter(({ terms }) => this.#bySeries.has(terms.series));
    const hasRateClaim = claimed.length < this.#bySeries.size;
    return hasRateClaim ? [] : slots.slice(slots.indexOf(claimed.at(-1) as Item) + 1);
  }

  /**
   * Makes or renews the claims that a refused request needs. Any other is left to lapse, so that room does not stand idle
   * for a waiter who cannot use it. It never rejects.
   */
  async press(
    { items, at, answeredBy }: StoreRequest,
    apply: Apply,
    mayClaimSlot: (bucket: string) => boolean,
  ): Promise<void> {
    if (answeredBy !== 'store') return;
    for (const [series, { mark }] of this.#bySeries) if (mark.era + LAPSE_MS <= at) this.#bySeries.delete(series);
    const longestMs = Math.max(...items.map(({ role, retryAfterMs }) => (role === 'fit' ? retryAfterMs : 0)));
    const wanted = [...this.#wantedRates(items, longestMs), ...this.#wantedSlots(items, longestMs)];
    const presses = wanted.map(async (item) => {
      const { series, bucket } = item.terms;
      const own = this.#bySeries.get(series);
      if (own !== undefined) {
        if (hasEnded(own.turn, item, at)) this.#restsUntil = at + LAPSE_MS;
        else await this.#send(series, { mark: followUp(own.mark, 'renew', own.mark.cost), apply, turn: own.turn });
        return;
      }
      if (this.#rivals.get(series) || at < this.#restsUntil) return;
      // Several slots come free together only under a claim, so that one cannot wait for a turn.
      if (isSlots(item) && item.cost === 1 && !mayClaimSlot(bucket)) return;
      await this.#send(series, { mark: claimOf(item), apply, turn: this.#newTurn(item, longestMs, at) });
    });
    await Promise.allSettled(presses);
  }

  /**
   * Each that holds the request up. One that did so before is claimed too once the wait is within its period, or two
   * counts could take turns at holding it up for good.
   */
  #wantedRates(items: readonly Item[], longestMs: number): Item[] {
    const rates = items.filter((item) => takesRoom(item) && !isSlots(item));
    const holdsItUp = ({ status, retryAfterMs }: Item): boolean =>
      status === 'open' && retryAfterMs > Math.max(longestMs - LAPSE_MS, 0);
    for (const { terms } of rates.filter(holdsItUp)) this.#contested.add(terms.series);
    return rates.filter(
      (item) => holdsItUp(item) || (this.#contested.has(item.terms.series) && longestMs <= periodOf(item)),
    );
  }

  /**
   * A caller's own slots may stay full for long, so it claims a shared one only once the narrower counts have room. It
   * keeps its claims on those, or they would be full again by the time that the shared one is not.
   */
  #wantedSlots(items: readonly Item[], longestMs: number): Item[] {
    const slots = slotsByWidth(items);
    const firstFull = slots.findIndex(({ retryAfterMs }) => retryAfterMs > 0);
    const next: Item | undefined = slots[firstFull];
    // Only a higher limit can have taken more slots than this one allows.
    if (next?.status !== 'open' || isOverLimit(next) || next.retryAfterMs <= longestMs - LAPSE_MS) return [];
    const isKept = (item: Item): boolean =>
      longestMs <= LONGEST_HINT_MS &&
      this.#bySeries.has(item.terms.series) &&
      (!this.#rivals.has(next.terms.series) || comesFirstForAll(item, next));
    return [...slots.slice(0, firstFull).filter(isKept), next];
  }

  /** Turns grow, so that one is long enough in the end, however long slots are renewed. */
  #newTurn(item: Item, waitMs: number, now: number): Turn {
    this.#firstClaimAt ??= now;
    const lastsMs = Math.max(2 * Math.max(waitMs, periodOf(item), LAPSE_MS), now - this.#firstClaimAt);
    return { dueAt: now + waitMs, endsAt: now + lastsMs };
  }

  async #send(series: string, claim: Claim): Promise<void> {
    this.#bySeries.delete(series);
    const { admitted } = await claim.apply(newRequest([claim.mark], correcting('store')));
    if (admitted) this.#bySeries.set(series, claim);
  }

  /** Any that it fails to withdraw lapse. */
  withdraw(): Promise<unknown> {
    const withdrawals = [...this.#bySeries.values()].map(async ({ mark, apply }) =>
      apply(newRequest([refundOf(mark)], correcting('store'))),
    );
    this.#bySeries.clear();
    this.#contested.clear();
    this.#firstClaimAt = undefined;
    this.#restsUntil = -Infinity;
    return Promise.allSettled(withdrawals);
  }
}
