import { isRecord } from '@sluicegate/core/internal';
import slotOf from 'cluster-key-slot';
import type { RedisDriver, ScriptCall } from './driver.js';
import { scriptCommandOf } from './ioredis-command.js';
import { connectionOf, type IoredisCluster, type IoredisNode } from './ioredis-connection.js';
import { checkSentinel, type SentinelOptions } from './ioredis-sentinel.js';

/** An ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface RedisClient {
  readonly isCluster: boolean;
  readonly options: { readonly keyPrefix?: string | undefined };
  pipeline(): unknown;
  sendCommand(command: never): unknown;
}

export function isIoredis(client: unknown): client is RedisClient {
  return isRecord(client) && typeof client.pipeline === 'function' && typeof client.sendCommand === 'function';
}

export function ioredisDriver(client: RedisClient, storePrefix: string): RedisDriver {
  checkSentinel(client.options as SentinelOptions);
  // ioredis also takes a Buffer for `keyPrefix`, which need not be UTF-8.
  const prefixBytes = Buffer.concat([Buffer.from(client.options.keyPrefix ?? ''), Buffer.from(storePrefix)]);
  const prefix = prefixBytes.toString();
  const prefixLatin1 = prefixBytes.toString('latin1');
  const keyOf = (tag: string): Buffer => Buffer.from(prefixLatin1 + tag, 'latin1');
  const Command = scriptCommandOf(client);
  const send = (call: ScriptCall, slot: number): Promise<Uint8Array> =>
    client.sendCommand(new Command(call, prefixLatin1, slot) as never) as Promise<Uint8Array>;
  if (!client.isCluster) {
    return {
      prefix,
      nodeOf: undefined,
      evaluate: (call) => send(call, 0),
      connectionTo: () => connectionOf(client as unknown as IoredisNode, keyOf('trial')),
    };
  }

  const cluster = client as unknown as IoredisCluster;
  const slots = new Map<string, number>();
  function slotFor(tag: string): number {
    if (!slots.has(tag)) slots.set(tag, slotOf(keyOf(tag)));
    return slots.get(tag) as number;
  }
  const nodeOf = (tag: string): string => cluster.slots[slotFor(tag)]?.[0] ?? '';

  // A script holds one slot, so a node gets many small ones at once. Corked, they leave in one write.
  let corked = false;
  function corkForThisTurn(): void {
    const streams = cluster.nodes('master').map(({ stream }) => stream);
    for (const stream of streams) stream?.cork();
    corked = true;
    void Promise.resolve().then(() => {
      corked = false;
      for (const stream of streams) stream?.uncork();
    });
  }

  return {
    prefix,
    nodeOf,
    evaluate(call) {
      if (!corked) corkForThisTurn();
      return send(call, slotFor(call.tag));
    },
    connectionTo(name) {
      const node = cluster.nodes('all').find(({ options }) => `${options.host}:${options.port}` === name);
      const tag = [...slots.keys()].find((tag) => nodeOf(tag) === name);
      return node && tag !== undefined ? connectionOf(node, keyOf(`${tag}trial`), cluster) : undefined;
    },
  };
}
