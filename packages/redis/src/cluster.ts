import { hash } from 'node:crypto';
import type { Operation, Route } from '@sluicegate/core';
import { secretOf } from '@sluicegate/core/internal';
import slotOf from 'cluster-key-slot';
import type { RedisClient } from './client.js';

/** 4,096 tags spread well over any cluster, and still let calls for different tenants meet in a batch. */
const TAG_LENGTH = 2;

/** All keys of an operation carry one hash tag. It is cut from a digest, so no key's own braces can disturb it. */
function tagOf({ limiter, partition, spreads, items }: Operation): string {
  const unit = partition === '' && spreads ? secretOf('', items[0].key) : secretOf(partition, '');
  return `{${hash('sha256', limiter + unit, 'base64url').slice(0, TAG_LENGTH)}}`;
}

/** A batch holds one tag, as a script must. Each node is a lane, so that one node's outage is its own. */
export function clusterRouter(client: RedisClient, prefix: string): (operation: Operation) => Route {
  const fullPrefix = (client.options.keyPrefix ?? '') + prefix;
  if (/^[^{]*\{\}/.test(fullPrefix)) {
    throw new RangeError(`redisStore: the prefix '${fullPrefix}' starts an empty hash tag; on a cluster, leave out {}`);
  }
  return (operation) => {
    const group = tagOf(operation);
    return { lane: client.slots?.[slotOf(fullPrefix + group)]?.[0] ?? '', group };
  };
}
