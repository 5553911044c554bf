import { ALGORITHMS, type Entrant, type Job, type Shape } from './workload.js';

/** Contenders that are measured together. Each of ours is compared with the best of the peers. */
export interface Case {
  /** The part before the slash names the case's table in docs/reference/benchmarks.md. */
  readonly id: string;
  readonly title: string;
  readonly shape: Shape;
  readonly ours: readonly Entrant[];
  /** The one that is usually the best comes first: a quick run takes no other. */
  readonly peers: readonly Entrant[];
  /** Measures the bytes that a key takes, and not speed. */
  readonly weighs?: boolean;
}

function compare(id: string, title: string, shape: Shape, ours: Entrant[], peers: Entrant[]): Case {
  return { id, title, shape, ours, peers };
}

function weigh(shape: Shape, peers: Entrant[]): Case {
  return { ...compare(`bytes/${shape.store}`, shape.store, shape, algorithms, peers), weighs: true };
}

/** A tuning helps or hurts by the load and the machine, so the peer runs with it and without. */
function bothWays(library: Entrant['library'], tuning: Entrant['tuning']): Entrant[] {
  return [{ library }, { library, tuning }];
}

const jobs = (...names: Job[]): Entrant[] => names.map((job) => ({ library: 'gcra', job }));

const algorithms: Entrant[] = ALGORITHMS.map((library) => ({ library }));
const gcra: Entrant[] = [{ library: 'gcra' }];
const slot = jobs('take and release a slot');
const otherCalls = jobs('wait that fits', 'take and release a slot', 'consume, receipt and settle');
const [plainConsume, inZones, inUtc] = [jobs('consume'), jobs('in 400 time zones'), jobs('in UTC')];

const flexible: Entrant[] = [{ library: 'rate-limiter-flexible' }];
const blocking: Entrant[] = [{ library: 'rate-limiter-flexible', tuning: 'blocking in memory' }];

/** V8 favours a lone limiter and a reused key, but an application has several, and a new string with each request. */
const memory: Shape = { store: 'memory', keys: 10_000, inFlight: 1, freshStrings: true, limiters: 4 };
const fewInMemory: Shape = { store: 'memory', keys: 1000, inFlight: 1 };
const inMemory: Entrant[] = [
  { library: 'express-rate-limit' },
  { library: 'rate-limiter-flexible', tuning: 'no key prefix' },
];
const bottleneck: Entrant[] = [{ library: 'bottleneck' }];

const redis: Shape = { store: 'redis', keys: 10_000, inFlight: 64 };
const flexibleOnRedis = bothWays('rate-limiter-flexible', 'auto-pipelining');
const counters = [...bothWays('rate-limit-redis', 'auto-pipelining'), ...flexibleOnRedis];
/** Auto-pipelining has nothing to gather from a lone call. */
const plainCounters = counters.filter(({ tuning }) => tuning === undefined);
const onSendCommand = bothWays('rate-limit-redis', 'no command timeout');
const onNodeRedis: Entrant[] = [...onSendCommand, { library: 'rate-limiter-flexible', tuning: 'no command timeout' }];
const sortedSet = bothWays('a sorted-set script', 'auto-pipelining');
const bottleneckOnRedis = bothWays('bottleneck', 'auto-pipelining');
const denied: Shape = { ...redis, admits: 'none' };
const cached: Entrant[] = [{ library: 'gcra', tuning: 'cacheRefusals' }];
const sharded = bothWays('gcra', '16 shards');

const postgres: Shape = { ...redis, store: 'postgres' };
/** A larger pool does nothing for a lone call, and slows calls that queue for one row. */
const eitherPool = bothWays('rate-limiter-flexible', 'pool of 32');

const sqlite: Shape = { ...redis, store: 'sqlite' };

/** Every connection comes from the same address, so there is one key. */
const express: Shape = { store: 'memory', keys: 1, inFlight: 64, framework: 'express' };
const nodeHttp: Shape = { ...redis, buckets: 'workspace', framework: 'node:http' };

