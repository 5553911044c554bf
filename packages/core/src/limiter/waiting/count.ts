import type { Item } from '../../model/request.js';
import { byPriority, type Queued, SortedSet } from '../../sorted-set.js';
import { Claim } from './claim.js';

/** A line's first waiter. */
export interface Contender extends Queued {
  /** Has it look whether it can go on. With `mustAsk`, what it was last told may no longer hold. */
  wake(mustAsk: boolean): void;
}

/** A contender's place at a count. */
export interface Place {
  readonly contender: Contender;
  readonly count: Count;
  readonly limit: number;
  readonly cost: number;
  /** It waits for this count, or it has been through the queue and keeps its room while it waits for a later one. */
  readonly purpose: 'waits' | 'keeps';
}

/** The places with one limit and one purpose. */
interface Queue extends Pick<Place, 'limit' | 'purpose'> {
  readonly places: SortedSet<Place>;
}

const byContender = (one: Place, other: Place): boolean => byPriority(one.contender, other.contender);

const NO_QUEUES: readonly Queue[] = [];

/** A count that waiters of this process need, and their queues for it. */
export class Count {
  readonly series: string;
  readonly claim: Claim = new Claim();
  /** As of the last answer. It is `Infinity` while that is unknown, or the count is closed. */
  used: number = Infinity;
  /** The units that questions on their way ask for. */
  asked = 0;
  readonly #partition: string;
  readonly #key: string;
  /** None is empty. */
  #queues = NO_QUEUES;

  constructor({ terms, partition, key }: Item) {
    this.series = terms.series;
    this.#partition = partition;
    this.#key = key;
  }

  isFor({ terms, partition, key }: Item): boolean {
    return key === this.#key && partition === this.#partition && terms.series === this.series;
  }

  /** The room that a contender must leave to those ahead of it: all of it behind one that waits, or what one keeps. */
  roomKeptFrom(contender: Queued, ownLimit: number): number {
    let kept = 0;
    for (const { limit, purpose, places } of this.#queues) {
      const first = places.first as Place;
      if (limit < ownLimit || !byPriority(first.contender, contender)) continue;
      kept = Math.max(kept, purpose === 'waits' ? Infinity : first.cost);
    }
    return kept;
  }

  /** Hears how a question ended. If it `wasAnswered`, the item says what is in use. */
  noteAnswer({ cost, used, status }: Item, wasAnswered: boolean): void {
    this.asked -= cost;
    this.used = wasAnswered && status === 'open' ? used : Infinity;
    this.wake(false);
  }

  enter(place: Place): void {
    const { limit, purpose } = place;
    if (this.#queueOf(place) === undefined)
      this.#queues = this.#queues.concat({ limit, purpose, places: new SortedSet(byContender) });
    this.#queueOf(place)?.places.add(place);
  }

  leave(place: Place): void {
    const queue = this.#queueOf(place) as Queue;
    const wasFirst = queue.places.first === place;
    queue.places.delete(place);
    if (queue.places.size === 0) this.#queues = this.#queues.filter((one) => one !== queue);
    if (wasFirst) this.wake(true, place.limit);
  }

  /** Wakes the first that waits under each limit, up to `highestLimit`. */
  wake(mustAsk: boolean, highestLimit: number = Infinity): void {
    for (const { limit, purpose, places } of this.#queues) {
      if (purpose === 'waits' && limit <= highestLimit) places.first?.contender.wake(mustAsk);
    }
  }

  #queueOf({ limit, purpose }: Place): Queue | undefined {
    return this.#queues.find((queue) => queue.limit === limit && queue.purpose === purpose);
  }
}
