import { LONGEST_HINT_MS } from '../../algorithms/lease-list.js';
import { followUp, type Item, isSlots, newRequest, refundOf, type StoreRequest } from '../../model/request.js';
import type { Apply } from '../../model/store.js';
import { bindingOn, claimOf, LAPSE_MS } from './claim-items.js';
import { comesFirstForAll, ratesIn, slotsByWidth, takesRoom } from './claim-order.js';
import { RateTruce } from './rate-truce.js';

/** By series, the weight of another's claim. It is 0 for one that may have ended since it was read. */
export type Rivals = ReadonlyMap<string, number>;

interface Claim {
  readonly mark: Item;
  readonly apply: Apply;
}

const applyAlone = async (item: Item, apply: Apply): Promise<StoreRequest> => apply(newRequest([item]));

/** Whether the item's wait is about the longest, and is one that a claim can end. */
const holdsUp = ({ status, retryAfterMs }: Item, longestMs: number): boolean =>
  status === 'open' && retryAfterMs > Math.max(longestMs - LAPSE_MS, 0);

/** The claims of one line's first waiter. */
export class OwnClaims {
  readonly #rivals: Rivals;
  readonly #bySeries = new Map<string, Claim>();
  /** The series that it claims even when they have room: rates that have held it up, and slots that have cost it a claim. */
  readonly #contested = new Set<string>();
  /** Made by its first press. */
  #truce: RateTruce | undefined;

  constructor(rivals: Rivals) {
    this.#rivals = rivals;
  }

  get isEmpty(): boolean {
    return this.#bySeries.size === 0;
  }

  /** Whether there is anything to withdraw or forget. */
  get hasPressed(): boolean {
    return !this.isEmpty || this.#truce !== undefined;
  }

