import { HOST, SENTINEL_GROUP, startRedisWithSentinel } from '@sluicegate/servers';
import { expect } from 'vitest';
import { now } from '../machine-time.mjs';
import type { Defer, Deployment } from './deployment.js';
import { type Kill, logOffsets, manage, promotionOf, putBehindRelays } from './redis-pair.js';
import { CALLERS } from './traffic.js';
import { until } from './until.js';

async function start(defer: Defer) {
  const servers = await startRedisWithSentinel();
  return {
    primary: manage(servers.primary, defer),
    replica: manage(servers.replica, defer),
    sentinel: manage(servers.sentinel, defer).admin,
    address: { sentinel: { name: SENTINEL_GROUP, sentinels: [{ host: HOST, port: servers.sentinel.port }] } },
  };
}

/** Sentinel promotes the replica without stopping the primary, whose charges are lost until the last caller leaves. */
export async function plannedSentinelFailover(defer: Defer): Promise<Deployment> {
  const { primary, replica, sentinel, address } = await start(defer);
  // The Sentinel would demote the old primary in the end, and so drive off callers that had not left by themselves.
  await primary.admin.call('ACL', 'SETUSER', 'default', '-slaveof', '-replicaof');
  return {
    address,
    async disrupt(traffic) {
      // A caller hears of the failover only if its detector has subscribed.
      await until(async () => expect(`${await sentinel.client('LIST')}`.match(/ p?sub=[1-9]/g)).toHaveLength(CALLERS));
      const log = await logOffsets(primary, replica);
      traffic.addTenants();
      await until(() => sentinel.call('SENTINEL', 'FAILOVER', SENTINEL_GROUP));
      const promotedAt = await promotionOf(replica);
      await log.stop();
      // A caller's own ioredis client stays, but runs no scripts.
      await until(async () => expect(await primary.admin.client('LIST')).not.toMatch(/name=caller.*cmd=eval/));
      return { replicatedUpTo: log.timeOf(promotedAt), abandonedAt: now() };
    },
  };
}

export async function killedSentinelPrimary(defer: Defer, kill: Kill): Promise<Deployment> {
  const { primary, replica, sentinel, address } = await start(defer);
  // The Sentinel is patient until the kill, so that a busy machine causes no failover of its own.
  const detect = async () => {
    await sentinel.call('SENTINEL', 'SET', SENTINEL_GROUP, 'down-after-milliseconds', 2000, 'failover-timeout', 10_000);
  };
  const natMap = await putBehindRelays([primary], defer);
  return { address: { ...address, natMap }, disrupt: (traffic) => kill(primary, replica, traffic, detect) };
}
