// What Sentinel and Cluster have in common: a primary and its replica.
import { HOST, type Relay, type Server, startRelay } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { expect } from 'vitest';
import { now } from '../machine-time.mjs';
import type { LossWindow } from './checker.js';
import type { Defer } from './deployment.js';
import { logReplication } from './replication-log.js';
import type { Traffic } from './traffic.js';
import { until } from './until.js';

export interface Node {
  server: Server;
  admin: Redis;
  /** Set by `putBehindRelays`. */
  relay?: Relay;
}

export function manage(server: Server, defer: Defer): Node {
  const admin = new Redis(server.url).on('error', () => {});
  defer(() => {
    admin.disconnect();
    return server.stop();
  });
  return { server, admin };
}

/** Gives the `natMap` that leads callers through the relays. The servers still reach each other directly. */
export async function putBehindRelays(nodes: Node[], defer: Defer) {
  const natMap: Record<string, object> = {};
  for (const node of nodes) {
    const relay = await startRelay(node.server);
    defer(() => relay.stop());
    node.relay = relay;
    natMap[`${HOST}:${node.server.port}`] = { host: HOST, port: relay.port };
  }
  return natMap;
}

async function offset({ admin }: Node, field = 'master_repl_offset') {
  return Number(new RegExp(`^${field}:(-?\\d+)`, 'm').exec(await admin.info('replication'))?.[1]);
}

export const logOffsets = (primary: Node, replica: Node) =>
  logReplication(
    () => offset(primary),
    () => offset(replica),
  );

/** Waits for a replica to be promoted, and gives the offset of the last byte that it had from its primary. */
export async function promotionOf(replica: Node) {
  await until(async () => expect(await replica.admin.info('replication')).toContain('role:master'));
  return (await offset(replica, 'second_repl_offset')) - 1;
}

/** Kills a primary, and has `detect` make its watchers notice. */
export type Kill = (
  primary: Node,
  replica: Node,
  traffic: Traffic,
  detect: () => Promise<unknown>,
) => Promise<LossWindow | undefined>;

/** The replica has every charge, even those whose replies never arrived, which must not be made again when resent. */
export const killCaughtUp: Kill = async (primary, replica, traffic, detect) => {
  traffic.addTenants();
  await traffic.served();
  await traffic.loseReplies(primary.relay as Relay);
  await primary.admin.call('CLIENT', 'PAUSE', 600_000, 'WRITE');
  const written = await offset(primary);
  await until(async () => expect(await offset(replica)).toBeGreaterThanOrEqual(written));
  await primary.server.kill();
  await detect();
  await promotionOf(replica);
  return undefined;
};

/** On loopback a replica is hardly ever behind, so it is cut off first, with a password that its primary refuses. */
export const killAhead: Kill = async (primary, replica, traffic, detect) => {
  const log = await logOffsets(primary, replica);
  await replica.admin.config('SET', 'masterauth', 'wrong');
  await replica.admin.call('CLIENT', 'KILL', 'TYPE', 'master');
  traffic.addTenants();
  await traffic.served();
  await log.stop();
  await primary.server.kill();
  const abandonedAt = now();
  await detect();
  return { replicatedUpTo: log.timeOf(await promotionOf(replica)), abandonedAt };
};
