import { OURS, type StoreName, type Workload } from './workload.js';

/** A ratio to reach: ours over the fastest configuration of the libraries named, or ours alone if there are none. */
export interface Target {
  readonly against: readonly Workload['library'][];
  /** Compares with their default configuration instead. */
  readonly untuned?: boolean;
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** Contenders that take turns, round by round. */
export interface Case {
  readonly id: string;
  readonly title: string;
  readonly store: StoreName;
  readonly workloads: readonly Workload[];
  readonly targets: readonly Target[];
  /** The workloads come in pairs, small and large, and the ratio is of their times for a call. */
  readonly growth?: { readonly atMost?: number };
  /** Left out of a quick run. */
  readonly slow?: boolean;
}

type Shape = Omit<Workload, 'store' | 'library' | 'tuning'>;
type Peer = Pick<Workload, 'library' | 'tuning'>;

const RLF = 'rate-limiter-flexible';
const ERL = 'express-rate-limit';
const REDIS_PEERS = [RLF, 'rate-limit-redis', 'redis-gcra'] as const;
const FLOOR: Peer = { library: 'floor' };

const plain = (...libraries: Workload['library'][]): Peer[] => libraries.map((library) => ({ library }));
const tuned = (tuning: Workload['tuning'], ...libraries: Workload['library'][]): Peer[] =>
  libraries.flatMap((library) => [{ library }, { library, tuning }]);
const beat = (atLeast: number, ...against: Workload['library'][]): Target => ({ against, atLeast });

function versus(id: string, title: string, shape: Shape, peers: Peer[], ...targets: Target[]): Case {
  const store = id.split('/')[0] as StoreName;
  const workloads = [...plain(...OURS), ...peers].map((peer) => ({ store, ...shape, ...peer }));
  return { id, title, store, workloads, targets, slow: shape.keys > 10_000 };
}

function growth(id: string, title: string, small: Shape, large: Partial<Shape>, atMost?: number): Case {
  const store = id.split('/')[0] as StoreName;
  const libraries = small.logLength ? (['slidingLog'] as const) : OURS;
  const workloads = libraries.flatMap((library) => [
    { store, library, ...small },
    { store, library, ...small, ...large },
  ]);
  return { id, title, store, workloads, targets: [], growth: { atMost }, slow: true };
}

const alone = { keys: 10_000, inFlight: 1 };
const busy = { keys: 10_000, inFlight: 64 };
const memoryPeers = [...tuned('no key prefix', RLF), ...plain(ERL), FLOOR];
const redisPeers = [...tuned('auto-pipelining', ...REDIS_PEERS), ...tuned('auto-pipelining', 'floor')];
const redisRlf = tuned('auto-pipelining', RLF);
const postgresRlf = tuned('pool of 32', RLF);
const blocking: Peer = { library: RLF, tuning: 'blocking in memory' };
const onlyCompared = (...against: Workload['library'][]): Target => ({ against });

const defaultRlf: Target = { against: [RLF], untuned: true };
const awaitedTargets = [beat(2, RLF), defaultRlf, beat(1, ERL)];

const logGrowth = (store: StoreName): Case =>
  growth(
    `${store}/log-length`,
    'sliding log of 50,000 vs 500',
    { keys: 1, inFlight: 1, logLength: 500 },
    { logLength: 50_000 },
    2,
  );
const remoteGrowth = (store: StoreName): Case[] => [
  logGrowth(store),
  growth(`${store}/more-keys`, '100k keys vs 10k', busy, { keys: 100_000 }),
  growth(`${store}/more-in-flight`, '640 in flight vs 64', busy, { inFlight: 640 }),
];

export const cases: Case[] = [
  versus('memory/one-key', 'awaited, one key', { ...alone, keys: 1 }, memoryPeers, ...awaitedTargets),
  versus('memory/10k-keys', 'awaited, 10k keys', alone, memoryPeers, ...awaitedTargets),
  versus('memory/1m-keys', 'awaited, 1M keys', { ...alone, keys: 1e6 }, memoryPeers, ...awaitedTargets),
  versus(
    'memory/denied',
    'denials, 10k keys',
    { ...alone, denied: true },
    [...tuned('no key prefix', RLF), ...plain(ERL)],
    beat(6, RLF),
    onlyCompared(ERL),
  ),
  versus('memory/three', 'three buckets, 10k keys', { ...alone, buckets: 'three' }, plain(RLF), beat(4, RLF)),
  versus('memory/sync', 'consumeSync, 10k keys', { ...alone, mode: 'sync' }, [FLOOR], beat(0.5, 'floor')),
  versus('memory/bytes', 'bytes a key, 1M keys', { ...alone, keys: 1e6, mode: 'bytes' }, memoryPeers, {
    against: [],
    atMost: 110,
  }),
  logGrowth('memory'),
  growth('memory/more-keys', '1M keys vs 100k', { ...alone, keys: 100_000 }, { keys: 1e6 }),

  versus('redis/10k-keys', 'one bucket, 10k keys', busy, redisPeers, beat(1.7, ...REDIS_PEERS)),
  versus('redis/one-key', 'one bucket, one key', { ...busy, keys: 1 }, redisPeers, beat(3.5, ...REDIS_PEERS)),
  versus('redis/three-10k-keys', 'three buckets, 10k keys', { ...busy, buckets: 'three' }, redisRlf, beat(2.5, RLF)),
  versus(
    'redis/three-one-key',
    'three buckets, one key',
    { ...busy, keys: 1, buckets: 'three' },
    redisRlf,
    beat(7, RLF),
  ),
  versus('redis/lone', 'one bucket, one in flight', alone, [...plain(...REDIS_PEERS), FLOOR], beat(0.8, RLF)),
  versus(
    'redis/denied',
    'denials, 10k keys',
    { ...busy, denied: true },
    [...tuned('auto-pipelining', ...REDIS_PEERS), blocking],
    onlyCompared(...REDIS_PEERS),
  ),
  versus(
    'redis/http',
    'node:http, three buckets',
    { ...busy, buckets: 'workspace', mode: 'http' },
    [...plain('no limiter'), ...redisRlf],
    beat(0.8, 'no limiter'),
    onlyCompared(RLF),
  ),
  versus(
    'redis/bytes',
    'bytes a key, 100k keys',
    { ...busy, keys: 100_000, mode: 'bytes' },
    plain(...REDIS_PEERS),
    onlyCompared(),
  ),
  ...remoteGrowth('redis'),

  versus('postgres/10k-keys', 'one bucket, 10k keys', busy, [...postgresRlf, FLOOR], beat(4, RLF)),
  versus(
    'postgres/three-10k-keys',
    'three buckets, 10k keys',
    { ...busy, buckets: 'three' },
    postgresRlf,
    beat(5, RLF),
  ),
  versus(
    'postgres/three-workspace',
    'three buckets, shared workspace',
    { ...busy, buckets: 'workspace' },
    postgresRlf,
    beat(10, RLF),
  ),
  versus(
    'postgres/three-one-key',
    'three buckets, one key',
    { ...busy, keys: 1, buckets: 'three' },
    postgresRlf,
    beat(25, RLF),
  ),
  versus('postgres/lone', 'one bucket, one in flight', alone, [...plain(RLF), FLOOR], beat(0.8, RLF)),
  versus(
    'postgres/three-lone',
    'three buckets, one in flight',
    { ...alone, buckets: 'three' },
    plain(RLF),
    beat(1.2, RLF),
  ),
  versus(
    'postgres/denied',
    'denials, 10k keys',
    { ...busy, denied: true },
    [...postgresRlf, blocking],
    onlyCompared(RLF),
  ),
  versus(
    'postgres/bytes',
    'bytes a key, 100k keys',
    { ...busy, keys: 100_000, mode: 'bytes' },
    plain(RLF),
    onlyCompared(),
  ),
  ...remoteGrowth('postgres'),
];
