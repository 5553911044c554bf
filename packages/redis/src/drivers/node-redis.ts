// How each kind of node-redis client is copied.
import { messageOf } from '../errors.js';
import { idle } from '../runtime.js';
import { type Copy, ignore, type Place, type RedisDriver, trialKeyOf } from './driver.js';
import { type Client, type ClusterNode, commandOptions, isSentinel, linkTo } from './node-redis-link.js';

/** A client, pool, cluster or sentinel of node-redis 5 or 6. */
export interface NodeRedisClient {
  readonly isOpen: boolean;
  withTypeMapping(typeMapping: never): unknown;
  readonly sendCommand: CallableFunction;
}

interface Cluster extends Client {
  readonly masters: readonly ClusterNode[];
  /** Public in the typings of the versions that have `keyPrefix`. */
  readonly _options?: { readonly keyPrefix?: string | Uint8Array };
}

interface Pool extends Client {
  readonly isClosing: boolean;
  execute<Result>(task: (member: Client) => Result): Promise<Result>;
}

const BORROW_AGAIN_MS = 100;

const TRAITS = { keepsOrder: true, gathersWrites: true };

export function nodeRedisDriver(given: NodeRedisClient): RedisDriver {
  const client = given as unknown as Client;
  if ('masters' in client) return clusterDriver(client as Cluster);
  if ('totalClients' in client) return poolDriver(client as unknown as Pool);
  return isSentinel(client) ? sentinelDriver(client) : plainDriver(client);
}

/** `optionsWith` gives sockets the signal, since `destroy()` misses one that dials, or that asks for a cluster's nodes. */
function copyOf(client: Client, optionsWith: (signal: AbortSignal) => object): Copy {
  const closing = new AbortController();
  // A cache may be shared with the application's client, and closing the copy would empty it.
  const own = client.duplicate({ clientSideCache: undefined, ...optionsWith(closing.signal) });
  let lastError: unknown;
  own.on('error', (error) => {
    lastError = error;
  });
  // The application may have done this to its client, and expect to exit without closing it.
  own.unref?.();
  own.connect().catch(ignore);
  return {
    ...linkTo(own),
    lastError: () => lastError,
    close() {
      if (own.isOpen) own.destroy()?.catch(ignore);
      closing.abort();
    },
  };
}

function copyOfPlain(client: Client, options: object): Copy {
  return copyOf(client, (signal) => ({
    // The other options have all that the URL said, and its database would outrank the one that is selected.
    url: undefined,
    socket: { ...client.options?.socket, reconnectStrategy: undefined, signal },
    disableOfflineQueue: false,
    ...options,
  }));
}

function plainDriver(client: Client): RedisDriver {
  const link = linkTo(client);
  /** `duplicate()` misses a `select()`, and the client does not show it. The server is asked along with the first call. */
  let selected = {};
  let mayAsk = !client.options?.disableClientInfo;
  async function askForDatabase(): Promise<void> {
    mayAsk = false;
    const database = / db=(\d+)/.exec(`${await client.sendCommand(['CLIENT', 'INFO'])}`)?.[1];
    if (database !== undefined) selected = { database: Number(database) };
  }
  return {
    ...TRAITS,
    ...link,
    evaluate(call) {
      if (mayAsk) askForDatabase().catch(ignore);
      return link.evaluate(call);
    },
    copy: () => copyOfPlain(client, selected),
  };
}

function clusterDriver(cluster: Cluster): RedisDriver {
  const link = linkTo(cluster);
  function copy({ slot }: Place): Copy {
    // The nodes that it was first given may be down, and a silent one would never say who has replaced it.
    const ready = cluster.masters.filter(({ client }) => client?.isReady);
    const others = ready.filter(({ address }) => address !== link.nodeOf(slot));
    const sockets = (others.length > 0 ? others : ready).map(({ client }) => client?.options?.socket);
    return copyOf(cluster, (signal) => ({
      minimizeConnections: true,
      ...(sockets.length > 0 && { rootNodes: sockets.map((socket) => ({ socket: { ...socket, signal } })) }),
    }));
  }
  return { ...TRAITS, ...link, gathersWrites: false, cluster: { keyPrefix: cluster._options?.keyPrefix ?? '' }, copy };
}

function sentinelDriver(sentinel: Client): RedisDriver {
  const driver = { ...TRAITS, ...linkTo(sentinel) };
  if (typeof sentinel.duplicate === 'function') return { ...driver, copy: () => copyOf(sentinel, () => ({})) };
  const advice =
    "if Redis is up, this connection is dead, and the store has no duplicate() to get past it. Pass node-redis 6's createSentinel() itself";
  return { ...driver, adviceOnSilence: () => advice };
}

/** Only a pool knows its `keyPrefix`, and it does not show it. So the server echoes a key. */
async function keyPrefixOf(pool: Pool, key: string): Promise<string | Uint8Array | undefined> {
  // A pool without this property is older than that option.
  if (!('identity' in pool)) return undefined;
  const echo = await pool.withCommandOptions(commandOptions()).eval('return KEYS[1]', { keys: [key], arguments: [] });
  const prefix = Buffer.from(echo.subarray(0, echo.length - Buffer.byteLength(key)));
  // node-redis joins strings into one write, and makes two of every Buffer.
  return prefix.equals(Buffer.from(`${prefix}`)) ? `${prefix}` || undefined : prefix;
}

/** A call on a pool would hold one of its connections, and for good if that is silent. So the store copies a member. */
function poolDriver(pool: Pool): RedisDriver {
  let copyMember: (() => Copy) | undefined;
  let isBorrowing = false;
  let cause = 'it is full, or silent';
  async function borrow(place: Place): Promise<void> {
    isBorrowing = true;
    try {
      const member = await pool.execute((lent) => lent);
      const keyPrefix = await keyPrefixOf(pool, trialKeyOf(place));
      copyMember = () => copyOfPlain(member, { keyPrefix });
    } catch (error) {
      cause = messageOf(error);
      await idle(BORROW_AGAIN_MS);
    }
    isBorrowing = false;
  }
  return {
    ...TRAITS,
    ...linkTo(pool),
    state: () => (pool.isOpen && !pool.isClosing ? 'ready' : 'closed'),
    needsCopy: true,
    copy(place) {
      if (copyMember === undefined && !isBorrowing) void borrow(place);
      return copyMember?.();
    },
    adviceOnSilence: () => (copyMember ? undefined : `the pool has lent no connection to copy: ${cause}`),
  };
}
