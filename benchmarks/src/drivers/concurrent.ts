import type { Contender } from '../workload.js';
import { type Driver, rethrowFailure, Tally } from './driver.js';
import type { NextKey } from './keys.js';

/** Keeps `inFlight` calls open, and times each. */
export function concurrentDriver({ call, admits }: Contender, nextKey: NextKey, inFlight: number): Driver {
  return async (ms, mostCalls) => {
    const tally = new Tally();
    const start = performance.now();

    async function callInTurn(): Promise<void> {
      let sentAt = performance.now();
      while (sentAt < start + ms && tally.calls < mostCalls) {
        tally.calls++;
        try {
          if (admits((await call(nextKey())) as never)) tally.admitted++;
        } catch (rejection) {
          rethrowFailure(rejection);
        }
        const answeredAt = performance.now();
        tally.latencies.push((answeredAt - sentAt) * 1000);
        sentAt = answeredAt;
      }
    }

    await Promise.all(Array.from({ length: inFlight }, callInTurn));
    return tally.toRound(performance.now() - start);
  };
}
