// Keeps one line's waiters from starving another's, in this process or any other. A waiter that has waited in vain
// claims its cost, and the other waiters for that count leave that much room.
import { followUp, type Item, newRequest, type StoreRequest, termsLike } from '../../model/request.js';
import { bindingOn, guardOf, unitsOf } from './claim-items.js';
import { takesRoom } from './claim-order.js';
import { OwnClaims } from './own-claims.js';
import { adoptAnswer, hintFor, standBack } from './stand-back.js';
import type { WaitCall } from './waiter.js';

/** A call is made again when the claims were not as it assumed. */
const MAX_TRIES = 3;

/** One line's view of the claims on its counts. */
export class Claims {
  readonly #rivals = new Map<string, number>();
  readonly own: OwnClaims = new OwnClaims(this.#rivals);

  get knowsOthers(): boolean {
    return [...this.#rivals.values()].some((weight) => weight > 0);
  }

  /** For a question that does not read their claims, after which those may have ended. */
  forgetOthers(butIn: readonly Item[] = []): void {
    for (const series of this.#rivals.keys()) {
      if (!butIn.some(({ terms }) => terms.series === series)) this.#rivals.set(series, 0);
    }
  }

  /**
   * Applies a waiter's request, with room left for the claims of others, but for those in the `outranked` buckets.
   * `keptIn` is further room to leave, by bucket. One that only `looks` charges nothing, but must learn of claims too, or
   * it would make its own out of turn.
   */
  async ask(
    request: StoreRequest,
    { apply, countsAtOnce }: WaitCall,
    outranked: readonly string[],
    keptIn?: ReadonlyMap<string, number>,
    looks = false,
  ): Promise<StoreRequest> {
    const { items } = request;
    let guarded = this.own.heeded(items).filter(({ terms }) => !outranked.includes(terms.bucket));
    if (this.#rivals.size > 0) this.forgetOthers(guarded);
    if (guarded.length > 0 && items.length + guarded.length > countsAtOnce) {
      // The store cannot check the claims in the same step, so they are read just before.
      const guards = this.#guardsOf(guarded);
      this.#learn(guarded, guards, await apply(newRequest(guards)));
      guarded = [];
    }
    for (let tries = 1; ; tries++) {
      const guards = this.#guardsOf(guarded);
      const narrowed = items.map((item) => this.#narrow(item, keptIn?.get(item.terms.bucket) ?? 0));
      const asked = newRequest(narrowed.concat(guards));
      const answer = await (looks ? standBack(asked, apply, []) : apply(asked));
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

  #guardsOf(items: readonly Item[]): Item[] {
    return items.map((item) => guardOf(item, this.#assumedOn(item)));
  }

  #assumedOn(item: Item): number {
    return bindingOn(item, this.#rivals.get(item.terms.series) ?? 0);
  }

  /** The same item, under a capacity that leaves out the room that is kept for others. */
  #narrow(item: Item, keptHere: number): Item {
    const { terms, role, cost } = item;
    const kept = takesRoom(item) ? Math.max(unitsOf(this.#assumedOn(item)), keptHere) : 0;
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
    for (const [index, item] of guarded.entries()) {
      const { used, terms } = guards[index];
      const found = answeredBy === 'policy' ? 0 : bindingOn(item, used);
      if (found !== bindingOn(item, terms.capacity)) wasMistaken = true;
      if (found > 0) this.#rivals.set(item.terms.series, found);
      else this.#rivals.delete(item.terms.series);
    }
    return wasMistaken;
  }
}
