import type { Contender } from '../workload.js';
import { type Driver, rethrowFailure, Tally } from './driver.js';
import type { NextKey } from './keys.js';

/** In memory, reading the time or building a key costs as much as a call, so both are done between runs this long. */
const RUN_LENGTH = 1024;

function admittedSync(contenders: readonly Contender[], keys: readonly string[], from: number, to: number): number {
  let admitted = 0;
  for (let index = from; index < to; index++) {
    const { call, admits } = contenders[index % contenders.length];
    if (admits(call(keys[index]) as never)) admitted++;
  }
  return admitted;
}

async function admittedAwaited(
  contenders: readonly Contender[],
  keys: readonly string[],
  from: number,
  to: number,
): Promise<number> {
  let admitted = 0;
  for (let index = from; index < to; index++) {
    const { call, admits } = contenders[index % contenders.length];
    try {
      if (admits((await call(keys[index])) as never)) admitted++;
    } catch (rejection) {
      rethrowFailure(rejection);
    }
  }
  return admitted;
}

/**
 * Makes one call at a time, to each limiter in turn. A key keeps to one limiter as long as their number divides both
 * the number of keys and the length of a run.
 */
export function sequentialDriver(contenders: readonly Contender[], nextKey: NextKey, sync: boolean): Driver {
  const admittedOf = sync ? admittedSync : admittedAwaited;
  return async (ms, mostCalls) => {
    const tally = new Tally();
    const deadline = performance.now() + ms;
    let timedMs = 0;
    do {
      const keys = Array.from({ length: Math.min(RUN_LENGTH, mostCalls - tally.calls) }, nextKey);
      const last = keys.length - 1;
      const start = performance.now();
      tally.admitted += await admittedOf(contenders, keys, 0, last);
      const lastStart = performance.now();
      tally.admitted += await admittedOf(contenders, keys, last, keys.length);
      const end = performance.now();
      tally.calls += keys.length;
      tally.latencies.push((end - lastStart) * 1000);
      timedMs += end - start;
    } while (tally.calls < mostCalls && performance.now() < deadline);
    return tally.toRound(timedMs);
  };
}
