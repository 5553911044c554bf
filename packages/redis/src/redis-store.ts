import { hash } from 'node:crypto';
import { type Batch, type BatchStore, createBatchStore, type Result, type StoreOptions } from '@sluicegate/core';
import {
  CLOCK_GRACE_MS,
  checkClock,
  checkOptions,
  countIds,
  decode,
  digestAll,
  indexCounts,
  isRecord,
  ServerTime,
  show,
} from '@sluicegate/core/internal';
import { type RedisClient, runScript } from './client.js';
import { clusterRouter } from './cluster.js';
import { Memos } from './memos.js';

/** Options of {@link redisStore}. */
export interface RedisStoreOptions extends StoreOptions {
  /** Starts every key, after the client's own `keyPrefix`. Default: `'sluicegate:'`. */
  prefix?: string | undefined;
}

/** How long past its deadline a batch's reply is remembered. */
const MEMO_GRACE_MS = 5000;

const sha256 = (secret: string): string => hash('sha256', secret, 'base64url');

/**
 * Keeps counts in Redis 6.2 or later, standalone or Cluster. It never closes or reconfigures the client.
 *
 * @example
 * const store = redisStore(new Redis(process.env.REDIS_URL));
 */
export function redisStore(client: RedisClient, options: RedisStoreOptions = {}): BatchStore {
  if (!isRecord(client) || typeof client.callBuffer !== 'function') {
    throw new TypeError(
      `redisStore takes an ioredis Redis or Cluster, got ${typeof client === 'string' ? 'a string' : show(client)}`,
    );
  }
  checkOptions('redisStore', options, ['prefix', 'clock']);
  const { prefix = 'sluicegate:', clock } = options;
  if (typeof prefix !== 'string') throw new TypeError(`redisStore: prefix must be a string, got ${show(prefix)}`);
  checkClock('redisStore', clock);
  const serverTime = new ServerTime(clock);
  const memos = new Memos();

  async function run(batch: Batch): Promise<Result[]> {
    const index = indexCounts(batch.operations);
    const { counts } = index;
    const start = prefix + batch.route.group;
    const keys = countIds(counts, digestAll(counts, sha256), start);

    const reply = await serverTime.run(batch, index, async ({ notBefore, deadline, rules, steps }, now) => {
      const { name, serial } = memos.take();
      // With a clock there is no deadline, and only the memo stops a resend.
      const memoTtl = clock ? CLOCK_GRACE_MS : Math.ceil(batch.timeLeft()) + MEMO_GRACE_MS;
      const forgottenAt = performance.now() + memoTtl;
      const program = JSON.stringify([now ?? false, notBefore, deadline, serial, rules, steps]);
      try {
        const numbers = await runScript(client, [`${keys.length + 1}`, ...keys, start + name, program, `${memoTtl}`]);
        if (numbers[1] !== 1 && deadline > 0 && performance.now() >= forgottenAt && !batch.signal.aborted) {
          throw new Error('the reply came too late to tell whether an earlier send of the batch had run');
        }
        return numbers;
      } finally {
        memos.release(name);
      }
    });
    return decode(batch.operations, index, reply);
  }

  // Small batches, several in flight, let Node and Redis work at the same time. A cluster's batches are smaller still.
  const spread = client.isCluster ? { concurrency: 64, route: clusterRouter(client, prefix) } : { concurrency: 16 };
  return createBatchStore({ ...spread, batchSize: 32, defer: (send) => setImmediate(send), run }, { clock });
}
