import { upsert } from '../maps.js';
import type { Call } from './pending-batch.js';

/** A queued call. It is in several lanes, and leaves them all when one of them gets its turn. */
interface Entry {
  /** `undefined` once it has left. */
  call: Call | undefined;
  readonly lanes: readonly Lane[];
  /** Earlier calls of the same tick that share a count with it. They must leave first. */
  readonly after: readonly Entry[];
}

/** The queued calls of one key or tenant, in order of arrival. */
class Lane {
  size = 0;
  #entries: Entry[] = [];
  #front = 0;

  get last(): Entry | undefined {
    return this.#entries.at(-1);
  }

  push(entry: Entry): void {
    this.#entries.push(entry);
    this.size++;
  }

  /** The oldest that has not left. */
  first(): Entry | undefined {
    while (this.#front < this.#entries.length && this.#entries[this.#front].call === undefined) this.#front++;
    if (this.#front > 64 && this.#front * 2 > this.#entries.length) {
      this.#entries = this.#entries.slice(this.#front);
      this.#front = 0;
    }
    return this.#entries[this.#front];
  }
}

/** The lanes of one bucket, one for each key, which take turns. */
class RoundRobin {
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

/** Takes calls from the backlog. */
export interface CallSink {
  /** With `onlyRepeats`, it takes only a call that joins a run of equal ones. */
  offer(call: Call, onlyRepeats: boolean): Offer;
  /** Blocks later calls that share a key with this one, so that it gets its keys next. */
  keepKeysFor(call: Call): void;
}

/** A round robin is skipped after this many blocked lanes in a row, so that a flush stays short. */
const MOST_BLOCKED = 64;

/** A call's lane in each bucket, and its tenant's lane. */
function lanesOf({ request: { items }, plan }: Call): [bucket: string, lane: string][] {
  // A waiter's request has two items for a bucket, which both have its key.
  const byBucket = new Map(
    items.map(({ terms, partition, key }) => [`${plan.limiter}|${terms.bucket}`, partition + key]),
  );
  const lanes = [...byBucket];
  const tenant = items.find(({ partition }) => partition !== '')?.partition;
  if (tenant !== undefined) lanes.push(['', tenant]);
  return lanes;
}

/**
 * The calls that could not be sent at once, in a fair order. In every bucket the keys take turns, as do the tenants,
 * and a call leaves with the first turn that it gets. So a caller waits for a flood only if it shares every key with it.
 */
export class Backlog {
  readonly #all = new Lane();
  readonly #roundRobins = new Map<string, RoundRobin>();

  get size(): number {
    return this.#all.size;
  }

  get oldest(): Call | undefined {
    return this.#all.first()?.call;
  }

  add(call: Call): void {
    const lanes = lanesOf(call).map(([bucket, laneName]) =>
      upsert(this.#roundRobins, bucket, () => new RoundRobin()).open(laneName),
    );
    const after: Entry[] = [];
    for (const { last } of lanes) if (call.tick !== 0 && last?.call?.tick === call.tick) after.push(last);
    lanes.push(this.#all);
    const entry = { call, lanes, after };
    for (const lane of lanes) lane.push(entry);
  }

  /** Whether, in some bucket, the call's key has far less than an equal share of the backlog. */
  hasSmallShare(call: Call): boolean {
    return lanesOf(call).some(([bucket, laneName]) => {
      const roundRobin = this.#roundRobins.get(bucket);
      return 2 * ((roundRobin?.find(laneName)?.size ?? 0) + 1) * (roundRobin?.size ?? 0) <= this.size;
    });
  }

  removeOldest(): void {
    this.#remove(this.#all.first() as Entry);
  }

  /** Offers calls, in the fair order, until the sink can take no more. */
  drainInto(sink: CallSink): void {
    // Otherwise later calls could keep one or another of the oldest call's keys locked for ever.
    const { oldest } = this;
    if (oldest?.route.exclusive && this.#serve(this.#all, sink) === 'blocked') sink.keepKeysFor(oldest);
    // Top up batches that are partly filled. On a cluster, each takes only the calls of its own group.
    for (const lane of this.#takeTurns(sink)) while (this.#serve(lane, sink) === 'taken');
  }

  /** Stops at the first lane for which there is no room, which keeps its turn. Returns the lanes that got shorter. */
  #takeTurns(sink: CallSink): Set<Lane> {
    const served = new Set<Lane>();
    const blocked = new Map<RoundRobin, number>();
    for (let active = true; active; ) {
      active = false;
      for (const [name, roundRobin] of [...this.#roundRobins]) {
        const blockedInARow = blocked.get(roundRobin) ?? 0;
        const lane = roundRobin.current();
        if (lane === undefined || blockedInARow >= Math.min(roundRobin.size, MOST_BLOCKED)) continue;
        const { lanes } = lane.first() as Entry;
        const offer = this.#serve(lane, sink);
        if (offer === 'no room') return served;
        if (offer === 'taken') for (const one of lanes) served.add(one);
        blocked.set(roundRobin, offer === 'taken' ? 0 : blockedInARow + 1);
        roundRobin.endTurn();
        // The round robin goes to the back, so that the next flush starts with another.
        if (this.#roundRobins.delete(name)) this.#roundRobins.set(name, roundRobin);
        active = true;
      }
    }
    return served;
  }

  /** Offers a lane's first call, and with it the equal calls behind it. */
  #serve(lane: Lane, sink: CallSink): Offer {
    const offer = this.#offer(lane.first(), sink, false);
    if (offer === 'taken') while (this.#offer(lane.first(), sink, true) === 'taken');
    return offer;
  }

  #offer(entry: Entry | undefined, sink: CallSink, onlyRepeats: boolean): Offer {
    if (entry?.call === undefined) return 'no room';
    for (const earlier of entry.after) {
      const offer = earlier.call === undefined ? 'taken' : this.#offer(earlier, sink, onlyRepeats);
      if (offer !== 'taken') return offer;
    }
    const offer = sink.offer(entry.call, onlyRepeats);
    if (offer === 'taken') this.#remove(entry);
    return offer;
  }

  #remove(entry: Entry): void {
    entry.call = undefined;
    for (const lane of entry.lanes) lane.size--;
    if (this.size === 0) this.#roundRobins.clear();
  }
}
