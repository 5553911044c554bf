import {
  type Batch,
  type BatchEngine,
  type BatchStore,
  countNames,
  createBatchStore,
  type Mistimed,
  type Reply,
  type StoreOptions,
} from '@sluicegate/core';
import { checkClock, checkOptions, show, upsert } from '@sluicegate/core/internal';
import { switchFor } from './client-switch.js';
import { checkShards, clusterRouting, locationFinder } from './cluster.js';
import type { RedisClient } from './drivers/choose.js';
import type { KeyLocation, RedisDriver } from './drivers/driver.js';
import { adviceFor, isFromReplica, isMissingScript, isTransient, withAdvice } from './errors.js';
import { decode, encode, type KeyOrder, keyOrderOf } from './protocol.js';
import { nextTurn, randomName, sha256, sleep } from './runtime.js';
import { scriptFor } from './scripts.js';
import { beforeNextWrite, burstSplitter } from './write-timing.js';

/** Options of {@link redisStore}. */
export interface RedisStoreOptions extends StoreOptions {
  /** Starts every key, after the client's own `keyPrefix`. Default: `'sluicegate:'`. */
  prefix?: string | undefined;
  /**
   * On a cluster, spreads counts over this many slots, from 1 to 4096. With fewer, more calls share a script call.
   * Changing it starts new counts.
   */
  shards?: number | undefined;
}

/** How long past its deadline a batch's reply is remembered. */
const REPLY_GRACE_MS = 5000;

/** A script passes all its keys to one command, and Lua allows a call 8,000 arguments. */
const MAX_COUNTS = 4096;

/** How long a cluster gets to finish a change. ioredis waits as long. */
const CLUSTER_RETRY_MS = 100;

function keysOf({ prefix }: KeyLocation, replyKey: string, { counts }: Batch, { indexes }: KeyOrder): string[] {
  const names = countNames(counts, sha256);
  const keys = new Array<string>(names.length + 1);
  keys[0] = prefix + replyKey;
  for (let count = 0; count < names.length; count++) keys[indexes[count] - 1] = prefix + names[count];
  return keys;
}

/** Small batches, several in flight, let Node and Redis work at the same time. A cluster's batches are smaller still. */
function concurrencyFor({ cluster, keepsOrder }: RedisDriver): Omit<BatchEngine, 'run' | 'batchSize'> {
  if (keepsOrder) return { concurrency: cluster ? 64 : 16, grows: 'concurrency' };
  return { concurrency: 16, grows: 'batchSize', countsAtOnce: MAX_COUNTS };
}

/**
 * Keeps counts in Redis 6.2 or later, or in Valkey: standalone, Sentinel or Cluster. It takes a client of ioredis,
 * iovalkey or node-redis, or `{ sendCommand }` for any other. It never changes, closes or reconnects the client. While
 * the client's connection is silent or read-only, it uses a `duplicate()`.
 *
 * @example
 * const store = redisStore(new Redis());
 * const onNodeRedis = redisStore(await createClient().connect());
 * const onBun = redisStore({ sendCommand: ([name, ...args]) => Bun.redis.send(name, args) });
 */
