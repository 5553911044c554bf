import { hash } from 'node:crypto';
import {
  applyRequest,
  type Batch,
  type BatchEngine,
  type Clock,
  type CountState,
  countNames,
  countState,
  createBatchStore,
  type Reply,
  type Store,
} from '../src/index.js';
import { newRequest } from '../src/model/request.js';

/** The `run` of a store on the lower interface, which decides at once and returns the old states. */
export function userEngine(clock: Clock): (batch: Batch) => Promise<Reply> {
  const stored = new Map<string, CountState>();
  return async ({ counts, runs }) => {
    const now = clock.now();
    const names = countNames(counts, (text) => hash('sha256', text, 'base64url'));
    const states = names.map((name) => stored.get(name)?.cells.slice());
    const holds = names.map((name) => stored.get(name)?.hold);
    const live = counts.map(({ terms }, place) => stored.get(names[place]) ?? countState(terms.algorithm));
    for (const { items, intent, places, repeats, firstLeaseId } of runs) {
      const own = places.map((place) => live[place]);
      // The limiter's own items get their answers when it replays the reply.
      const copies = items.map((item) => ({ ...item }));
      for (let call = 0; call < repeats; call++)
        applyRequest(newRequest(copies, intent), own, now, firstLeaseId + call);
    }
    for (const [place, state] of live.entries()) stored.set(names[place], state);
    return { now, states, holds };
  };
}

/** A store outside the process on that engine, or with these parts in place of its own. */
export function remote(clock: Clock, engine: Partial<BatchEngine> = {}): Store {
  return createBatchStore({ batchSize: 8, concurrency: 1, run: userEngine(clock), ...engine }, { clock });
}
