import { upsert } from '../upsert.js';
import type { Call } from './call.js';

/** A queued call. It stands in several lanes, and leaves them all when one of them gets its turn. */
interface Ticket {
  /** `undefined` once it has left. */
  call: Call | undefined;
  readonly lanes: readonly Lane[];
  /** Calls that were made at once with it, before it, on a count that they share. They leave first. */
  readonly after: readonly Ticket[];
}

/** Tickets in the order that they came. */
class Lane {
  size = 0;
  #tickets: Ticket[] = [];
  #front = 0;

  get last(): Ticket | undefined {
    return this.#tickets.at(-1);
  }

  push(ticket: Ticket): void {
    this.#tickets.push(ticket);
    this.size++;
  }

  /** The oldest that has not left. */
  first(): Ticket | undefined {
    while (this.#front < this.#tickets.length && this.#tickets[this.#front].call === undefined) this.#front++;
    if (this.#front > 64 && this.#front * 2 > this.#tickets.length) {
      this.#tickets = this.#tickets.slice(this.#front);
      this.#front = 0;
    }
    return this.#tickets[this.#front];
  }
}

/** The lanes of one bucket, one for each key, which take turns. */
class Rotation {
  readonly #lanes = new Map<string, Lane>();
  #turns: Iterator<[string, Lane]> | undefined;
  #current: Lane | undefined;

  get size(): number {
    return this.#lanes.size;
  }

  find(name: string): Lane | undefined {
    return this.#lanes.get(name);
  }

  open(name: string): Lane {
    return upsert(this.#lanes, name, () => new Lane());
  }

  /** The lane whose turn it is. A new lane is last in the present round. */
  current(): Lane | undefined {
    while (!this.#current?.size && this.#lanes.size > 0) {
      this.#turns ??= this.#lanes.entries();
      const turn = this.#turns.next();
      if (turn.done) this.#turns = undefined;
      else if (turn.value[1].size > 0) this.#current = turn.value[1];
      else this.#lanes.delete(turn.value[0]);
    }
    return this.#current?.size ? this.#current : undefined;
  }

  endTurn(): void {
    this.#current = undefined;
  }
}

/** A call is `'blocked'` by a batch that has one of its keys, while other calls can still go. */
export type Offer = 'taken' | 'blocked' | 'no room';

/** What the backlog hands its calls to. */
export interface Loader {
  /** With `onlyRepeats`, it has room only for a call that joins a run of equal ones. */
  offer(call: Call, onlyRepeats: boolean): Offer;
  /** Keeps back later calls that would go on blocking this one. */
  holdFor(call: Call): void;
}

/** A rotation is left for now after this many blocked lanes in a row, so that a flush is never long. */
const MOST_BLOCKED = 64;

/** The rotations that a call stands in, each with the name of its lane there. */
function placesOf({ request: { items }, plan }: Call): [rotation: string, lane: string][] {
  // A waiter's request has two items for a bucket, which both have its key.
  const byBucket = new Map(
    items.map(({ terms, partition, key }) => [`${plan.limiter}|${terms.bucket}`, partition + key]),
  );
  const places = [...byBucket];
  const tenant = items.find(({ partition }) => partition !== '')?.partition;
  if (tenant !== undefined) places.push(['', tenant]);
  return places;
}

/**
 * The calls that could not be sent at once, in a fair order. In every bucket the keys take turns, as do the tenants,
 * and a call leaves with the first turn that it gets. So a caller waits for a flood only if it shares every key with it.
 */
export class Backlog {
  readonly #all = new Lane();
  readonly #rotations = new Map<string, Rotation>();

  get size(): number {
    return this.#all.size;
  }

  get oldest(): Call | undefined {
    return this.#all.first()?.call;
  }

  add(call: Call): void {
    const lanes = placesOf(call).map(([rotationName, laneName]) =>
      upsert(this.#rotations, rotationName, () => new Rotation()).open(laneName),
    );
    const after: Ticket[] = [];
    for (const { last } of lanes) if (call.burst !== 0 && last?.call?.burst === call.burst) after.push(last);
    lanes.push(this.#all);
    const ticket = { call, lanes, after };
    for (const lane of lanes) lane.push(ticket);
  }

  /** Whether, in some bucket, the call's key has far less than an equal share of the backlog. */
  isModest(call: Call): boolean {
    return placesOf(call).some(([rotationName, laneName]) => {
      const rotation = this.#rotations.get(rotationName);
      return 2 * ((rotation?.find(laneName)?.size ?? 0) + 1) * (rotation?.size ?? 0) <= this.size;
    });
  }

  removeOldest(): void {
    this.#remove(this.#all.first() as Ticket);
  }

  /** Offers calls, in the fair order, until the loader can take no more. */
  unload(loader: Loader): void {
    // Calls that lock its keys in turn could otherwise block the oldest for good.
    const { oldest } = this;
    if (oldest?.route.exclusive && this.#serve(this.#all, loader) === 'blocked') loader.holdFor(oldest);
    // On a cluster, room for no more batches can leave room in those begun, which only their own callers can use.
    for (const lane of this.#takeTurns(loader)) while (this.#serve(lane, loader) === 'taken');
  }

  /** Stops at the first lane for which there is no room, which keeps its turn. Returns the lanes that got shorter. */
  #takeTurns(loader: Loader): Set<Lane> {
    const served = new Set<Lane>();
    const blocked = new Map<Rotation, number>();
    for (let active = true; active; ) {
      active = false;
      for (const [name, rotation] of [...this.#rotations]) {
        const blockedInARow = blocked.get(rotation) ?? 0;
        const lane = rotation.current();
        if (lane === undefined || blockedInARow >= Math.min(rotation.size, MOST_BLOCKED)) continue;
        const { lanes } = lane.first() as Ticket;
        const offer = this.#serve(lane, loader);
        if (offer === 'no room') return served;
        if (offer === 'taken') for (const one of lanes) served.add(one);
        blocked.set(rotation, offer === 'taken' ? 0 : blockedInARow + 1);
        rotation.endTurn();
        // The rotation goes to the back, so that the next flush starts with another.
        if (this.#rotations.delete(name)) this.#rotations.set(name, rotation);
        active = true;
      }
    }
    return served;
  }

  /** Offers a lane's first call, and with it the equal calls behind it. */
  #serve(lane: Lane, loader: Loader): Offer {
    const offer = this.#offer(lane.first(), loader, false);
    if (offer === 'taken') while (this.#offer(lane.first(), loader, true) === 'taken');
    return offer;
  }

  #offer(ticket: Ticket | undefined, loader: Loader, onlyRepeats: boolean): Offer {
    if (ticket?.call === undefined) return 'no room';
    for (const earlier of ticket.after) {
      const offer = earlier.call === undefined ? 'taken' : this.#offer(earlier, loader, onlyRepeats);
      if (offer !== 'taken') return offer;
    }
    const offer = loader.offer(ticket.call, onlyRepeats);
    if (offer === 'taken') this.#remove(ticket);
    return offer;
  }

  #remove(ticket: Ticket): void {
    ticket.call = undefined;
    for (const lane of ticket.lanes) lane.size--;
    if (this.size === 0) this.#rotations.clear();
  }
}
