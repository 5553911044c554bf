/** Up to this many rows share one shard. Sorting them into many takes about a millisecond, once. */
const MOST_IN_ONE_SHARD = 16_384;
const SHARDS = 256;
const SMALLEST = 16;

/**
 * Finds rows by hash, by open addressing. A `Map` stops everything to rebuild itself whole, for a second at five
 * million keys. Here each shard grows and shrinks on its own.
 *
 * A shard is pairs of a hash and a row. Rows are held plus one, so that 0 marks a free pair.
 */
export class RowIndex {
  #shards: Int32Array[] = [new Int32Array(SMALLEST)];
  #sizes: number[] = [0];
  /** Applied to a hash's top byte, it gives the shard. */
  #shardMask = 0;

  /** To look a hash up, walk its shard from the pair that the hash's low bits name, until a free pair. */
  shardOf(hash: number): Int32Array {
    return this.#shards[(hash >>> 24) & this.#shardMask];
  }

  add(hash: number, row: number): void {
    if (this.#shardMask === 0 && this.#sizes[0] === MOST_IN_ONE_SHARD) this.#split();
    const number = (hash >>> 24) & this.#shardMask;
    const { length } = this.#shards[number];
    // At most two pairs in three are in use.
    if (++this.#sizes[number] * 3 > length) this.#resize(number, length * 2);
    put(this.#shards[number], hash, row + 1);
  }

  renumber(hash: number, row: number, newRow: number): void {
    const shard = this.shardOf(hash);
    shard[pairOf(shard, hash, row) + 1] = newRow + 1;
  }

  remove(hash: number, row: number): void {
    const number = (hash >>> 24) & this.#shardMask;
    const shard = this.#shards[number];
    const mask = shard.length - 2;
    let gap = pairOf(shard, hash, row);
    // A later pair moves back into the gap if a look-up for it would otherwise stop there.
    for (let at = nextPair(shard, gap); shard[at + 1] !== 0; at = nextPair(shard, at)) {
      if (((at - firstPair(shard, shard[at])) & mask) < ((at - gap) & mask)) continue;
      shard[gap] = shard[at];
      shard[gap + 1] = shard[at + 1];
      gap = at;
    }
    shard[gap + 1] = 0;
    if (--this.#sizes[number] * 16 < shard.length && shard.length > SMALLEST) this.#resize(number, shard.length / 2);
  }

  #resize(number: number, length: number): void {
    const old = this.#shards[number];
    const shard = new Int32Array(length);
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) put(shard, old[at], old[at + 1]);
    this.#shards[number] = shard;
  }

  #split(): void {
    const [old] = this.#shards;
    this.#shards = Array.from({ length: SHARDS }, () => new Int32Array((4 * MOST_IN_ONE_SHARD) / SHARDS));
    this.#sizes = this.#shards.map(() => 0);
    this.#shardMask = SHARDS - 1;
    for (let at = 0; at < old.length; at += 2) if (old[at + 1] !== 0) this.add(old[at], old[at + 1] - 1);
  }
}

function firstPair(shard: Int32Array, hash: number): number {
  return (hash << 1) & (shard.length - 2);
}

function nextPair(shard: Int32Array, at: number): number {
  return (at + 2) & (shard.length - 2);
}

function put(shard: Int32Array, hash: number, value: number): void {
  let at = firstPair(shard, hash);
  while (shard[at + 1] !== 0) at = nextPair(shard, at);
  shard[at] = hash;
  shard[at + 1] = value;
}

function pairOf(shard: Int32Array, hash: number, row: number): number {
  let at = firstPair(shard, hash);
  while (shard[at + 1] !== row + 1) at = nextPair(shard, at);
  return at;
}
