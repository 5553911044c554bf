import type { Item, Operation } from '../store.js';

/** With a `clock`, which may be frozen, a server keeps state this much longer than it needs to. */
export const CLOCK_GRACE_MS = 3_600_000;

/** Characters of base64url kept from a SHA-256 digest: 132 bits. */
export const DIGEST_LENGTH = 22;

/** One count that a batch touches. */
export interface Count {
  /** Readable, and safe to store. */
  readonly series: string;
  /** What must be digested before it is stored. JSON keeps lone surrogates apart, which UTF-8 would not. */
  readonly secret: string;
}

/** A batch's distinct counts, so that each is digested, read and written once. */
export interface CountIndex {
  readonly counts: Count[];
  /** For every item of every operation in turn, its place in `counts`. */
  readonly places: number[];
}

/** The text whose digest stands for a partition and a key. */
export function secretOf(partition: string, key: string): string {
  return JSON.stringify([partition, key]);
}

/** The name under which a count is stored. */
export function countId(series: string, digest: string): string {
  return `${series}|${digest.slice(0, DIGEST_LENGTH)}`;
}

interface Seen {
  readonly series: Item['series'];
  readonly partition: string;
  readonly place: number;
  readonly next: Seen | undefined;
}

/** Finds the distinct counts. */
export function indexCounts(operations: readonly Operation[]): CountIndex {
  const counts: Count[] = [];
  const places: number[] = [];
  // Chains are no longer than a batch, and spare a string concatenation for every item.
  const byKey = new Map<string, Seen>();
  for (const { partition, items } of operations) {
    for (const { series, key } of items) {
      const first = byKey.get(key);
      let seen = first;
      while (seen !== undefined && (seen.series !== series || seen.partition !== partition)) seen = seen.next;
      if (seen === undefined) {
        seen = { series, partition, place: counts.length, next: first };
        byKey.set(key, seen);
        const secret = first?.partition === partition ? counts[first.place].secret : secretOf(partition, key);
        counts.push({ series, secret });
      }
      places.push(seen.place);
    }
  }
  return { counts, places };
}

/** Digests each count's secret, but a secret that several counts share only once. */
export function digestAll<Digest>(counts: readonly Count[], digest: (secret: string) => Digest): Digest[] {
  const known = new Map<string, Digest>();
  return counts.map(({ secret }) => {
    const result = known.get(secret) ?? digest(secret);
    known.set(secret, result);
    return result;
  });
}
