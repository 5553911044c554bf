import { HOST, startRedisCluster } from '@sluicegate/servers';
import { expect } from 'vitest';
import type { Defer, Deployment } from './deployment.js';
import { type Kill, manage, type Node, putBehindRelays } from './redis-pair.js';
import { until } from './until.js';

async function start(defer: Defer) {
  const nodes = (await startRedisCluster({ replicas: true })).map((server) => manage(server, defer));
  const primaries = nodes.slice(0, 3);
  return {
    nodes,
    primaries,
    address: { cluster: primaries.map(({ server }) => server.url) },
    configure: (name: string, value: number, which = nodes) =>
      Promise.all(which.map(({ admin }) => admin.config('SET', name, value))),
  };
}

/** The primary with the most keys, its replica, and another primary. */
async function busiestOf(nodes: Node[]) {
  const sizes = await Promise.all(nodes.slice(0, 3).map(({ admin }) => admin.dbsize()));
  const index = sizes.indexOf(Math.max(...sizes));
  return { primary: nodes[index], replica: nodes[index + 3], other: nodes[(index + 1) % 3] };
}

const isPrimary = async ({ admin }: Node) => (await admin.info('replication')).includes('role:master');

/** The primary stops taking writes until its replica has caught up, so nothing may be lost. */
export async function plannedClusterFailover(defer: Defer): Promise<Deployment> {
  const { nodes, address } = await start(defer);
  return {
    address,
    async disrupt(traffic) {
      const { primary, replica } = await busiestOf(nodes);
      traffic.addTenants();
      await replica.admin.cluster('FAILOVER');
      await until(async () => expect(await isPrimary(primary)).toBe(false));
      return undefined;
    },
  };
}

export async function killedClusterPrimary(defer: Defer, kill: Kill): Promise<Deployment> {
  const { nodes, address, configure } = await start(defer);
  await configure('cluster-replica-validity-factor', 0);
  return {
    address: { ...address, natMap: await putBehindRelays(nodes.slice(0, 3), defer) },
    async disrupt(traffic) {
      const { primary, replica } = await busiestOf(nodes);
      const survivors = nodes.filter((node) => node !== primary);
      // The nodes are impatient only while there is a death to notice, so that a busy machine causes no other failover.
      const lossWindow = await kill(primary, replica, traffic, () =>
        configure('cluster-node-timeout', 2000, survivors),
      );
      await configure('cluster-node-timeout', 15_000, survivors);
      for (const { admin } of survivors) {
        await until(async () => expect(await admin.cluster('INFO')).toContain('cluster_slots_ok:16384'));
      }
      return lossWindow;
    },
  };
}

async function slotsInUse({ admin }: Node) {
  const tags = new Set((await admin.keys('*')).map((key) => key.slice(0, key.indexOf('}') + 1)));
  return new Set(await Promise.all([...tags].map((tag) => admin.cluster('KEYSLOT', tag))));
}

/** Moves a few keys at a time, as redis-cli does, so that calls meet a slot whose keys are on two nodes. */
async function moveSlot(slot: number, from: Node, to: Node, primaries: Node[]) {
  const [fromId, toId] = await Promise.all([from, to].map(({ admin }) => admin.cluster('MYID')));
  await to.admin.cluster('SETSLOT', slot, 'IMPORTING', fromId);
  await from.admin.cluster('SETSLOT', slot, 'MIGRATING', toId);
  for (;;) {
    const keys = await from.admin.cluster('GETKEYSINSLOT', slot, 20);
    if (keys.length === 0) break;
    await from.admin.call('MIGRATE', HOST, to.server.port, '', 0, 30_000, 'KEYS', ...keys);
  }
  for (const { admin } of new Set([to, from, ...primaries])) await admin.cluster('SETSLOT', slot, 'NODE', toId);
}

/** Every slot in use on the busiest primary moves to another. Nothing may be lost. */
export async function resharding(defer: Defer): Promise<Deployment> {
  const { nodes, primaries, address } = await start(defer);
  return {
    address,
    async disrupt(traffic) {
      const { primary, other } = await busiestOf(nodes);
      traffic.addTenants();
      await traffic.served();
      for (const slot of await slotsInUse(primary)) await moveSlot(slot, primary, other, primaries);
      return undefined;
    },
  };
}
