import { bisect } from './bisect.js';

/** A chunk is halved at this length, so that adding or deleting moves few entries however many there are. */
const LONGEST_CHUNK = 128;

interface Entry<T> {
  readonly value: T;
  readonly priority: number;
  readonly serial: number;
}

const precedes = <T>(one: Entry<T>, other: Entry<T>): boolean =>
  one.priority > other.priority || (one.priority === other.priority && one.serial < other.serial);

/** A set with the highest priority first, and equals in the order that they came. Any member can leave. */
export class PriorityQueue<T> {
  readonly #entries = new Map<T, Entry<T>>();
  /** All entries, in order. No chunk is empty. */
  readonly #chunks: Entry<T>[][] = [];
  #added = 0;

  get size(): number {
    return this.#entries.size;
  }

  get first(): T | undefined {
    return this.#chunks[0]?.[0].value;
  }

  has(value: T): boolean {
    return this.#entries.has(value);
  }

  /** The value must not be a member already. */
  add(value: T, priority: number): void {
    const entry = { value, priority, serial: this.#added++ };
    this.#entries.set(value, entry);
    if (this.#chunks.length === 0) {
      this.#chunks.push([entry]);
      return;
    }
    const [number, place] = this.#placeOf(entry);
    const chunk = this.#chunks[number];
    chunk.splice(place, 0, entry);
    if (chunk.length === LONGEST_CHUNK) this.#chunks.splice(number + 1, 0, chunk.splice(LONGEST_CHUNK / 2));
  }

  /** Returns whether it was a member. */
  delete(value: T): boolean {
    const entry = this.#entries.get(value);
    if (entry === undefined) return false;
    const [number, place] = this.#placeOf(entry);
    if (this.#chunks[number].length === 1) this.#chunks.splice(number, 1);
    else this.#chunks[number].splice(place, 1);
    return this.#entries.delete(value);
  }

  /** The member that it has just given may be deleted meanwhile. */
  *[Symbol.iterator](): Iterator<T> {
    for (let number = 0, place = 0; number < this.#chunks.length; ) {
      const entry = this.#chunks[number][place];
      yield entry.value;
      if (this.#chunks[number]?.[place] === entry) place++;
      if (place === this.#chunks[number]?.length) [number, place] = [number + 1, 0];
    }
  }

  /** The chunk in which an entry is or would go, and its place there. */
  #placeOf(entry: Entry<T>): [number: number, place: number] {
    const chunks = this.#chunks;
    const number = Math.max(bisect(chunks, ([first]) => !precedes(entry, first)) - 1, 0);
    return [number, bisect(chunks[number], (one) => precedes(one, entry))];
  }
}
