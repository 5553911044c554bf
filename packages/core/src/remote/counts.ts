import type { Item, Operation } from '../store.js';

/** With a `clock`, which may be frozen, a server keeps state this much longer than it needs to. */
export const CLOCK_GRACE_MS = 3_600_000;

/** Characters of base64url kept from a SHA-256 digest: 132 bits. */
const DIGEST_LENGTH = 22;

/** One count that a batch touches. */
export interface Count {
  /** Readable, and safe to store. */
  readonly series: string;
  /** What must be digested before it is stored. JSON keeps lone surrogates apart, which UTF-8 would not. */
  readonly secret: string;
  /** The place of an earlier count with the same secret. */
  readonly twin?: number | undefined;
}

/** An operation, and how often it comes in a row. A server charges a hot key once for the whole run. */
export interface Run {
  readonly operation: Operation;
  repeats: number;
}

/** A batch's distinct counts, so that each is digested, read and written once. */
export interface CountIndex {
  readonly counts: Count[];
  readonly runs: Run[];
  /** For every item of every run in turn, its place in `counts`. */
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

function isRepeat(last: Operation, { kind, partition, items }: Operation): boolean {
  if (kind !== 'consume' || last.kind !== kind || last.items.length !== items.length) return false;
  for (let index = 0; index < items.length; index++) {
    const { key, series, cost, capacity, rule } = last.items[index];
    const item = items[index];
    if (item.key !== key || item.series !== series || item.cost !== cost) return false;
    if (item.capacity !== capacity || item.rule.limit !== rule.limit) return false;
  }
  return last.partition === partition;
}

/** Finds the distinct counts, and the runs. */
export function indexCounts(operations: readonly Operation[]): CountIndex {
  const index: CountIndex = { counts: [], runs: [], places: [] };
  const { counts, runs, places } = index;
  // Chains are no longer than a batch, and spare a string concatenation for every item.
  const byKey = new Map<string, Seen>();
  let run: Run | undefined;
  for (const operation of operations) {
    if (run !== undefined && isRepeat(run.operation, operation)) {
      run.repeats++;
      continue;
    }
    run = { operation, repeats: 1 };
    runs.push(run);
    const { partition } = operation;
    for (const { series, key } of operation.items) {
      const first = byKey.get(key);
      let seen = first;
      while (seen !== undefined && (seen.series !== series || seen.partition !== partition)) seen = seen.next;
      if (seen === undefined) {
        seen = { series, partition, place: counts.length, next: first };
        byKey.set(key, seen);
        const twin = first?.partition === partition ? first.place : undefined;
        counts.push({ series, secret: twin === undefined ? secretOf(partition, key) : counts[twin].secret, twin });
      }
      places.push(seen.place);
    }
  }
  return index;
}

/** The names of counts, given the digests of their secrets. */
export function countIds(counts: readonly Count[], digests: readonly string[], prefix = ''): string[] {
  return counts.map(({ series }, place) => prefix + countId(series, digests[place]));
}

/** Digests each count's secret, but not again for a count that shares it with an earlier one. */
export function digestAll<Digest>(counts: readonly Count[], digest: (secret: string) => Digest): Digest[] {
  const digests: Digest[] = [];
  for (const { secret, twin } of counts) digests.push(twin === undefined ? digest(secret) : digests[twin]);
  return digests;
}
