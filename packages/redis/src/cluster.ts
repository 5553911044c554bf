import { hash } from 'node:crypto';
import type { BatchEngine, Item, Plan } from '@sluicegate/core';
import { secretOf } from '@sluicegate/core/internal';

/** 4,096 tags spread well over any cluster, and still let calls for different tenants meet in a batch. */
const TAG_LENGTH = 2;
const TAG = new RegExp(`^\\{[\\w-]{${TAG_LENGTH}}\\}$`);

/** By the codes of their two characters. A call's tag is looked up in several maps, and an old string is found sooner. */
const tags = new Array<string | undefined>(128 * 128);

/** The hash tag of an item's count. It is cut from a digest, so no key's own braces can disturb it. */
function tagOf({ terms: { digested }, partition, key }: Item, { limiter, buckets, partitioned }: Plan): string {
  // A receipt comes from outside the process, and its tag becomes part of a key's name.
  if (digested !== undefined && TAG.test(digested.group)) return digested.group;
  const spreadsByKey = !partitioned && buckets.length === 1 && buckets[0] === 'default';
  const unit = spreadsByKey ? secretOf('', key) : secretOf(partition, '');
  const digest = hash('sha256', limiter + unit, 'base64url');
  const code = 128 * digest.charCodeAt(0) + digest.charCodeAt(1);
  tags[code] ??= `{${digest.slice(0, TAG_LENGTH)}}`;
  return tags[code];
}

/**
 * A batch holds one tag, as a script must, and `groupOf` has core split a request that would have two. Each node has
 * a queue, so that one node's outage is its own.
 */
export function clusterRouting(
  prefix: string,
  nodeOf: (tag: string) => string,
): Pick<BatchEngine, 'route' | 'groupOf'> {
  if (/^[^{]*\{\}/.test(prefix)) {
    throw new RangeError(`redisStore: the prefix '${prefix}' starts an empty hash tag; on a cluster, leave out {}`);
  }
  return {
    groupOf: tagOf,
    route({ items }, plan) {
      const group = tagOf(items[0], plan);
      return { queue: nodeOf(group), group };
    },
  };
}
