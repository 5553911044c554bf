import { applyRequest, type Batch, type Clock, countState, type Reply } from '../src/index.js';
import { newRequest } from '../src/model/request.js';

/** The `run` of a store on the lower interface, which decides at once and returns the old states. */
export function userEngine(clock: Clock): (batch: Batch) => Promise<Reply> {
  const stored = new Map<string, number[]>();
  return async ({ counts, runs }) => {
    const now = clock.now();
    const names = counts.map(({ terms, partition, key }) => JSON.stringify([terms.series, partition, key]));
    const states = names.map((name) => stored.get(name)?.slice());
    const live = counts.map(({ terms }, place) => countState(terms.algorithm, stored.get(names[place])));
    for (const { items, places, repeats } of runs) {
      const own = places.map((place) => live[place]);
      // The limiter's own items get their answers when it replays the reply.
      const request = newRequest(
        '',
        items.map((item) => ({ ...item })),
      );
      for (let left = repeats; left > 0; left--) applyRequest(request, own, now);
    }
    for (const [place, { cells }] of live.entries()) stored.set(names[place], cells);
    return { now, states };
  };
}
