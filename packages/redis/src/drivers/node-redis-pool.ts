import type { Connection, RedisDriver } from './driver.js';
import type { KeySpace } from './key-space.js';
import { Borrower, type NodeRedisPool } from './node-redis-borrower.js';
import { commandEncoder } from './node-redis-command.js';
import { connectionOf } from './node-redis-connection.js';
import type { NodeRedisNode } from './node-redis-node.js';

/** After this many silent connections at once, the pool's idle ones are likely to be silent too. */
const SILENCES_TO_DISTRUST = 2;

/** Stores on one pool share a borrower, so that its bounds hold for all of them together. */
const borrowers = new WeakMap<NodeRedisPool, Borrower>();

export function poolDriver({ _self: pool }: NodeRedisPool, keys: KeySpace): RedisDriver {
  const encode = commandEncoder(keys);
  const trialKey = keys.trialKey();
  const borrower = borrowers.get(pool) ?? new Borrower(pool);
  borrowers.set(pool, borrower);

  function reconnect(node: NodeRedisNode): void {
    const connection = connectionOf(node, trialKey);
    if (connection?.isReady && !connection.isInUse) connection.drop();
  }

  function dropSilent(node: NodeRedisNode, connection: Connection): void {
    const { silent } = borrower;
    // Ending a handshake raises an error event, which the client passes on to the pool.
    if (connection.isReady || pool.listenerCount('error') > 0) connection.drop();
    if (silent.length < SILENCES_TO_DISTRUST) return;
    for (const other of silent) if (other !== node) reconnect(other);
    // The pool lends its idle clients in turn.
    for (let left = pool.idleClients; left > 0; left--) pool.execute(reconnect).catch(() => {});
  }

  function dropReadOnly(_: NodeRedisNode, connection: Connection): void {
    borrower.readOnly = undefined;
    if (connection.isReady) connection.drop();
  }

  return {
    prefix: keys.prefix.toString(),
    keepsOrder: false,
    nodeOf: undefined,
    evaluate: (call) =>
      new Promise((resolve, reject) => {
        borrower.send({ command: encode(call), batch: call.batch, trialKey, resolve, reject });
      }),
    connectionTo(_, trouble) {
      const node = trouble === 'silent' ? (borrower.silent[0] ?? borrower.oldest) : borrower.readOnly;
      const connection = node && connectionOf(node, trialKey);
      const drop = trouble === 'silent' ? dropSilent : dropReadOnly;
      return connection && { ...connection, drop: () => drop(node, connection) };
    },
    causeOfSilence: () => borrower.causeOfWait(),
  };
}
