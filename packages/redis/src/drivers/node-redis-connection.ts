import type { Connection } from './driver.js';
import { type NodeRedisNode, type SocketWrapper, trafficOf } from './node-redis-node.js';
import { obstacleInStrategy, succeedsWithin } from './reconnecting.js';

/** The cluster or sentinel that a client belongs to. */
export interface Owner {
  /** Where its options hold those of its clients. */
  readonly optionsAt: string;
  refreshNodes(): void;
}

const pendingOn = (node: NodeRedisNode): number | undefined => node._getQueue?.().pendingCount;

function socketOf(node: NodeRedisNode): SocketWrapper {
  const socket = node._ejectSocket();
  node._insertSocket(socket);
  return socket;
}

/** If version 5 is closed while it dials, it connects all the same, and nothing public can close it after that. */
async function connect(node: NodeRedisNode): Promise<void> {
  await node.connect();
  if (!node.isOpen) socketOf(node).destroySocket();
}

function obstacleOf(node: NodeRedisNode, socket: object, optionsAt: string): string | undefined {
  if (pendingOn(node) === undefined) return 'node-redis hides its pending commands before 5.12. Upgrade it';
  // The default strategy always gives a delay.
  const strategy = node.options?.socket?.reconnectStrategy ?? 0;
  return obstacleInStrategy(socket, `${optionsAt}socket.reconnectStrategy`, () =>
    typeof strategy === 'function' ? strategy(0, new Error('the connection is useless')) : strategy,
  );
}

export async function newOneWorks(node: NodeRedisNode, key: Buffer, withinMs: number): Promise<boolean> {
  const socket = { ...node.options?.socket, reconnectStrategy: false, connectTimeout: withinMs };
  // A cache may be shared with the application's client, and closing the trial would empty it.
  const trial = node.duplicate({ socket, commandOptions: undefined, clientSideCache: undefined });
  trial.on('error', () => {});
  trial.on('connect', () =>
    setImmediate(() => {
      trafficOf(node).handshakeLength = trial.isReady ? 0 : (pendingOn(trial) ?? 0);
    }),
  );
  // A replica refuses this as a write, and a primary makes no key for an empty value.
  const write = connect(trial).then(() => trial.sendCommand(['SETRANGE', key, '0', '']));
  const works = await succeedsWithin(withinMs, write);
  if (trial.isOpen) trial.destroy();
  return works;
}

function drop(node: NodeRedisNode, othersPending: number): void {
  if (node.isReady) {
    node.destroy();
    // The client reports its failures as events, and tries again by its own strategy.
    connect(node).catch(() => {});
  } else if (othersPending <= trafficOf(node).handshakeLength && node.listenerCount('error') > 0) {
    // A second `connect` would run beside the first. A socket that fails has the first try again, after an error event.
    socketOf(node).failConnection?.(new Error('the handshake got no answer'));
    trafficOf(node).socket = undefined;
  }
}

/** `trialKey` is one that the store's user may write on this node. */
export function connectionOf(node: NodeRedisNode, trialKey: Buffer, owner?: Owner): Connection | undefined {
  if (!node.isOpen) return undefined;
  const traffic = trafficOf(node);
  const { socketEpoch: epoch, isReady } = node;
  if (traffic.socket?.isReady !== isReady || traffic.socket.epoch !== epoch) traffic.socket = { epoch, isReady };
  const othersPending = (pendingOn(node) ?? 0) - traffic.pending;
  const optionsAt = owner?.optionsAt ?? '';
  return {
    socket: traffic.socket,
    heard: traffic.ended,
    isReady,
    awaitsReply: traffic.pending > 0,
    // Until the client is ready, the others may be its handshake, so `drop` judges them.
    isInUse: isReady && (othersPending > 0 || node.isWatching || node.isPubSubActive),
    obstacle: obstacleOf(node, traffic.socket, optionsAt),
    optionFor: (trouble) =>
      trouble === 'silent'
        ? `${optionsAt}socket.socketTimeout, and a reconnectStrategy that returns a delay`
        : undefined,
    refreshNodes: () => owner?.refreshNodes(),
    newOneWorks: (withinMs) => newOneWorks(node, trialKey, withinMs),
    drop: () => drop(node, othersPending),
  };
}
