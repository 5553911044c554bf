import { type Entrant, OURS, type Shape } from '../workload.js';
import { againstPeers, bytesAKey, type Case, untuned } from './case.js';
import { serverCases } from './common.js';

const busy: Shape = { store: 'postgres', keys: 10_000, inFlight: 64 };
const lone: Shape = { ...busy, inFlight: 1 };

/** A larger pool does nothing for a lone call, and slows calls that queue for one row. */
const defaultPool = untuned('rate-limiter-flexible');
const eitherPool: Entrant[] = [...defaultPool, { library: 'rate-limiter-flexible', tuning: 'pool of 32' }];
const blocking: Entrant = { library: 'rate-limiter-flexible', tuning: 'blocking in memory' };

export const postgresCases: Case[] = [
  againstPeers({
    id: 'postgres/10k-keys',
    title: 'one bucket',
    shape: busy,
    peers: eitherPool,
    algorithms: OURS,
    atLeast: 4,
  }),
  againstPeers({
    id: 'postgres/three',
    title: 'three buckets',
    shape: { ...busy, buckets: 'three' },
    peers: eitherPool,
    algorithms: OURS,
    atLeast: 7.5,
  }),
  againstPeers({
    id: 'postgres/lone',
    title: 'one bucket, a lone call',
    shape: lone,
    peers: defaultPool,
    atLeast: 0.65,
  }),
  againstPeers({
    id: 'postgres/three-lone',
    title: 'three buckets, a lone call',
    shape: { ...lone, buckets: 'three' },
    peers: defaultPool,
    atLeast: 1.25,
  }),
  againstPeers({
    id: 'postgres/three-workspace',
    title: 'three buckets, shared workspace',
    shape: { ...busy, buckets: 'workspace' },
    peers: defaultPool,
  }),
  againstPeers({
    id: 'postgres/three-one-key',
    title: 'three buckets, one key',
    shape: { ...busy, keys: 1, buckets: 'three' },
    peers: defaultPool,
  }),
  againstPeers({
    id: 'postgres/denied',
    title: 'denials',
    shape: { ...busy, admits: 'none' },
    peers: [blocking, ...defaultPool],
  }),
  ...serverCases(busy),
  bytesAKey({
    id: 'postgres/bytes',
    title: 'bytes a key, 100k keys',
    shape: { ...busy, keys: 100_000 },
    peers: defaultPool,
  }),
];
