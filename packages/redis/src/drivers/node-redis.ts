// How the store sends on each kind of node-redis client, and how it copies each kind.
import { messageOf } from '../errors.js';
import { idle } from '../runtime.js';
import {
  type Connection,
  type Copy,
  ignore,
  type KeyLocation,
  probeKeyOf,
  type RedisDriver,
  type State,
} from './driver.js';

/** A client, pool, cluster or sentinel of node-redis 5 or 6. */
export interface NodeRedisClient {
  readonly isOpen: boolean;
  withTypeMapping(typeMapping: never): unknown;
  readonly sendCommand: CallableFunction;
}

type Evaluate = (script: string, options: { keys: string[]; arguments: Uint8Array[] }) => Promise<Uint8Array>;

interface ClusterNode {
  readonly address: string;
  /** Missing until it is first needed, under `minimizeConnections`. */
  readonly client?: Client;
}

/** The members that the store uses, of any kind of client. */
interface Client {
  readonly isOpen: boolean;
  /** A pool lacks it, and so does a cluster of version 5. */
  readonly isReady?: boolean;
  readonly options?: {
    readonly socket?: object;
    readonly disableOfflineQueue?: boolean;
    readonly disableClientInfo?: boolean;
  };
  readonly slots?: readonly ({ readonly master: ClusterNode } | undefined)[];
  /** Only a sentinel and its leases show these. */
  readonly commandOptions?: { readonly typeMapping?: object };
  readonly eval: Evaluate;
  readonly evalSha: Evaluate;
  sendCommand(...args: unknown[]): Promise<Uint8Array>;
  withCommandOptions(options: object): Client;
  duplicate(options: object): Client;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  connect(): Promise<unknown>;
  destroy(): void | Promise<void>;
  unref?(): void;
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
/** On Node 20 each socket leaves a listener on its signal. So a copy ends after this many, and the store makes another. */
const MAX_RECONNECTS = 8;

const TRAITS = { keepsOrder: true, gathersWrites: true };

export function nodeRedisDriver(given: NodeRedisClient): RedisDriver {
  const client = given as unknown as Client;
  if ('masters' in client) return clusterDriver(client as Cluster);
  if ('totalClients' in client) return poolDriver(client as unknown as Pool);
  return isSentinel(client) ? sentinelDriver(client) : plainDriver(client);
}

/** RESP's type for a bulk string, which node-redis would decode as UTF-8. */
const BLOB_STRING = 36;

/** These outrank the client's own: replies stay bytes, calls keep their order, and only the limiter times them out. */
const commandOptions = (): { readonly typeMapping: object } & Record<string, unknown> => ({
  typeMapping: { [BLOB_STRING]: Buffer },
  asap: false,
  timeout: undefined,
  abortSignal: undefined,
});

const isSentinel = (client: Client): boolean => 'getSentinelNode' in client || 'release' in client;

function evaluatorOf(client: Client): Connection['evaluate'] {
  const options = commandOptions();
  const view = client.withCommandOptions(options);
  // A sentinel of version 5 ignores a view's options. `sendCommand` adds no `keyPrefix`, but that version has none.
  if (isSentinel(client) && view.commandOptions?.typeMapping !== options.typeMapping) {
    return ({ script, whole, keys, payload }) => {
      const start = whole ? ['EVAL', script.text] : ['EVALSHA', script.sha];
      return client.sendCommand(false, [...start, `${keys.length}`, ...keys, Buffer.from(payload)], options);
    };
  }
  return ({ script, whole, keys, payload }) => {
    const args = { keys, arguments: [Buffer.from(payload)] };
    return whole ? view.eval(script.text, args) : view.evalSha(script.sha, args);
  };
}

function readinessOf({ isReady, options }: Client): State {
  if (isReady !== false) return 'ready';
  return options?.disableOfflineQueue ? 'offline' : 'connecting';
}

function connectionOf(client: Client): Connection {
  return {
    state(slot) {
      if (!client.isOpen) return 'closed';
      if (client.slots === undefined || slot === undefined || client.isReady === false) return readinessOf(client);
      const primary = client.slots[slot]?.master;
      if (primary === undefined) return 'connecting';
      return primary.client === undefined ? 'ready' : readinessOf(primary.client);
    },
    nodeOf: (slot) => client.slots?.[slot]?.master.address ?? '',
    evaluate: evaluatorOf(client),
  };
}

/** `optionsWith` gives sockets the signal, since `destroy()` misses a socket that is connecting or discovering a cluster. */
function copyOf(client: Client, optionsWith: (signal: AbortSignal) => object): Copy {
  const closing = new AbortController();
  // A cache may be shared with the application's client, and closing the copy would empty it.
  const own = client.duplicate({ clientSideCache: undefined, ...optionsWith(closing.signal) });
  let lastError: unknown;
  own.on('error', (error) => {
    lastError = error;
  });
  // The application may have unref'd its client, and expect to exit without closing it.
  own.unref?.();
  own.connect().catch(ignore);
  return {
    ...connectionOf(own),
    lastError: () => lastError,
    close() {
      if (own.isOpen) own.destroy()?.catch(ignore);
      closing.abort();
    },
  };
}

function copyOfPlain(client: Client, options: object): Copy {
  let reconnects = 0;
  const reconnectStrategy = (retries: number): number | false =>
    ++reconnects <= MAX_RECONNECTS && Math.min(50 * 2 ** retries, 2000);
  return copyOf(client, (signal) => ({
    // The other options have all that the URL said, and its database would outrank the one that is selected.
    url: undefined,
    socket: { ...client.options?.socket, reconnectStrategy, signal },
    disableOfflineQueue: false,
    ...options,
  }));
}

function plainDriver(client: Client): RedisDriver {
  const connection = connectionOf(client);
  /** `duplicate()` misses a `select()`, and the client does not show it. So the server is asked now, and with the first call. */
  let selected: { database: number } | undefined;
  let questions = 0;
  let mayAsk = !client.options?.disableClientInfo;
  async function askForDatabase(): Promise<void> {
    questions++;
    const info = await client.sendCommand(['CLIENT', 'INFO']).catch(ignore);
    questions--;
    const database = / db=(\d+)/.exec(`${info}`)?.[1];
    if (database !== undefined) selected = { database: Number(database) };
    else if (!client.isReady) mayAsk = true;
  }
  if (mayAsk && client.isReady) void askForDatabase();
  return {
    ...TRAITS,
    ...connection,
    evaluate(call) {
      if (mayAsk) void askForDatabase();
      mayAsk = false;
      return connection.evaluate(call);
    },
    // A copy on another database would count apart, which is worse than failing.
    copy: () => (selected === undefined && questions > 0 ? undefined : copyOfPlain(client, { ...selected })),
  };
}

function clusterDriver(cluster: Cluster): RedisDriver {
  const connection = connectionOf(cluster);
  function copy({ slot }: KeyLocation): Copy {
    // The cluster's root nodes may be down, and a silent node would never name its replacement.
    const ready = cluster.masters.filter(({ client }) => client?.isReady);
    const others = ready.filter(({ address }) => address !== connection.nodeOf(slot));
    const sockets = (others.length > 0 ? others : ready).map(({ client }) => client?.options?.socket);
    return copyOf(cluster, (signal) => ({
      minimizeConnections: true,
      ...(sockets.length > 0 && { rootNodes: sockets.map((socket) => ({ socket: { ...socket, signal } })) }),
    }));
  }
  return {
    ...TRAITS,
    ...connection,
    gathersWrites: false,
    cluster: { keyPrefix: cluster._options?.keyPrefix ?? '' },
    copy,
  };
}

function sentinelDriver(sentinel: Client): RedisDriver {
  const driver = { ...TRAITS, ...connectionOf(sentinel) };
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
  async function borrow(location: KeyLocation): Promise<void> {
    isBorrowing = true;
    try {
      const member = await pool.execute((lent) => lent);
      const keyPrefix = await keyPrefixOf(pool, probeKeyOf(location));
      copyMember = () => copyOfPlain(member, { keyPrefix });
    } catch (error) {
      cause = messageOf(error);
      await idle(BORROW_AGAIN_MS);
    }
    isBorrowing = false;
  }
  return {
    ...TRAITS,
    ...connectionOf(pool),
    state: () => (pool.isOpen && !pool.isClosing ? 'ready' : 'closed'),
    needsCopy: true,
    copy(location) {
      if (copyMember === undefined && !isBorrowing) void borrow(location);
      return copyMember?.();
    },
    adviceOnSilence: () => (copyMember ? undefined : `the pool has lent no connection to copy: ${cause}`),
  };
}
