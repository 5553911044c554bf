export type StoreName = 'memory' | 'redis' | 'postgres' | 'sqlite';

export const ALGORITHMS = ['gcra', 'fixedWindow', 'slidingLog'] as const;

/** Sluicegate's calls and rules that are compared with its plainest, or with Bottleneck. */
export type Job =
  | 'consume'
  | 'wait that fits'
  | 'take and release a slot'
  | 'consume, receipt and settle'
  | 'in UTC'
  | 'in 400 time zones';

/** Who does the work. */
export interface Entrant {
  readonly library:
    | (typeof ALGORITHMS)[number]
    | 'rate-limiter-flexible'
    | 'express-rate-limit'
    | '@fastify/rate-limit'
    | 'rate-limit-redis'
    | 'a sorted-set script'
    | 'bottleneck'
    | 'no limiter';
  /** What Sluicegate does for each call. The job chooses its own rule. */
  readonly job?: Job;
  /** A setting or a method that may be faster than the default. */
  readonly tuning?:
    | 'allowSync'
    | 'cacheRefusals'
    | '16 shards'
    | 'no key prefix'
    | 'auto-pipelining'
    | 'no command timeout'
    | 'pool of 32'
    | 'blocking in memory'
    | 'draft-7 headers';
}

/** The work that every entrant of a case is given. */
export interface Shape {
  readonly store: StoreName;
  /** For Redis. Default: ioredis. */
  readonly driver?: 'node-redis' | 'sendCommand';
  /** Redis is a cluster of three nodes. */
  readonly cluster?: boolean;
  /** How many keys take turns. */
  readonly keys: number;
  /** In each process. */
  readonly inFlight: number;
  /** How many processes share the counts. Default: 1. */
  readonly processes?: number;
  /** Each call gets a string of its own, as it does from a request, so that its hash is not cached. */
  readonly freshStrings?: boolean;
  /** How many limiters share out the keys, in memory. Default: 1. */
  readonly limiters?: number;
  /** Three buckets on the caller's key, or one on it and two on a workspace that all callers share. */
  readonly buckets?: 'three' | 'workspace';
  /** Every call is denied. By default every call is admitted. */
  readonly admits?: 'none';
  /** Calls are requests over loopback, through this framework's middleware. */
  readonly framework?: 'node:http' | 'express' | 'fastify';
}

/** What one contender is asked to do. */
export interface Workload extends Shape, Entrant {}

/** One timed stretch. Latencies and CPU time are in microseconds. */
export interface Round {
  readonly calls: number;
  readonly admitted: number;
  /** Calls a second, or bytes a key. */
  readonly value: number;
  readonly p50?: number;
  readonly p99?: number;
  /** The CPU time that Redis spent, for each call. */
  readonly serverCpu?: number;
}

/** A limiter as the benchmark drives it. */
export interface Contender {
  call(key: string): unknown;
  /** Whether what `call` resolved to is an admission. A rejection that is not an `Error` is a denial. */
  admits(result: never): boolean;
}

export const isSluicegate = ({ library }: Entrant): boolean => ALGORITHMS.some((name) => name === library);

export function nameOf({ library, job, tuning }: Entrant): string {
  return job ?? (tuning ? `${library}, ${tuning}` : library);
}
