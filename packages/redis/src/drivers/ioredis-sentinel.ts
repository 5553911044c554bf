import { show } from '@sluicegate/core/internal';

/** The options of an ioredis client that decide which server Sentinel gives it. */
export interface SentinelOptions {
  readonly sentinels?: unknown;
  readonly role?: unknown;
  readonly failoverDetector?: unknown;
  readonly sentinelMaxConnections?: unknown;
}

/** Refuses a client that would stay on a demoted primary, which goes on taking charges for a while and loses them. */
export function checkSentinel({ sentinels, role, failoverDetector, sentinelMaxConnections }: SentinelOptions): void {
  if (!sentinels) return;
  if (role !== 'master') {
    throw new TypeError(`redisStore: a Sentinel client with role ${show(role)} uses a replica. Set role: 'master'`);
  }
  const staying = 'redisStore: this Sentinel client would stay on a demoted primary, and lose charges';
  if (!failoverDetector) throw new TypeError(`${staying}. Set failoverDetector: true`);
  // The detector listens to this many Sentinels.
  if (!(Number(sentinelMaxConnections) > 0)) throw new TypeError(`${staying}. Set sentinelMaxConnections above 0`);
}
