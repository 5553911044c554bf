/** A chunk is halved at this length, so that adding or deleting moves few members however many there are. */
const LONGEST_CHUNK = 128;

/** A set in the order of `precedes`, under which no two members are level. Any member can leave. */
export class SortedSet<T> {
  size = 0;
  readonly #precedes: (one: T, other: T) => boolean;
  /** All members, in order. No chunk is empty. */
  #chunks: T[][] = [];

  constructor(precedes: (one: T, other: T) => boolean) {
    this.#precedes = precedes;
  }

  get first(): T | undefined {
    return this.#chunks[0]?.[0];
  }

  add(value: T): void {
    if (this.size === 0) {
      this.size = 1;
      // A literal has no spare room, which counts where there are many small sets.
      this.#chunks = [[value]];
      return;
    }
    const [number, place] = this.#placeOf(value);
    const chunk = this.#chunks[number];
    if (chunk[place] === value) return;
    this.size++;
    chunk.splice(place, 0, value);
    if (chunk.length === LONGEST_CHUNK) this.#chunks.splice(number + 1, 0, chunk.splice(LONGEST_CHUNK / 2));
  }

  /** Returns whether it was a member. */
  delete(value: T): boolean {
    if (this.size === 0) return false;
    const [number, place] = this.first === value ? [0, 0] : this.#placeOf(value);
    if (this.#chunks[number][place] !== value) return false;
    if (this.#chunks[number].length === 1) this.#chunks.splice(number, 1);
    else this.#chunks[number].splice(place, 1);
    this.size--;
    return true;
  }

  /** The member that it has just given may be deleted meanwhile. */
  *[Symbol.iterator](): Iterator<T> {
    for (let number = 0, place = 0; number < this.#chunks.length; ) {
      const value = this.#chunks[number][place];
      yield value;
      if (this.#chunks[number]?.[place] === value) place++;
      if (place === this.#chunks[number]?.length) [number, place] = [number + 1, 0];
    }
  }

  /** The chunk in which a value is or would go, and its place there. */
  #placeOf(value: T): [number: number, place: number] {
    const [chunks, precedes] = [this.#chunks, this.#precedes];
    const number = Math.max(bisect(chunks, ([first]) => !precedes(value, first)) - 1, 0);
    return [number, bisect(chunks[number], (member) => precedes(member, value))];
  }
}

/** What has a place in a queue. No two have the same `serial`. */
export interface Queued {
  readonly priority: number;
  readonly serial: number;
}

/** The highest priority first, and equals in the order that they came. */
export const byPriority = (one: Queued, other: Queued): boolean =>
  one.priority > other.priority || (one.priority === other.priority && one.serial < other.serial);

export const byDeadline = <T extends Queued & { readonly deadline: number }>(one: T, other: T): boolean =>
  one.deadline < other.deadline || (one.deadline === other.deadline && one.serial < other.serial);

/** The place of the first value that does not come before a target, in values that are sorted. */
function bisect<T>(values: readonly T[], comesBefore: (value: T) => boolean): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (comesBefore(values[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
