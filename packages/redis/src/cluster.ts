import type { BatchEngine, Item, Plan } from '@sluicegate/core';
import { secretOf, show, upsert } from '@sluicegate/core/internal';
import slotOf from 'cluster-key-slot';
import type { KeyLocation } from './drivers/driver.js';
import { sha256 } from './runtime.js';

/** A tag is two of these. 4,096 spread well over any cluster, and still let calls for different tenants meet in a batch. */
const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const TAG_COUNT = 4096;
const TAG = /^\{[\w-]{2}\}$/;

const tagFromDigest = (digest: string): string => `{${digest.slice(0, 2)}}`;

/** Maps a digest to one of `shards` tags, whose slots are evenly spaced. */
function tagAmong(shards: number): (digest: string) => string {
  const all = [...BASE64URL].flatMap((first) => [...BASE64URL].map((second) => `{${first}${second}}`));
  const bySlot = all.map((tag) => ({ tag, slot: slotOf(tag) })).sort((a, b) => a.slot - b.slot);
  const few = Array.from(
    { length: shards },
    (_, shard) => bySlot[Math.floor(((shard + 0.5) * TAG_COUNT) / shards)].tag,
  );
  return (digest) => {
    let first24Bits = 0;
    for (let at = 0; at < 4; at++) first24Bits = 64 * first24Bits + BASE64URL.indexOf(digest[at]);
    return few[first24Bits % shards];
  };
}

export function checkShards(shards: unknown, isCluster: boolean): void {
  if (shards === undefined) return;
  if (typeof shards !== 'number' || !Number.isInteger(shards) || shards < 1 || shards > TAG_COUNT) {
    const Failure = typeof shards === 'number' ? RangeError : TypeError;
    throw new Failure(`redisStore: shards must be a whole number from 1 to ${TAG_COUNT}, got ${show(shards)}`);
  }
  if (!isCluster) throw new TypeError('redisStore: shards is only for a cluster client. Leave it out for this one');
}

/** Finds the location of the keys with a hash tag. `keyPrefix` is that of a cluster's client, and a single server has no tags. */
export function locationFinder(
  prefix: string,
  keyPrefix: string | Uint8Array | undefined,
): (tag: string) => KeyLocation {
  if (keyPrefix === undefined) {
    const only = { prefix, slot: 0 };
    return () => only;
  }
  // A client's prefix may be a Buffer, which need not be UTF-8.
  const keyOf = (tag: string): Buffer => Buffer.concat([Buffer.from(keyPrefix), Buffer.from(prefix + tag)]);
  if (/^[^{]*\{\}/.test(`${keyOf('')}`)) {
    throw new RangeError(`redisStore: the prefix '${keyOf('')}' starts an empty hash tag; on a cluster, leave out {}`);
  }
  const locations = new Map<string, KeyLocation>();
  return (tag) => upsert(locations, tag, () => ({ prefix: prefix + tag, slot: slotOf(keyOf(tag)) }));
}

/**
 * A batch has one tag, as a script must, and `groupOf` has core split a request that would have two. Each node has
 * a queue, so that one node's outage is its own.
 */
export function clusterRouting(
  shards: number | undefined,
  nodeOf: (tag: string) => string,
): Pick<BatchEngine, 'route' | 'groupOf'> {
  const tagFor = shards === undefined ? tagFromDigest : tagAmong(shards);

  /** The hash tag of an item's count. It comes of a digest, so no key's own braces can disturb it. */
  function tagOf({ terms: { digested }, partition, key }: Item, { limiter, buckets, partitioned }: Plan): string {
    // A receipt comes from outside the process, and its tag becomes part of a key's name.
    if (digested !== undefined && TAG.test(digested.group)) return digested.group;
    const spreadsByKey = !partitioned && buckets.length === 1 && buckets[0] === 'default';
    return tagFor(sha256(limiter + (spreadsByKey ? secretOf('', key) : secretOf(partition, ''))));
  }

  return {
    groupOf: tagOf,
    route({ items }, plan) {
      const group = tagOf(items[0], plan);
      return { queue: nodeOf(group), group };
    },
  };
}