  /** Those in which it has a claim. */
  get buckets(): string[] {
    return [...this.#bySeries.values()].map(({ mark }) => mark.terms.bucket);
  }

  /**
   * The items in which it leaves room for a claim. Two claimants that each left room for the other could wait for good. So
   * one with a claim on a rate heeds none on rates, and with slots `#fromFirstRival` settles who goes first.
   */
  heeded(items: readonly Item[]): Item[] {
    if (this.isEmpty) return items.filter(takesRoom);
    const hasRateClaim = ratesIn(items).some((item) => this.#isClaimed(item));
    return items.filter((item) => takesRoom(item) && !this.#isClaimed(item) && (isSlots(item) || !hasRateClaim));
  }

  #isClaimed({ terms }: Item): boolean {
    return this.#bySeries.has(terms.series);
  }

  /**
   * Makes or renews the claims that a refused request needs. Any other is left to lapse, so that room does not stand idle
   * for a waiter who cannot use it. It never rejects.
   */
  async press(
    { items: asked, at, answeredBy }: StoreRequest,
    apply: Apply,
    mayClaimSlot: (bucket: string) => boolean,
  ): Promise<void> {
    if (answeredBy !== 'store') return;
    for (const [series, { mark }] of this.#bySeries)
      if ((mark.mark?.time ?? 0) + LAPSE_MS <= at) this.#bySeries.delete(series);
    this.#truce ??= new RateTruce();
    const items = this.#truce.claimableIn(asked, at);
    const longestMs = Math.max(...items.map(({ role, retryAfterMs }) => (role === 'fit' ? retryAfterMs : 0)));
    for (const rate of ratesIn(items)) if (holdsUp(rate, longestMs)) this.#contested.add(rate.terms.series);
    const [rivalled, ...outOfTurn] = this.#fromFirstRival(items);
    const inRivalsWay = outOfTurn.filter((item) => this.#isClaimed(item));
    if (inRivalsWay.length > 0) this.#contested.add(rivalled.terms.series);
    const wanted = [...this.#wantedRates(items, longestMs), ...this.#wantedSlots(items, longestMs)];
    await Promise.allSettled([
      ...inRivalsWay.map(({ terms }) => this.#giveUp(terms.series)),
      ...wanted.filter((item) => !outOfTurn.includes(item)).map((item) => this.#pressOn(item, apply, mayClaimSlot)),
    ]);
  }

  /**
   * The first count in which another's claim holds it up, and the slots that come later. Rates are claimed first, and then
   * slots in their order, so that claimant may need those next.
   */
  #fromFirstRival(items: readonly Item[]): Item[] {
    const ordered = [...ratesIn(items), ...slotsByWidth(items)];
    const first = ordered.findIndex(({ terms, retryAfterMs }) => retryAfterMs > 0 && this.#rivals.get(terms.series));
    return first < 0 ? [] : [ordered[first], ...ordered.slice(first + 1).filter(isSlots)];
  }

  /**
   * Each that holds the request up. One that did so before is claimed too once the wait is short or within its period, or
   * two counts could take turns at holding it up for good.
   */
  #wantedRates(items: readonly Item[], longestMs: number): Item[] {
    const mayAgain = ({ terms: { series, rule } }: Item): boolean =>
      this.#contested.has(series) &&
      (longestMs <= LONGEST_HINT_MS ||
        ('period' in rule && typeof rule.period === 'number' && longestMs <= rule.period));
    return ratesIn(items).filter((item) => holdsUp(item, longestMs) || mayAgain(item));
  }

  /**
   * A caller's own slots may stay full for long, so it claims a shared one only once the narrower counts have room. It
   * keeps its claims on those, or they would be full again by the time that the shared one is not.
   */
  #wantedSlots(items: readonly Item[], longestMs: number): Item[] {
    const slots = slotsByWidth(items);
    const firstFull = slots.findIndex(({ retryAfterMs }) => retryAfterMs > 0);
    const next: Item | undefined = slots[firstFull];
    if (next === undefined || !holdsUp(next, longestMs)) return [];
    const isKept = (item: Item): boolean =>
      longestMs <= LONGEST_HINT_MS &&
      (this.#isClaimed(item) || this.#contested.has(item.terms.series)) &&
      (!this.#rivals.has(next.terms.series) || comesFirstForAll(item, next));
    return [...slots.slice(0, firstFull).filter(isKept), next];
  }

  async #pressOn(item: Item, apply: Apply, mayClaimSlot: (bucket: string) => boolean): Promise<void> {
    const { series, bucket } = item.terms;
    const own = this.#bySeries.get(series)?.mark;
    if (own !== undefined) return this.#send(series, followUp(own, 'renew', own.cost), apply);
    if (this.#rivals.get(series)) return;
    // Several slots come free together only under a claim, so that one cannot wait for a turn. Nor can a waiter that is
    // gathering claims, since those whose turn it is may be behind them.
    const isGathering = !this.isEmpty || this.#contested.size > 0;
    if (isSlots(item) && item.cost === 1 && !isGathering && !mayClaimSlot(bucket)) return;
    const mark = claimOf(item);
    await this.#send(series, mark, apply);
    const metLowerLimit = mark.used > 0 && bindingOn(item, mark.used) === 0;
    if (!metLowerLimit) return;
    await applyAlone(followUp(mark, 'clear', 0), apply);
    await this.#send(series, claimOf(item), apply);
  }

  async #send(series: string, mark: Item, apply: Apply): Promise<void> {
    this.#bySeries.delete(series);
    if ((await applyAlone(mark, apply)).admitted) this.#bySeries.set(series, { mark, apply });
  }

  async #giveUp(series: string): Promise<void> {
    const { mark, apply } = this.#bySeries.get(series) as Claim;
    this.#bySeries.delete(series);
    await applyAlone(refundOf(mark), apply);
  }

  /** Any that it fails to withdraw lapse. */
  withdraw(): Promise<unknown> {
    this.#contested.clear();
    this.#truce = undefined;
    return Promise.allSettled([...this.#bySeries.keys()].map((series) => this.#giveUp(series)));
  }
}
