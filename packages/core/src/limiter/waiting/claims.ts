// Keeps one line's waiters from starving another's, in this process or any other. A waiter that has waited in vain
// claims its cost, and the other waiters for that count leave that much room. A claim is the one entry of a short log
// beside the count, and weighs one more than the cost, so that no guard's capacity is 0.
import { LONGEST_HINT_MS } from '../../algorithms/apply.js';
import { refundOf } from '../../algorithms/refund.js';
import { slidingLogAlgorithm } from '../../algorithms/sliding-log.js';
import {
  followUp,
  type Item,
  isSlots,
  newRequest,
  type StoreRequest,
  type Terms,
  termsLike,
} from '../../model/request.js';
import type { SlidingLogRule } from '../../model/rule.js';
import type { Apply } from '../../model/store.js';
import { upsert } from '../../upsert.js';
import { correcting } from '../charges/corrections.js';
import { termsUnder } from '../own-terms.js';
import { adoptAnswer, hintFor, standBack } from './stand-back.js';
import type { WaitCall } from './waiter.js';

/** A claim that is not renewed, as when its process has died, lapses after this long. */
const LAPSE_MS = 3000;
/** A call is made again when the claims were not as it assumed. */
const MAX_TRIES = 3;

/** Plain data, so that a bundle which only waits needs no `slidingLog`. */
const CLAIM_RULE = { algorithm: 'slidingLog', limit: 2 ** 48 - 1, period: LAPSE_MS } as SlidingLogRule;

function claimTerms({ series, isGlobal }: Terms, capacity: number): Terms {
  return termsUnder(CLAIM_RULE, `${series}#claim`, { algorithm: slidingLogAlgorithm, capacity, isGlobal });
}

const unclaimedTerms = new WeakMap<Terms, Terms>();

/** An item that fits only while no more than this is claimed beside another item's count. */
function guardOf(item: Item, claimed: number): Item {
  const make = (): Terms => claimTerms(item.terms, claimed + 1);
  return followUp(item, 'fit', 0, claimed > 0 ? make() : upsert(unclaimedTerms, item.terms, make));
}

export const takesRoom = ({ role, cost }: Item): boolean => role === 'fit' && cost > 0;

const byKeyless = (one: Item, other: Item): number => Number(one.key === '') - Number(other.key === '');
const byName = (one: Item, other: Item): number => (one.terms.series < other.terms.series ? -1 : 1);
const byWidth = (one: Item, other: Item): number =>
  byKeyless(one, other) || one.terms.capacity - other.terms.capacity || byName(one, other);

/** In the order in which they are claimed: the narrowest first. */
export const slotsByWidth = (items: readonly Item[]): Item[] => items.filter(takesRoom).filter(isSlots).sort(byWidth);

/** One line's view of the claims on its counts, and its own. */
export class Claims {
  /** By series, the units that others had claimed when it last looked. */
  readonly #others = new Map<string, number>();
  /** The same series, but kept through questions that read no claims. */
  readonly #rivalled = new Set<string>();
  /** By series, the item that marks its own claim, and the way to its store. */
  readonly #own = new Map<string, { readonly item: Item; readonly apply: Apply }>();
  /** The series that have held up its present first waiter. */
  readonly #contested = new Set<string>();

  get hasOwn(): boolean {
    return this.#own.size > 0;
  }

  /** Whether there is anything to withdraw or forget. */
  get hasPressed(): boolean {
    return this.hasOwn || this.#contested.size > 0;
  }

