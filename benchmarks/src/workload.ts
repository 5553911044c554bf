export type StoreName = 'memory' | 'redis' | 'postgres';

/** Sluicegate's algorithms, as contenders. */
export const OURS = ['gcra', 'fixedWindow', 'slidingLog'] as const;
export type Ours = (typeof OURS)[number];

/** What one process is asked to do. */
export interface Workload {
  readonly store: StoreName;
  readonly library:
    | Ours
    | 'rate-limiter-flexible'
    | 'express-rate-limit'
    | 'rate-limit-redis'
    | 'redis-gcra'
    | 'floor'
    | 'no limiter';
  readonly keys: number;
  readonly inFlight: number;
  /** Three buckets on the caller's key, or one on it and two on a workspace that all callers share. */
  readonly buckets?: 'three' | 'workspace';
  /** Every key is drained first, so that every call is denied. */
  readonly denied?: boolean;
  /** What is measured, if not awaited calls. */
  readonly mode?: 'sync' | 'http' | 'bytes';
  /** A full sliding log of this length, on a clock that moves 1 ms a call. */
  readonly logLength?: number;
  /** A peer's setting that may make it faster. */
  readonly tuning?: 'no key prefix' | 'auto-pipelining' | 'pool of 32' | 'blocking in memory';
}

/** One timed stretch. Latencies are in microseconds. */
export interface Round {
  readonly calls: number;
  readonly admitted: number;
  /** Calls a second, or bytes a key. */
  readonly value: number;
  readonly p50?: number;
  readonly p99?: number;
}

/** A limiter as the benchmark drives it. */
export interface Contender {
  call(key: string): unknown;
  /** Whether what `call` resolved to is an admission. A rejection that is not an `Error` is a denial. */
  admits(result: never): boolean;
}

/** Short and flat, so that no library pays for building them. */
export function keysOf(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `user-${index}`);
}

export function percentile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(Math.floor(share * sorted.length), sorted.length - 1)];
}
