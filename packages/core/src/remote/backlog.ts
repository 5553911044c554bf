import type { Call } from './call.js';

/** A queued call. It stands in several lines, and leaves them all when one of them gets its turn. */
interface Ticket {
  /** `undefined` once it has left. */
  call: Call | undefined;
  readonly lines: readonly Line[];
  /** Calls that were made at once with it, before it, on a count that they share. They leave first. */
  readonly after: readonly Ticket[];
}

/** Tickets in the order that they came. */
class Line {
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

/** The lines of one bucket, one for each key, which take turns. */
class Rotation {
  readonly #lines = new Map<string, Line>();
  #turns: Iterator<[string, Line]> | undefined;
  #current: Line | undefined;

  get size(): number {
    return this.#lines.size;
  }

  find(name: string): Line | undefined {
    return this.#lines.get(name);
  }

  open(name: string): Line {
    let line = this.#lines.get(name);
    if (line === undefined) {
      line = new Line();
      this.#lines.set(name, line);
    }
    return line;
  }

  /** The line whose turn it is. A new line is last in the present round. */
  current(): Line | undefined {
    while (!this.#current?.size && this.#lines.size > 0) {
      this.#turns ??= this.#lines.entries();
      const turn = this.#turns.next();
      if (turn.done) this.#turns = undefined;
      else if (turn.value[1].size > 0) this.#current = turn.value[1];
      else this.#lines.delete(turn.value[0]);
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

/** A rotation is left for now after this many blocked lines in a row, so that a flush is never long. */
const MOST_BLOCKED = 64;

/** The rotations that a call stands in, each with the name of its line there. */
function placesOf({ request: { partition, items }, plan }: Call): [rotation: string, line: string][] {
  const places = items.map(({ terms, key }): [string, string] => [`${plan.limiter}|${terms.bucket}`, partition + key]);
  if (partition !== '') places.push(['', partition]);
  return places;
}

/**
 * The calls that could not be sent at once, in a fair order. In every bucket the keys take turns, as do the tenants,
 * and a call leaves with the first turn that it gets. So a caller waits for a flood only if it shares every key with it.
 */
export class Backlog {
  readonly #all = new Line();
  readonly #rotations = new Map<string, Rotation>();

  get size(): number {
    return this.#all.size;
  }

  get oldest(): Call | undefined {
    return this.#all.first()?.call;
  }

  add(call: Call): void {
    const lines = placesOf(call).map(([rotationName, lineName]) => {
      if (!this.#rotations.has(rotationName)) this.#rotations.set(rotationName, new Rotation());
      return (this.#rotations.get(rotationName) as Rotation).open(lineName);
    });
    const after: Ticket[] = [];
    for (const { last } of lines) if (call.burst !== 0 && last?.call?.burst === call.burst) after.push(last);
    lines.push(this.#all);
    const ticket = { call, lines, after };
    for (const line of lines) line.push(ticket);
  }

  /** Whether, in some bucket, the call's key has far less than an equal share of the backlog. */
  isModest(call: Call): boolean {
    return placesOf(call).some(([rotationName, lineName]) => {
      const rotation = this.#rotations.get(rotationName);
      return 2 * ((rotation?.find(lineName)?.size ?? 0) + 1) * (rotation?.size ?? 0) <= this.size;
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
    for (const line of this.#takeTurns(loader)) while (this.#serve(line, loader) === 'taken');
  }

  /** Stops at the first line for which there is no room, which keeps its turn. Returns the lines that got shorter. */
  #takeTurns(loader: Loader): Set<Line> {
    const served = new Set<Line>();
    const blocked = new Map<Rotation, number>();
    for (let active = true; active; ) {
      active = false;
      for (const [name, rotation] of [...this.#rotations]) {
        const blockedInARow = blocked.get(rotation) ?? 0;
        const line = rotation.current();
        if (line === undefined || blockedInARow >= Math.min(rotation.size, MOST_BLOCKED)) continue;
        const { lines } = line.first() as Ticket;
        const offer = this.#serve(line, loader);
        if (offer === 'no room') return served;
        if (offer === 'taken') for (const one of lines) served.add(one);
        blocked.set(rotation, offer === 'taken' ? 0 : blockedInARow + 1);
        rotation.endTurn();
        // The rotation goes to the back, so that the next flush starts with another.
        if (this.#rotations.delete(name)) this.#rotations.set(name, rotation);
        active = true;
      }
    }
    return served;
  }

  /** Offers a line's first call, and with it the equal calls behind it. */
  #serve(line: Line, loader: Loader): Offer {
    const offer = this.#offer(line.first(), loader, false);
    if (offer === 'taken') while (this.#offer(line.first(), loader, true) === 'taken');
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
    for (const line of ticket.lines) line.size--;
    if (this.size === 0) this.#rotations.clear();
  }
}
