import { show } from '@sluicegate/core/internal';
import { idle } from '../runtime.js';
import { type Connection, type Copy, ignore, type RedisDriver, type State } from './driver.js';

/** A `Redis` or `Cluster` of ioredis 5 or 6, or of iovalkey. */
export interface IoredisClient {
  readonly isCluster: boolean;
  readonly options: { readonly keyPrefix?: string | undefined };
  pipeline(): unknown;
  readonly sendCommand: CallableFunction;
}

interface Client extends IoredisClient {
  readonly options: IoredisClient['options'] & {
    readonly host?: string;
    readonly port?: number;
    readonly username?: string;
    readonly password?: string;
    readonly tls?: object;
    readonly db?: number;
    readonly sentinels?: unknown;
    readonly role?: string;
    readonly sentinelCommandTimeout?: number;
    readonly enableAutoPipelining?: boolean;
    readonly enableOfflineQueue?: boolean;
    readonly redisOptions?: object;
  };
  readonly status: string;
  readonly condition?: { readonly select: number } | null;
  /** On a cluster, the nodes for each slot, the primary first. */
  readonly slots: readonly (readonly string[] | undefined)[];
  nodes(): Client[];
  evalBuffer(script: string, keyCount: string, ...args: (string | Uint8Array)[]): Promise<Uint8Array>;
  evalshaBuffer(sha: string, keyCount: string, ...args: (string | Uint8Array)[]): Promise<Uint8Array>;
  duplicate(...args: object[]): Client;
  on(event: string, listener: (value: never) => void): unknown;
  connect(): Promise<void>;
  disconnect(): void;
}

/** ioredis's default for how long it waits for a server to close its half of a connection. */
const DISCONNECT_TIMEOUT_MS = 2000;
/** The back-off to assume for a client that was already reconnecting when the store was made. */
const UNKNOWN_BACKOFF_MS = 10_000;
const SENTINEL_TIMEOUT_MS = 2000;

/** A copy never gives up, whatever the application's client does. */
const backOff = (attempt: number): number => Math.min(50 * attempt, 2000);

const COPY_OPTIONS = { enableOfflineQueue: true, enableAutoPipelining: false };
const CLOSE_AT_ONCE = { disconnectTimeout: 0 };

function connectionOf(client: Client): Connection {
  return {
    state(): State {
      // A client with `lazyConnect` waits for its first command, and then does this.
      if (client.status === 'wait') client.connect().catch(ignore);
      if (client.status === 'ready') return 'ready';
      if (client.status === 'end') return 'closed';
      return client.options.enableOfflineQueue === false ? 'offline' : 'connecting';
    },
    nodeOf: (slot) => client.slots?.[slot]?.[0] ?? '',
    evaluate: ({ script, whole, keys, payload }) =>
      whole
        ? client.evalBuffer(script.text, `${keys.length}`, ...keys, Buffer.from(payload))
        : client.evalshaBuffer(script.sha, `${keys.length}`, ...keys, Buffer.from(payload)),
  };
}

function duplicateCluster(cluster: Client): Client {
  // The cluster's startup nodes may be the ones that are down.
  const nodes = cluster
    .nodes()
    .map(({ options: { host, port, username, password, tls } }) => ({ host, port, username, password, tls }));
  const redisOptions = { ...cluster.options.redisOptions, ...CLOSE_AT_ONCE };
  return cluster.duplicate(nodes, { ...COPY_OPTIONS, clusterRetryStrategy: backOff, redisOptions });
}

function duplicateSingle(client: Client, db: number | undefined): Client {
  const { sentinels, sentinelCommandTimeout = SENTINEL_TIMEOUT_MS } = client.options;
  const options = { ...COPY_OPTIONS, ...CLOSE_AT_ONCE, retryStrategy: backOff, db };
  if (!sentinels) return client.duplicate(options);
  // Without the detector a client stays on a demoted primary, which goes on taking charges for a while and loses them.
  const detector = { failoverDetector: true, sentinelMaxConnections: 10 };
  return client.duplicate({ ...options, ...detector, sentinelCommandTimeout, sentinelRetryStrategy: backOff });
}

function copyOf(client: Client, db: number | undefined): Copy {
  const own = client.isCluster ? duplicateCluster(client) : duplicateSingle(client, db);
  let lastError: unknown;
  own.on('error', (error: unknown) => {
    lastError = error;
  });
  return { ...connectionOf(own), lastError: () => lastError, close: () => own.disconnect() };
}

/**
 * Whether the application has closed its client, which the status of ioredis 5 and iovalkey does not always show. A
 * cluster's goes on from `end` to `close`. A client that is closed between two attempts to connect emits no `end`, and
 * the only sign is that its next event never comes.
 */
function watchForClose(client: Client): () => boolean {
  let events = 0;
  let isClosed = false;
  for (const event of ['connecting', 'reconnecting', 'end']) {
    client.on(event, () => {
      events++;
      isClosed = event === 'end';
    });
  }
  async function expectEvent(delayMs: number = DISCONNECT_TIMEOUT_MS): Promise<void> {
    const eventsBefore = events;
    await idle(delayMs + 100);
    if (events === eventsBefore) isClosed = true;
  }
  client.on(client.isCluster ? 'disconnecting' : 'reconnecting', expectEvent);
  if (client.status === 'reconnecting') void expectEvent(UNKNOWN_BACKOFF_MS);
  // The status changes a tick before its event.
  return () => isClosed && client.status !== 'connecting';
}

export function ioredisDriver(given: IoredisClient): RedisDriver {
  const client = given as Client;
  const { keyPrefix = '', sentinels, role, enableAutoPipelining = false } = client.options;
  if (sentinels && role !== 'master') {
    throw new TypeError(`redisStore: a Sentinel client with role ${show(role)} uses a replica. Set role: 'master'`);
  }
  const connection = connectionOf(client);
  const isClosed = watchForClose(client);
  /** `duplicate()` misses a `select()`, and version 5 shows the database of its options while it reconnects. */
  let db: number | undefined;
  return {
    ...connection,
    state() {
      if (client.status === 'ready') db = client.condition?.select;
      return isClosed() ? 'closed' : connection.state();
    },
    cluster: client.isCluster ? { keyPrefix } : undefined,
    keepsOrder: true,
    gathersWrites: false,
    // Before ioredis 5.11, a cluster's auto-pipelining takes a script's SHA for its key.
    needsCopy: Boolean(sentinels) || (client.isCluster && enableAutoPipelining),
    copy: () => copyOf(client, db ?? client.condition?.select ?? client.options.db),
  };
}
