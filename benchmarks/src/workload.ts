export type StoreName = 'memory' | 'redis' | 'postgres';

/** Sluicegate's algorithms, as contenders. */
export const OURS = ['gcra', 'fixedWindow', 'slidingLog'] as const;
export type Ours = (typeof OURS)[number];

/** A plain `consume`, and the calls that are compared with it. */
export const JOBS = [
  'consume',
  'wait that fits',
  'charge',
  'consume with a shadow bucket',
  'consume, locked out',
  'block',
  'reserve that books',
  'take and release a slot',
  'renew',
  'consume, receipt and settle',
] as const;
export type Job = (typeof JOBS)[number];

export type PeerName =
  | 'rate-limiter-flexible'
  | 'express-rate-limit'
  | '@fastify/rate-limit'
  | 'koa-ratelimit'
  | '@nestjs/throttler'
  | 'hono-rate-limiter'
  | 'rate-limit-redis'
  | 'redis-gcra'
  | 'bottleneck'
  | 'plain fetch'
  | 'no limiter';

/** Who does the work. */
export interface Entrant {
  readonly library: Ours | PeerName;
  /** Runs Sluicegate on pg, as the measure for a driver that no peer takes. */
  readonly onPg?: boolean;
  /** What Sluicegate does for each call. The job chooses its own rule. */
  readonly job?: Job;
  /** A peer's setting that may make it faster. */
  readonly tuning?:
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
  /** Default: ioredis or pg. */
  readonly driver?: 'node-redis' | 'iovalkey' | 'sendCommand' | 'postgres.js' | 'PGlite';
  /** Redis is a cluster of three nodes. */
  readonly cluster?: boolean;
  /** How many keys take turns. With `Infinity`, no key is ever repeated. */
  readonly keys: number;
  readonly inFlight: number;
  /** Each call gets a string of its own, as it does from a request, so that its hash is not cached. */
  readonly freshStrings?: boolean;
  /** How many limiters share out the keys, in memory. Default: 1. */
  readonly limiters?: number;
  /** Three buckets on the caller's key, or one on it and two on a workspace that all callers share. */
  readonly buckets?: 'three' | 'workspace';
  /** Every call is denied. By default every call is admitted. */
  readonly admits?: 'none';
  /** A full sliding log of this length, on a clock that moves 1 ms a call. */
  readonly logLength?: number;
  /** Ends a round early, so that stores which only grow are all of one size. */
  readonly callsARound?: number;
  /** Calls go through this framework's middleware. */
  readonly framework?:
    | 'node:http'
    | 'express'
    | 'fastify'
    | 'fastify plugin'
    | 'koa'
    | 'hono'
    | 'nest on express'
    | 'nest on fastify';
  /** The middleware is reached by requests over loopback, and not called directly. */
  readonly loopback?: boolean;
  readonly withoutHeaders?: boolean;
  /** Calls are MCP tool calls, with an argument of about this many bytes. */
  readonly mcpBytes?: number;
  /** Calls go through `createFetch`: to a server, to a function that answers at once, or all into one queue. */
  readonly client?: 'loopback' | 'direct' | 'queued';
  /** A call is the loading of the library, in a new process. */
  readonly loadsBy?: 'import' | 'require';
  /** What Sluicegate is called with in place of `consume`. Peers are always awaited. */
  readonly syncMethod?: 'consumeSync' | 'allowSync';
  /** Sluicegate repeats a refusal without asking the store. */
  readonly cachesRefusals?: boolean;
}

/** What one process is asked to do. */
export interface Workload extends Shape, Entrant {}

/** One timed stretch. Latencies and CPU time are in microseconds. */
export interface Round {
  readonly calls: number;
  readonly admitted: number;
  /** Calls a second, or bytes a key. */
  readonly value: number;
  readonly p50?: number;
  readonly p99?: number;
  /** The CPU time that the store's server spent, for each call. */
  readonly serverCpu?: number;
}

/** A limiter as the benchmark drives it. */
export interface Contender {
  call(key: string): unknown;
  /** Whether what `call` resolved to is an admission. A rejection that is not an `Error` is a denial. */
  admits(result: never): boolean;
}

/** Whether it is one of Sluicegate's algorithms. Everything else, our own baseline included, is a peer. */
export function isOurs({ library, onPg }: Entrant): boolean {
  return !onPg && OURS.includes(library as Ours);
}

export function nameOf({ library, onPg, job, tuning }: Entrant): string {
  if (job) return job;
  if (onPg) return `${library}, on pg`;
  return tuning ? `${library}, ${tuning}` : library;
}
