import type { RedisDriver, ScriptCall } from './driver.js';
import { KeySpace } from './key-space.js';
import type { NodeRedisPool } from './node-redis-borrower.js';
import { clusterDriver, type NodeRedisCluster } from './node-redis-cluster.js';
import { type Command, commandEncoder, notConnected } from './node-redis-command.js';
import { connectionOf, type Owner } from './node-redis-connection.js';
import { type NodeRedisNode, sendOn } from './node-redis-node.js';
import { poolDriver } from './node-redis-pool.js';
import { staggered } from './staggered.js';

/** A client, pool, cluster or sentinel of node-redis 5 or 6. */
export interface NodeRedisClient {
  readonly isOpen: boolean;
  withTypeMapping(typeMapping: never): unknown;
  readonly sendCommand: CallableFunction;
}

/** A sentinel, or a lease on one of its connections. */
interface NodeRedisSentinel {
  readonly isOpen: boolean;
  /** What its `sendCommand` calls. It calls `send` again after a failover. */
  _execute(isReadonly: false, send: (primary: NodeRedisNode) => Promise<Uint8Array>): Promise<Uint8Array>;
}

interface Outgoing {
  readonly command: Command;
  readonly batch: ScriptCall['batch'];
}

export function nodeRedisDriver(client: NodeRedisClient, storePrefix: string): RedisDriver {
  // `sendCommand` adds no prefix. Every kind of client has this property in the versions that know `keyPrefix`.
  const keys = new KeySpace((client as { _keyPrefix?: string | Buffer })._keyPrefix, storePrefix);
  if ('masters' in client) return clusterDriver(client as unknown as NodeRedisCluster, keys);
  if ('totalClients' in client) return poolDriver(client as unknown as NodeRedisPool, keys);
  if ('getSentinelNode' in client || 'release' in client)
    return sentinelDriver(client as unknown as NodeRedisSentinel, keys);
  return plainDriver(client as unknown as NodeRedisNode, keys);
}

function plainDriver(node: NodeRedisNode, keys: KeySpace): RedisDriver {
  const encode = commandEncoder(keys);
  const send = staggered(({ command, batch }: Outgoing) =>
    node.isOpen ? sendOn(node, command, batch) : notConnected(),
  );
  return {
    prefix: keys.prefix.toString(),
    keepsOrder: true,
    nodeOf: undefined,
    evaluate: (call) => send({ command: encode(call), batch: call.batch }),
    connectionTo: () => connectionOf(node, keys.trialKey()),
  };
}

const IN_SENTINEL: Owner = { optionsAt: 'nodeClientOptions.', refreshNodes() {} };

function sentinelDriver(sentinel: NodeRedisSentinel, keys: KeySpace): RedisDriver {
  const encode = commandEncoder(keys);
  let lastPrimary: NodeRedisNode | undefined;
  const send = staggered(({ command, batch }: Outgoing) => {
    if (!sentinel.isOpen) return notConnected();
    return sentinel._execute(false, (primary) => {
      lastPrimary = primary;
      return sendOn(primary, command, batch);
    });
  });
  return {
    prefix: keys.prefix.toString(),
    keepsOrder: true,
    nodeOf: undefined,
    evaluate: (call) => send({ command: encode(call), batch: call.batch }),
    connectionTo: () => lastPrimary && connectionOf(lastPrimary, keys.trialKey(), IN_SENTINEL),
  };
}
