import { hash } from 'node:crypto';
import type { Plan, Route, StoreRequest } from '@sluicegate/core';
import { secretOf } from '@sluicegate/core/internal';

/** 4,096 tags spread well over any cluster, and still let calls for different tenants meet in a batch. */
const TAG_LENGTH = 2;

/** All keys of a request carry one hash tag. It is cut from a digest, so no key's own braces can disturb it. */
function tagOf({ partition, items }: StoreRequest, { limiter, buckets, partitioned }: Plan): string {
  const spreadsByKey = !partitioned && buckets.length === 1 && buckets[0] === 'default';
  const unit = spreadsByKey ? secretOf('', items[0].key) : secretOf(partition, '');
  return `{${hash('sha256', limiter + unit, 'base64url').slice(0, TAG_LENGTH)}}`;
}

/** A batch holds one tag, as a script must. Each node has a queue, so that one node's outage is its own. */
export function clusterRouter(
  prefix: string,
  nodeOf: (tag: string) => string,
): (request: StoreRequest, plan: Plan) => Route {
  if (/^[^{]*\{\}/.test(prefix)) {
    throw new RangeError(`redisStore: the prefix '${prefix}' starts an empty hash tag; on a cluster, leave out {}`);
  }
  return (request, plan) => {
    const group = tagOf(request, plan);
    return { queue: nodeOf(group), group };
  };
}