export function redisStore(client: RedisClient, options: RedisStoreOptions = {}): BatchStore {
  checkOptions('redisStore', options, ['prefix', 'clock', 'shards']);
  const { prefix = 'sluicegate:', clock, shards } = options;
  if (typeof prefix !== 'string') throw new TypeError(`redisStore: prefix must be a string, got ${show(prefix)}`);
  checkClock('redisStore', clock);
  const clients = switchFor(client);
  const { driver } = clients;
  const isCluster = driver.cluster !== undefined;
  checkShards(shards, isCluster);
  const locationOf = locationFinder(prefix, driver.cluster?.keyPrefix);
  /** By node, the location of its last batch, which is where to probe the node. */
  const lastLocations = new Map<string, KeyLocation>();
  /**
   * Redis remembers each reply in a key, in case the driver resends the batch. A later batch reuses the key with a
   * higher serial, so a hash tag has only as many reply keys as it had batches in flight.
   */
  const idleReplyKeys = new Map<string, string[]>();
  /** Drawn on first use, since workerd allows no randomness while a module loads. */
  let storeId: string | undefined;
  let replyKeyCount = 0;
  let lastSerial = 0;
  /** How often a batch has reached the server after its deadline. */
  const timesLate = new WeakMap<Batch, number>();
  const turnToWaitFor = driver.gathersWrites ? burstSplitter() : undefined;

  async function run(batch: Batch): Promise<Reply | Mistimed> {
    // Any earlier try was mistimed, and so changed nothing.
    batch.isUnsent = true;
    const { queue: node, group: tag } = batch.route;
    const location = locationOf(tag);
    lastLocations.set(node, location);
    const turn = turnToWaitFor?.();
    if (turn !== undefined) await turn;
    let connection = clients.readyConnection(location) ?? (await clients.waitForConnection(location, batch));
    // One late arrival may be due to a single pause. Two show that the client writes too late.
    if ((timesLate.get(batch) ?? 0) > 1) await beforeNextWrite(connection, location);
    if (batch.abandoned) throw new Error('the batch was given up before it was sent');

    const script = scriptFor(batch.runs);
    const order = keyOrderOf(batch);
    storeId ??= randomName();
    const idleKeys = upsert(idleReplyKeys, tag, () => []);
    const replyKey = idleKeys.pop() ?? ['reply', storeId, replyKeyCount++].join('|');
    // Every send has this serial, since the driver may have resent a batch that ran before an error.
    const serial = ++lastSerial;
    const keys = keysOf(location, replyKey, batch, order);
    const timing = batch.timing();
    // With a clock there is no deadline, and the script keeps the reply for an hour.
    const replyTtl = clock ? 0 : Math.max(timing.deadline - timing.expected, 0) + REPLY_GRACE_MS;
    const forgottenAt = performance.now() + replyTtl;
    batch.isUnsent = false;

    let bytes: Uint8Array;
    try {
      for (let whole = false; ; ) {
        try {
          const payload = encode(batch, order, timing, serial, replyTtl);
          bytes = await connection.evaluate({ script, whole, keys, payload });
          break;
        } catch (error) {
          if (!whole && isMissingScript(error)) whole = true;
          else if (isCluster && isTransient(error)) await sleep(CLUSTER_RETRY_MS);
          else throw error;
          if (batch.abandoned) throw error;
          connection = clients.readyConnection(location) ?? (await clients.waitForConnection(location, batch));
        }
      }
    } catch (error) {
      if (isFromReplica(error, isCluster)) clients.onFailure(location);
      throw withAdvice(error, adviceFor(error, isCluster));
    } finally {
      idleKeys.push(replyKey);
    }
    const reply = decode(batch, order, bytes);
    if (reply.states !== undefined) return reply;
    if (performance.now() >= forgottenAt && !batch.abandoned) {
      throw new Error('the reply came too late to tell whether an earlier send of the batch had run');
    }
    timesLate.set(batch, (timesLate.get(batch) ?? 0) + 1);
    return reply;
  }

  function onSilence(node: string, silentMs: number): string | undefined {
    const location = lastLocations.get(node);
    if (location === undefined || silentMs === 0) return undefined;
    clients.onFailure(location);
    return clients.causeOfSilence(location);
  }

  return createBatchStore(
    {
      ...concurrencyFor(driver),
      ...(isCluster && clusterRouting(shards, (tag) => clients.nodeOf(locationOf(tag)))),
      batchSize: 32,
      sha256,
      defer: (send) => void nextTurn().then(send),
      onSilence,
      isClosed: (cause) => driver.state() === 'closed' || driver.saysClosed?.(cause) === true,
      run,
    },
    { clock },
  );
}
