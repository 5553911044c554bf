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
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { checkShards, clusterRouting, placeFinder } from './cluster.js';
import { detourFor } from './detour.js';
import type { RedisClient } from './drivers/choose.js';
import type { Link, Place, RedisDriver } from './drivers/driver.js';
import { adviceFor, isFromReplica, isMissingScript, isPassing, withAdvice } from './errors.js';
import { LateBatches } from './late-batches.js';
import { decode, encode, type KeyOrder, keyOrderOf } from './protocol.js';
import { ReplyKeys } from './reply-keys.js';
import { nextTurn, sha256, sleep } from './runtime.js';
import { scriptFor } from './scripts.js';
import { stagger } from './stagger.js';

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

function keysOf({ prefix }: Place, replyKey: string, { counts }: Batch, { places }: KeyOrder): string[] {
  const names = countNames(counts, sha256);
  const keys = new Array<string>(names.length + 1);
  keys[0] = prefix + replyKey;
  for (let place = 0; place < names.length; place++) keys[1 + (places?.[place] ?? place)] = prefix + names[place];
  return keys;
}

/** Small batches, several in flight, let Node and Redis work at the same time. A cluster's batches are smaller still. */
function spreadFor({ cluster, keepsOrder }: RedisDriver): Omit<BatchEngine, 'run' | 'batchSize'> {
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
  const detour = detourFor(client);
  const { driver } = detour;
  const isCluster = driver.cluster !== undefined;
  checkShards(shards, isCluster);
  const placeOf = placeFinder(prefix, driver.cluster?.keyPrefix);
  /** Where each node was last sent a batch, and so where to try it. */
  const lastPlaces = new Map<string, Place>();
  const replyKeys = new ReplyKeys();
  const lateBatches = new LateBatches();
  const turnToWaitFor = driver.gathersWrites ? stagger() : undefined;

  async function run(batch: Batch): Promise<Reply | Mistimed> {
    // Any earlier try was mistimed, and so changed nothing.
    batch.isUnsent = true;
    const { queue: node, group: tag } = batch.route;
    const place = placeOf(tag);
    lastPlaces.set(node, place);
    const turn = turnToWaitFor?.();
    if (turn !== undefined) await turn;
    let link: Link = detour.readyLink(place) ?? (await detour.waitForLink(place, batch));
    if (lateBatches.needsHelp(batch)) await lateBatches.catchNextWrite(link, place);
    if (batch.abandoned) throw new Error('the batch was given up before it was sent');

    const script = scriptFor(batch.runs);
    const order = keyOrderOf(batch);
    const replyKey = replyKeys.take(tag);
    // Every send has this serial, since the driver may have resent a batch that ran before an error.
    const serial = replyKeys.nextSerial();
    const keys = keysOf(place, replyKey.name, batch, order);
    const timing = batch.timing();
    // With a clock there is no deadline, and the script keeps the reply for an hour.
    const replyTtl = clock ? 0 : Math.max(timing.deadline - timing.expected, 0) + REPLY_GRACE_MS;
    const forgottenAt = performance.now() + replyTtl;
    batch.isUnsent = false;

    let bytes: Uint8Array;
    try {
      for (let whole = false; ; ) {
        try {
          bytes = await link.evaluate({ script, whole, keys, program: encode(batch, order, timing, serial, replyTtl) });
          break;
        } catch (error) {
          if (!whole && isMissingScript(error)) whole = true;
          else if (isCluster && isPassing(error)) await sleep(CLUSTER_RETRY_MS);
          else throw error;
          if (batch.abandoned) throw error;
          link = detour.readyLink(place) ?? (await detour.waitForLink(place, batch));
        }
      }
    } catch (error) {
      if (isFromReplica(error, isCluster)) detour.onTrouble(place);
      throw withAdvice(error, adviceFor(error, isCluster));
    } finally {
      replyKey.isInUse = false;
    }
    const reply = decode(batch, order, bytes);
    if (reply.states !== undefined) return reply;
    if (performance.now() >= forgottenAt && !batch.abandoned) {
      throw new Error('the reply came too late to tell whether an earlier send of the batch had run');
    }
    lateBatches.note(batch);
    return reply;
  }

  function onSilence(node: string, silentMs: number): string | undefined {
    const place = lastPlaces.get(node);
    if (place === undefined || silentMs === 0) return undefined;
    detour.onTrouble(place);
    return detour.causeOfSilence(place);
  }

  return createBatchStore(
    {
      ...spreadFor(driver),
      ...(isCluster && clusterRouting(shards, (tag) => detour.nodeOf(placeOf(tag)))),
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