  /** Those in which it has a claim. */
  get buckets(): string[] {
    return [...this.#own.values()].map(({ item }) => item.terms.bucket);
  }

  get knowsOthers(): boolean {
    return this.#others.size > 0;
  }

  /** For a question that reads no claims, after which they may have ended. */
  forgetOthers(): void {
    this.#others.clear();
  }

  /**
   * Applies a waiter's request, with room left for the claims of others, but for those in the `outranked` buckets.
   * `keptIn` is further room to leave, by bucket.
   */
  async ask(
    request: StoreRequest,
    { apply, countsAtOnce }: WaitCall,
    outranked: readonly string[],
    keptIn?: ReadonlyMap<string, number>,
  ): Promise<StoreRequest> {
    const { items } = request;
    let guarded = this.#heeded(items).filter(({ terms }) => !outranked.includes(terms.bucket));
    if (this.knowsOthers) for (const item of items) if (!guarded.includes(item)) this.#others.delete(item.terms.series);
    if (guarded.length > 0 && items.length + guarded.length > countsAtOnce) {
      // The store cannot check the claims in the same step, so they are read just before.
      const guards = this.#guardsOf(guarded);
      this.#learn(guarded, guards, await apply(newRequest(guards)));
      guarded = [];
    }
    for (let tries = 1; ; tries++) {
      const guards = this.#guardsOf(guarded);
      const narrowed = items.map((item) => this.#narrow(item, keptIn?.get(item.terms.bucket) ?? 0));
      const answer = await apply(newRequest(narrowed.concat(guards)));
      if (this.#learn(guarded, guards, answer) && !answer.admitted && tries < MAX_TRIES) continue;

      adoptAnswer(answer, request);
      const behindClaim = items.filter((item, index) => narrowed[index].terms !== item.terms);
      // A count's own wait cannot be told apart from what the kept room adds to it.
      const hasOwnWait = ({ status, used, cost, terms }: Item): boolean =>
        status !== 'open' || (!answer.admitted && keptIn?.has(terms.bucket) === true && used + cost > terms.capacity);
      if (behindClaim.some(hasOwnWait)) return standBack(request, apply, behindClaim);
      for (const item of behindClaim) item.retryAfterMs = Math.min(item.retryAfterMs, hintFor(item));
      for (const [index, item] of guarded.entries()) if (guards[index].retryAfterMs > 0) item.retryAfterMs ||= 1;
      return request;
    }
  }

  /**
   * The items in which it leaves room for a claim. Two claimants that each left room for the other could wait for good,
   * so a claimant does so only in counts of slots that it would claim next, where `#mayKeep` settles who gives way.
   */
  #heeded(items: readonly Item[]): Item[] {
    if (!this.hasOwn) return items.filter(takesRoom);
    const slots = slotsByWidth(items);
    const claimed = slots.filter(({ terms }) => this.#own.has(terms.series));
    const hasRateClaim = claimed.length < this.#own.size;
    return hasRateClaim ? [] : slots.slice(slots.indexOf(claimed.at(-1) as Item) + 1);
  }

  #guardsOf(items: readonly Item[]): Item[] {
    return items.map((item) => guardOf(item, this.#others.get(item.terms.series) ?? 0));
  }

  /** The same item, under a capacity that leaves out the room that is kept for others. */
  #narrow(item: Item, keptHere: number): Item {
    const { terms, role, cost } = item;
    const kept = takesRoom(item) ? Math.max(this.#others.get(terms.series) ?? 0, keptHere) : 0;
    return followUp(
      item,
      role,
      cost,
      kept > 0 ? termsLike(terms, { capacity: Math.max(terms.capacity - kept, 0) }) : terms,
    );
  }

  /** Notes the claims that these guards found. Returns whether any was not as assumed. */
  #learn(guarded: readonly Item[], guards: readonly Item[], { answeredBy }: StoreRequest): boolean {
    let wasMistaken = false;
    for (const [index, { terms }] of guarded.entries()) {
      const found = answeredBy === 'policy' ? 0 : Math.max(guards[index].used - 1, 0);
      if (found + 1 !== guards[index].terms.capacity) wasMistaken = true;
      if (found > 0) {
        this.#others.set(terms.series, found);
        this.#rivalled.add(terms.series);
      } else if (this.#rivalled.delete(terms.series)) this.#others.delete(terms.series);
    }
    return wasMistaken;
  }

  /**
   * Claims each open count that holds the request up, or renews its claim there. One that did so before is claimed
   * too once the wait is within its period, or two counts could take turns at holding it up for good. Any other claim
   * is left to lapse, so that room does not stand idle for a waiter who cannot use it. It never rejects.
   */
  async press(
    { items, at, answeredBy }: StoreRequest,
    apply: Apply,
    mayClaimSlot: (bucket: string) => boolean,
  ): Promise<void> {
    if (answeredBy !== 'store') return;
    for (const [series, { item }] of this.#own) if (item.era + LAPSE_MS <= at) this.#own.delete(series);
    const longestMs = Math.max(...items.map(({ role, retryAfterMs }) => (role === 'fit' ? retryAfterMs : 0)));
    // A caller's own slots may stay full for long, so it claims a shared one only once the narrower counts have room.
    // It keeps its claims on those, or they would be full again by the time that the shared one is not.
    const slots = slotsByWidth(items);
    const firstFull = slots.findIndex(({ retryAfterMs }) => retryAfterMs > 0);
    const isSlotNext = slots[firstFull]?.status === 'open' && longestMs <= LONGEST_HINT_MS;
    const presses = items.filter(takesRoom).map(async (item) => {
      const { series, rule } = item.terms;
      const own = this.#own.get(series)?.item;
      const holdsItUp = item.status === 'open' && item.retryAfterMs > Math.max(longestMs - LAPSE_MS, 0);
      const isKept =
        own !== undefined &&
        isSlotNext &&
        isSlots(item) &&
        slots.indexOf(item) < firstFull &&
        this.#mayKeep(item, slots[firstFull]);
      if (isSlots(item) && item !== slots[firstFull] && !isKept) return;
      if (holdsItUp && !isSlots(item)) this.#contested.add(series);
      const mayAgain = this.#contested.has(series) && typeof rule.period === 'number' && longestMs <= rule.period;
      if (!(holdsItUp || mayAgain || isKept) || (!own && this.#others.has(series))) return;
      // Several slots come free together only under a claim, so that one cannot wait for a turn.
      if (!own && isSlots(item) && item.cost === 1 && !mayClaimSlot(item.terms.bucket)) return;
      const weight = item.cost + 1;
      const claim = own
        ? followUp(own, 'renew', own.cost)
        : followUp(item, 'fit', weight, claimTerms(item.terms, weight));
      this.#own.delete(series);
      if ((await apply(newRequest([claim], correcting('store')))).admitted)
        this.#own.set(series, { item: claim, apply });
    });
    await Promise.allSettled(presses);
  }

  /**
   * Whether it may hold on to one count while it waits for the next. Callers can differ on which is narrower, so behind
   * another claim it goes by an order that all share.
   */
  #mayKeep(kept: Item, next: Item): boolean {
    return !this.#rivalled.has(next.terms.series) || (byKeyless(kept, next) || byName(kept, next)) < 0;
  }

  /** Withdraws its claims. Any that it fails to withdraw lapse. */
  withdraw(): Promise<unknown> {
    const withdrawals = [...this.#own.values()].map(async ({ item, apply }) =>
      apply(newRequest([refundOf(item)], correcting('store'))),
    );
    this.#own.clear();
    this.#contested.clear();
    return Promise.allSettled(withdrawals);
  }
}
