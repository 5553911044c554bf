import { type Entrant, OURS, type Shape } from '../workload.js';
import { againstPeers, bytesAKey, type Case, untuned } from './case.js';
import { serverCases } from './common.js';

const busy: Shape = { store: 'redis', keys: 10_000, inFlight: 64 };
const overHttp: Shape = { ...busy, buckets: 'workspace', framework: 'node:http', loopback: true };

const pipelined = (peer: Entrant): Entrant => ({ ...peer, tuning: 'auto-pipelining' });

const plainPeers = untuned('rate-limit-redis', 'rate-limiter-flexible', 'redis-gcra');
/** Auto-pipelining helps or hurts by the load and the machine, so a peer runs both ways. */
const peers = [...plainPeers.map(pipelined), ...plainPeers];
const flexible: Entrant[] = [{ library: 'rate-limiter-flexible' }, pipelined({ library: 'rate-limiter-flexible' })];
/** The peer that is usually the fastest, for cases that have no target. */
const rateLimitRedis = peers.filter(({ library }) => library === 'rate-limit-redis');
const blocking: Entrant = { library: 'rate-limiter-flexible', tuning: 'blocking in memory' };

export const redisCases: Case[] = [
  againstPeers({ id: 'redis/10k-keys', title: 'one bucket', shape: busy, peers, algorithms: OURS, atLeast: 2 }),
  againstPeers({
    id: 'redis/new-keys',
    title: 'one bucket, always new keys',
    shape: { ...busy, keys: Infinity },
    peers,
    atLeast: 1.5,
  }),
  againstPeers({
    id: 'redis/three',
    title: 'three buckets',
    shape: { ...busy, buckets: 'three' },
    peers: flexible,
    algorithms: OURS,
    atLeast: 3.3,
  }),
  againstPeers({
    id: 'redis/three-workspace',
    title: 'three buckets, shared workspace',
    shape: { ...busy, buckets: 'workspace' },
    peers: flexible,
    atLeast: 7,
  }),
  againstPeers({
    id: 'redis/8-in-flight',
    title: 'one bucket, 8 in flight',
    shape: { ...busy, inFlight: 8 },
    peers: [...plainPeers, ...plainPeers.map(pipelined)],
    atLeast: 1.1,
  }),
  againstPeers({
    id: 'redis/lone',
    title: 'one bucket, a lone call',
    shape: { ...busy, inFlight: 1 },
    peers: plainPeers,
    atLeast: 0.75,
  }),
  againstPeers({
    id: 'redis/cached-refusals',
    title: 'denials, with cacheRefusals',
    shape: { ...busy, admits: 'none', cachesRefusals: true },
    peers: [blocking],
    atLeast: 2,
  }),
  againstPeers({
    id: 'redis/http',
    title: 'node:http, three buckets',
    shape: overHttp,
    peers: untuned('no limiter'),
    atLeast: 0.73,
  }),
  againstPeers({
    id: 'redis/http-no-headers',
    title: 'node:http, three buckets, no headers',
    shape: { ...overHttp, withoutHeaders: true },
    peers: untuned('no limiter'),
    alsoCompared: flexible,
    atLeast: 0.88,
  }),
  againstPeers({
    id: 'redis/denied',
    title: 'denials',
    shape: { ...busy, admits: 'none' },
    peers: rateLimitRedis,
    alsoCompared: [blocking],
  }),
  againstPeers({
    id: 'redis/one-key',
    title: 'one bucket, one key',
    shape: { ...busy, keys: 1 },
    peers: rateLimitRedis,
  }),
  ...serverCases(busy),
  bytesAKey({
    id: 'redis/bytes',
    title: 'bytes a key, 100k keys',
    shape: { ...busy, keys: 100_000 },
    peers: plainPeers,
  }),
  againstPeers({
    id: 'redis/cluster',
    title: 'cluster of three, one bucket',
    shape: { ...busy, cluster: true },
    peers,
    atLeast: 0.7,
  }),
];
