interface MapLike<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under a key, which is made first if there is none. */
export function upsert<Key, Value>(map: MapLike<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** Copying is spread over at least this many deletions, and over several for each entry. */
const FEWEST_DELETIONS = 256;

/**
 * A map whose entries come and go with every call. Once a `Map` has aged, V8 puts each table that it outgrows in the old
 * generation, where it keeps what it held alive until a full collection. That doubled the time of a `wait`. So
 * the entries move to a new `Map` now and then.
 */
export class BusyMap<Key, Value> {
  #entries = new Map<Key, Value>();
  #deletions = 0;

  get(key: Key): Value | undefined {
    return this.#entries.get(key);
  }

  values(): Iterable<Value> {
    return this.#entries.values();
  }

  set(key: Key, value: Value): void {
    this.#entries.set(key, value);
  }

  delete(key: Key): void {
    this.#entries.delete(key);
    if (++this.#deletions < FEWEST_DELETIONS + 8 * this.#entries.size) return;
    this.#entries = new Map(this.#entries);
    this.#deletions = 0;
  }
}
