// Sending on one plain node-redis client, which every other kind is made of.
import { errorMonitor } from 'node:events';
import { sharedByCopies } from '@sluicegate/core/internal';
import type { ScriptCall } from './driver.js';
import { COMMAND_OPTIONS, type Command, notConnected } from './node-redis-command.js';

export interface SocketWrapper {
  destroySocket(): void;
  /** Destroys the socket, and has the client try again. Only the later releases of versions 5 and 6 have it. */
  failConnection?(error: Error): void;
}

/** A plain node-redis client, alone or within a pool, a cluster or a sentinel. */
export interface NodeRedisNode {
  /** What a client and the views from its `withTypeMapping` and the like have in common. */
  readonly _self: NodeRedisNode;
  readonly isOpen: boolean;
  readonly isReady: boolean;
  readonly isWatching: boolean;
  readonly isPubSubActive: boolean;
  /** How many handshakes have succeeded. */
  readonly socketEpoch: number;
  readonly options?: {
    readonly disableOfflineQueue?: boolean;
    readonly socket?: { readonly reconnectStrategy?: unknown };
  };
  /** The count takes in commands that are not written yet. It and the next two are there from 5.12 on. */
  _getQueue?(): { readonly pendingCount?: number };
  _ejectSocket(): SocketWrapper;
  _insertSocket(socket: SocketWrapper): void;
  sendCommand(command: Command, options?: object): Promise<Uint8Array>;
  withCommandOptions(options: object): NodeRedisNode;
  duplicate(options: object): NodeRedisNode;
  on(event: string | symbol, listener: () => void): unknown;
  listenerCount(event: 'error'): number;
  connect(): Promise<unknown>;
  destroy(): void;
}

/** What the stores on one client know of it. node-redis shows neither its socket nor whose commands are pending. */
interface Traffic {
  /**
   * A view of the client that has the store's options as its own. node-redis spreads a call's options over those, and
   * where that adds a name, V8 makes a new shape for every command, at a fifth of its time.
   */
  readonly sender: NodeRedisNode;
  pending: number;
  ended: number;
  /** Stands for the socket of that epoch, or for the attempts at the next. */
  socket?: { readonly epoch: number; readonly isReady: boolean } | undefined;
  /** How many commands the last trial's handshake had. */
  handshakeLength: number;
  outage?: Promise<void> | undefined;
  endOutage?: () => void;
}

/** Shared, so that two copies of this package on one client know each other's commands. */
const trafficByClient = sharedByCopies('nodeRedisTraffic', new WeakMap<object, Traffic>());

export function trafficOf({ _self }: NodeRedisNode): Traffic {
  let traffic = trafficByClient.get(_self);
  if (traffic === undefined) {
    traffic = { sender: _self.withCommandOptions(COMMAND_OPTIONS), pending: 0, ended: 0, handshakeLength: 0 };
    trafficByClient.set(_self, traffic);
  }
  return traffic;
}

/**
 * The listeners stay for good. node-redis hands out an object that inherits from the client and counts listeners apart,
 * so removing ours could make Node drop the application's too.
 */
function watchForOutageEnds(node: NodeRedisNode, traffic: Traffic): void {
  const look = (): void => {
    if (node.isOpen && !node.isReady) return;
    traffic.outage = undefined;
    traffic.endOutage?.();
  };
  // A client that gives up emits only an error. Listening with `errorMonitor` does not count as handling it.
  for (const event of ['ready', 'end', errorMonitor]) node.on(event, look);
}

/**
 * While a client is connecting, a promise for when it is ready or closed. Commands wait on this and not in the client's
 * offline queue, since its `close()` never resolves unless that queue is empty.
 */
export function outageOf(node: NodeRedisNode): Promise<void> | undefined {
  if (node.isReady || !node.isOpen || node.options?.disableOfflineQueue) return undefined;
  const traffic = trafficOf(node);
  if (traffic.endOutage === undefined) watchForOutageEnds(node._self, traffic);
  traffic.outage ??= new Promise((resolve) => {
    traffic.endOutage = resolve;
  });
  return traffic.outage;
}

/** Sends a command once the client is ready, and counts it as a store's own while it is pending. */
export function sendOn(node: NodeRedisNode, command: Command, batch: ScriptCall['batch']): Promise<Uint8Array> {
  const outage = outageOf(node);
  if (outage !== undefined) return outage.then(() => (node.isOpen ? sendOn(node, command, batch) : notConnected()));
  if (batch.abandoned && batch.isUnsent) return Promise.reject(new Error('it was given up before it was sent'));
  // A client that is not ready here is closed or has no offline queue, and refuses the command.
  if (node.isOpen && node.isReady) batch.isUnsent = false;
  const traffic = trafficOf(node);
  const reply = traffic.sender.sendCommand(command, COMMAND_OPTIONS);
  traffic.pending++;
  const end = (): void => {
    traffic.pending--;
    traffic.ended++;
  };
  reply.then(end, end);
  return reply;
}
