import { messageOf } from '../errors.js';
import type { RedisDriver, ScriptCall } from './driver.js';
import type { KeySpace } from './key-space.js';
import { COMMAND_OPTIONS, type Command, commandEncoder, notConnected } from './node-redis-command.js';
import { connectionOf } from './node-redis-connection.js';
import { type NodeRedisNode, outageOf, sendOn } from './node-redis-node.js';

interface Primary {
  readonly address: string;
  /** Missing until it is first needed, under `minimizeConnections`. */
  readonly client?: NodeRedisNode;
}

export interface NodeRedisCluster {
  readonly isOpen: boolean;
  /** Only in version 6. */
  readonly isReady?: boolean;
  readonly masters: readonly Primary[];
  readonly slots: readonly ({ readonly master: Primary } | undefined)[];
  /** What the cluster calls after a MOVED. The first releases of version 5 hide it. */
  readonly _slots?: { rediscover(startWith: NodeRedisNode): Promise<void> };
  sendCommand(key: string | Buffer, isReadonly: false, command: Command, options: object): Promise<Uint8Array>;
}

/** As long as ioredis waits. */
const RETRY_MS = 100;
/**
 * What node-redis does not wait out: a slot on the move, an election, and its own closing of a demoted primary's
 * connection. After the last the batch may have run, and it then gets the reply that was remembered.
 */
const PASSING = /^(TRYAGAIN |CLUSTERDOWN |Disconnects client)/;

export function clusterDriver(cluster: NodeRedisCluster, keys: KeySpace): RedisDriver {
  const encode = commandEncoder(keys);
  const primaryOf = (tag: string): Primary | undefined => cluster.slots[keys.slotOf(tag)]?.master;
  const nodeOf = (tag: string): string => primaryOf(tag)?.address ?? '';

  /** The node's own client spares the cluster's routing. The cluster connects a missing one, and follows redirections. */
  async function send({ client }: Primary, command: Command, batch: ScriptCall['batch']): Promise<Uint8Array> {
    try {
      if (client?.isReady) return await sendOn(client, command, batch);
    } catch (error) {
      if (!/^(MOVED|ASK) /.test(messageOf(error))) throw error;
    }
    batch.isUnsent = false;
    return cluster.sendCommand(command[3], false, command, COMMAND_OPTIONS);
  }

  /** Asks another node, since a question to a silent one would hold up every later one. */
  function refreshWithout(node: NodeRedisNode): void {
    const others = cluster.masters.filter(({ client }) => client !== node && client?.isReady);
    const other = others[Math.floor(Math.random() * others.length)]?.client;
    if (other !== undefined) cluster._slots?.rediscover(other).catch(() => {});
  }

  return {
    prefix: keys.prefix.toString(),
    keepsOrder: true,
    nodeOf,
    async evaluate(call) {
      const command = encode(call);
      while (!call.batch.abandoned) {
        if (!cluster.isOpen) return notConnected();
        const primary = primaryOf(call.tag);
        const outage = primary?.client && outageOf(primary.client);
        if (outage !== undefined) {
          // The slot may have another primary by then.
          await outage;
          continue;
        }
        try {
          // A cluster that is still connecting has no slots, and would not queue the command.
          if (primary !== undefined && cluster.isReady !== false) return await send(primary, command, call.batch);
        } catch (error) {
          if (!PASSING.test(messageOf(error))) throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
      throw new Error('the cluster did not take the batch in time');
    },
    connectionTo(name) {
      const tag = keys.findTag((tag) => nodeOf(tag) === name);
      const node = tag === undefined || !cluster.isOpen ? undefined : primaryOf(tag)?.client;
      if (node === undefined) return undefined;
      return connectionOf(node, keys.trialKey(tag), {
        optionsAt: 'defaults.',
        refreshNodes: () => refreshWithout(node),
      });
    },
  };
}
