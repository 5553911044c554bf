import { hash } from 'node:crypto';
import { scheduler } from 'node:timers/promises';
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
import { clusterRouting } from './cluster.js';
import { driverFor, isClosed, type RedisClient } from './drivers/choose.js';
import type { RedisDriver } from './drivers/driver.js';
import { adviceFor, isFromReplica, isMissingScript, withAdvice } from './errors.js';
import { LateBatches } from './late-batches.js';
import { decode, encode, type KeyOrder, keyOrderOf } from './protocol.js';
import { Reconnector } from './reconnector.js';
import { ReplyKeys } from './reply-keys.js';
import { scriptFor } from './scripts.js';
import { SentScripts } from './sent-scripts.js';

/** Options of {@link redisStore}. */
export interface RedisStoreOptions extends StoreOptions {
  /** Starts every key, after the client's own `keyPrefix`. Default: `'sluicegate:'`. */
  prefix?: string | undefined;
}

/** How long past its deadline a batch's reply is remembered. */
const REPLY_GRACE_MS = 5000;

/** A script passes all its keys to one command, and Lua allows a call 8,000 arguments. */
const MAX_COUNTS = 4096;

const sha256 = (text: string): string => hash('sha256', text, 'base64url');

function keyNames(replyKey: string, { counts }: Batch, { places }: KeyOrder): string[] {
  const names = countNames(counts, sha256);
  const keys = new Array<string>(names.length + 1);
  keys[0] = replyKey;
  for (let place = 0; place < names.length; place++) keys[1 + (places?.[place] ?? place)] = names[place];
  return keys;
}

/** Small batches, several in flight, let Node and Redis work at the same time. A cluster's batches are smaller still. */
function spreadFor({ prefix, nodeOf, keepsOrder }: RedisDriver): Omit<BatchEngine, 'run' | 'batchSize'> {
  if (nodeOf !== undefined) return { concurrency: 64, grows: 'concurrency', ...clusterRouting(prefix, nodeOf) };
  if (keepsOrder) return { concurrency: 16, grows: 'concurrency' };
  return { concurrency: 16, grows: 'batchSize', countsAtOnce: MAX_COUNTS };
}

/**
 * Keeps counts in Redis 6.2 or later, or in Valkey: standalone, Sentinel or Cluster. It takes a client of ioredis,
 * iovalkey or node-redis, or `{ sendCommand }` for any other. It may make the client reconnect when its connection is
 * read-only or silent, but never closes it for good or changes its options.
 *
 * @example
 * const store = redisStore(new Redis());
 * const onNodeRedis = redisStore(await createClient().connect());
 * const onBun = redisStore({ sendCommand: ([name, ...args]) => Bun.redis.send(name, args) });
 */
export function redisStore(client: RedisClient, options: RedisStoreOptions = {}): BatchStore {
  checkOptions('redisStore', options, ['prefix', 'clock']);
  const { prefix = 'sluicegate:', clock } = options;
  if (typeof prefix !== 'string') throw new TypeError(`redisStore: prefix must be a string, got ${show(prefix)}`);
  checkClock('redisStore', clock);
  const driver = driverFor(client, prefix);
  const replyKeys = new ReplyKeys();
  const isCluster = driver.nodeOf !== undefined;
  const sentScripts = new SentScripts();
  const reconnector = new Reconnector(driver);
  const lateBatches = new LateBatches(driver);

  async function run(batch: Batch): Promise<Reply | Mistimed> {
    if (lateBatches.needsHelp(batch)) await lateBatches.catchNextWrite(batch);
    // Any earlier try was mistimed, and so changed nothing.
    batch.isUnsent = true;
    const { queue: node, group: tag } = batch.route;
    const script = scriptFor(batch.runs);
    const order = keyOrderOf(batch);
    const replyKey = replyKeys.take(tag);
    const serial = replyKeys.nextSerial();
    const names = keyNames(replyKey.name, batch, order);
    const timing = batch.timing();
    // With a clock there is no deadline, and the script keeps the reply for an hour.
    const replyTtl = clock ? 0 : Math.max(timing.deadline - timing.expected, 0) + REPLY_GRACE_MS;
    const forgottenAt = performance.now() + replyTtl;
    const send = (whole: boolean): Promise<Uint8Array> =>
      driver.evaluate({
        script,
        whole,
        tag,
        names,
        program: encode(batch, order, timing, serial, replyTtl),
        hasDeadline: clock === undefined,
        batch,
      });
    // Until a cluster's client has learned the slots, a batch may go to any node.
    const isFirstUse = sentScripts.add(node, script) || (isCluster && node === '');

    let bytes: Uint8Array;
    try {
      try {
        bytes = await send(isFirstUse);
      } catch (error) {
        if (!isMissingScript(error) || batch.abandoned) throw error;
        sentScripts.forget(node);
        sentScripts.add(node, script);
        // It keeps its serial, since the driver may have resent a batch that ran before the script was lost.
        bytes = await send(true);
      }
    } catch (error) {
      if (isFirstUse) sentScripts.forget(node);
      const advice = isFromReplica(error, isCluster) ? reconnector.onReadOnly(node) : adviceFor(error, isCluster);
      throw withAdvice(error, advice);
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

  return createBatchStore(
    {
      ...spreadFor(driver),
      batchSize: 32,
      sha256,
      // This is `setImmediate`, in the one form that test tools leave alone when they fake timers.
      defer: (send) => void scheduler.yield().then(send),
      onSilence: (node, silentMs) => reconnector.onSilence(node, silentMs),
      isClosed: (cause) => isClosed(client, cause),
      run,
    },
    { clock },
  );
}
