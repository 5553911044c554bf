import { type Entrant, OURS, type Shape } from '../workload.js';
import { againstPeers, bytesAKey, type Case, growth, untuned } from './case.js';
import { logLength } from './common.js';

/** V8 specialises code to a lone limiter and caches the hash of a reused key. */
const tightLoop: Shape = { store: 'memory', keys: 10_000, inFlight: 1 };
/** An application gets neither favour: it has several limiters, and a new string with each request. */
const application: Shape = { ...tightLoop, freshStrings: true, limiters: 4 };

const peers: Entrant[] = [
  { library: 'express-rate-limit' },
  { library: 'rate-limiter-flexible', tuning: 'no key prefix' },
];

export const memoryCases: Case[] = [
  againstPeers({
    id: 'memory/10k-keys',
    title: 'awaited, 10k keys',
    shape: application,
    peers,
    algorithms: OURS,
    atLeast: 0.95,
  }),
  againstPeers({
    id: 'memory/1m-keys',
    title: 'awaited, 1M keys',
    shape: { ...application, keys: 1e6 },
    peers,
    atLeast: 1.05,
  }),
  againstPeers({
    id: 'memory/three',
    title: 'three buckets',
    shape: { ...application, buckets: 'three' },
    peers: untuned('rate-limiter-flexible'),
    algorithms: OURS,
    atLeast: 2.8,
  }),
  againstPeers({
    id: 'memory/allow-sync',
    title: 'allowSync',
    shape: { ...application, syncMethod: 'allowSync' },
    peers,
    atLeast: 1.4,
  }),
  againstPeers({ id: 'memory/tight', title: 'tight loop, awaited', shape: tightLoop, peers, atLeast: 0.8 }),
  againstPeers({
    id: 'memory/tight-allow-sync',
    title: 'tight loop, allowSync',
    shape: { ...tightLoop, syncMethod: 'allowSync' },
    peers,
    atLeast: 1.1,
  }),
  againstPeers({
    id: 'memory/consume-sync',
    title: 'consumeSync',
    shape: { ...application, syncMethod: 'consumeSync' },
    peers,
  }),
  againstPeers({
    id: 'memory/new-keys',
    title: 'always new keys',
    shape: { ...application, keys: Infinity, callsARound: 100_000 },
    peers,
  }),
  againstPeers({ id: 'memory/denied', title: 'denials', shape: { ...application, admits: 'none' }, peers }),
  logLength('memory'),
  growth({
    id: 'memory/more-keys',
    title: '1M keys vs 100k',
    shape: { ...tightLoop, keys: 100_000 },
    larger: { keys: 1e6 },
  }),
  bytesAKey({
    id: 'memory/bytes',
    title: 'bytes a key, 1M keys',
    shape: { ...tightLoop, keys: 1e6 },
    peers,
    atMost: 110,
  }),
];