export const cases: readonly Case[] = [
  compare('memory/10k-keys', 'one bucket', memory, algorithms, inMemory),
  compare('memory/three', 'three buckets', { ...memory, buckets: 'three' }, algorithms, flexible),
  compare('memory/allow-sync', 'one bucket', memory, [{ library: 'gcra', tuning: 'allowSync' }], inMemory),
  // Bottleneck sets several timers for a job, so only many jobs at once keep it busy.
  compare('memory/slots', 'slots on 1,000 keys', { ...fewInMemory, inFlight: 256 }, slot, bottleneck),
  compare('memory/hot-slots', 'slots on one key', { ...fewInMemory, keys: 1, inFlight: 64 }, slot, bottleneck),
  compare('memory/zones', 'a monthly window', memory, inZones, inUtc),
  compare('memory/calls', 'other calls', fewInMemory, otherCalls, plainConsume),

  compare('redis/10k-keys', 'one bucket', redis, algorithms, counters),
  compare('redis/log', 'an exact log', redis, [{ library: 'slidingLog' }], sortedSet),
  compare('redis/three', 'three buckets', { ...redis, buckets: 'three' }, algorithms, flexibleOnRedis),
  compare('redis/workspace', 'a shared workspace', { ...redis, buckets: 'workspace' }, gcra, flexibleOnRedis),
  compare('redis/8-in-flight', '8 in flight', { ...redis, inFlight: 8 }, gcra, counters),
  compare('redis/lone', 'a lone call', { ...redis, inFlight: 1 }, gcra, plainCounters),
  compare('redis/denied', 'refusals', denied, gcra, blocking),
  compare('redis/cached-refusals', 'refusals', denied, cached, blocking),
  compare('redis/cluster', 'a cluster of three', { ...redis, cluster: true }, sharded, counters),
  compare('redis/node-redis', 'node-redis', { ...redis, driver: 'node-redis' }, gcra, onNodeRedis),
  compare('redis/send-command', 'sendCommand', { ...redis, driver: 'sendCommand' }, gcra, onSendCommand),
  compare('redis/slots', 'slots on 1,000 keys', { ...redis, keys: 1000 }, slot, bottleneckOnRedis),
  compare('redis/hot-slots', 'slots on one key', { ...redis, keys: 1 }, slot, bottleneckOnRedis),
  compare('redis/zones', 'a monthly window', redis, inZones, inUtc),
  compare('redis/calls', 'other calls', { ...redis, keys: 1000 }, otherCalls, plainConsume),

  compare('postgres/10k-keys', 'one bucket', postgres, algorithms, eitherPool),
  compare('postgres/three', 'three buckets', { ...postgres, buckets: 'three' }, gcra, eitherPool),
  compare('postgres/workspace', 'a shared workspace', { ...postgres, buckets: 'workspace' }, gcra, flexible),
  compare('postgres/lone', 'a lone call', { ...postgres, inFlight: 1 }, gcra, flexible),
  compare('postgres/calls', 'other calls', { ...postgres, keys: 1000 }, otherCalls, plainConsume),

  compare('sqlite/10k-keys', 'one bucket', sqlite, gcra, flexible),
  compare('sqlite/four-processes', 'four processes', { ...sqlite, processes: 4 }, gcra, flexible),
  compare('sqlite/lone', 'a lone call', { ...sqlite, inFlight: 1 }, gcra, flexible),

  compare('http/express', 'Express', express, gcra, bothWays('express-rate-limit', 'draft-7 headers')),
  compare('http/fastify', 'Fastify', { ...express, framework: 'fastify' }, gcra, [{ library: '@fastify/rate-limit' }]),
  compare('http/node', 'node:http on Redis', nodeHttp, gcra, [{ library: 'no limiter' }]),

  weigh({ ...fewInMemory, keys: 1e6 }, inMemory),
  weigh({ ...redis, keys: 100_000 }, plainCounters),
  weigh({ ...postgres, keys: 100_000 }, flexible),
];
