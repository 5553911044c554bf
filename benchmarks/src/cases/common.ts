import type { Shape, StoreName } from '../workload.js';
import { type Case, growth } from './case.js';

/** The sliding log's case, which every store has. */
export function logLength(store: StoreName): Case {
  return growth({
    id: `${store}/log-length`,
    title: 'sliding log of 50,000 vs 500',
    shape: { store, keys: 1, inFlight: 1, logLength: 500 },
    larger: { logLength: 50_000 },
    algorithms: ['slidingLog'],
    atMost: 2,
  });
}

/** The cases that are the same on Redis and Postgres. */
export function serverCases(shape: Shape): Case[] {
  const { store } = shape;
  return [
    logLength(store),
    growth({ id: `${store}/more-keys`, title: '100k keys vs 10k', shape, larger: { keys: 100_000 } }),
    growth({ id: `${store}/more-in-flight`, title: '640 in flight vs 64', shape, larger: { inFlight: 640 } }),
  ];
}
