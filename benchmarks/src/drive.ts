import { type Contender, percentile, type Round, type Workload } from './workload.js';

/** In memory, reading the time costs as much as a call, so only one call in this many is timed. */
const MEMORY_SAMPLING = 1024;

/** Calls a contender with one key after another. */
export class Driver {
  readonly #contender: Contender;
  readonly #workload: Workload;
  readonly #keys: readonly string[];
  #next = 0;

  constructor(contender: Contender, workload: Workload, keys: readonly string[]) {
    this.#contender = contender;
    this.#workload = workload;
    this.#keys = keys;
  }

  /** Runs until `ms` have passed or `most` calls are made. */
  async run(ms: number, most: number = Infinity, inFlight: number = this.#workload.inFlight): Promise<Round> {
    const { call, admits } = this.#contender;
    const keys = this.#keys;
    const sync = this.#workload.mode === 'sync';
    const sampling = this.#workload.store === 'memory' ? MEMORY_SAMPLING : 1;
    const latencies: number[] = [];
    let [calls, admitted] = [0, 0];
    const start = performance.now();

    const work = async (): Promise<void> => {
      for (let now = start; now < start + ms && calls < most; ) {
        const count = Math.min(sampling, most - calls);
        calls += count;
        for (let left = count; left > 0; left--) {
          if (left === 1) now = performance.now();
          const key = keys[this.#next];
          this.#next = this.#next + 1 === keys.length ? 0 : this.#next + 1;
          try {
            if (admits((sync ? call(key) : await call(key)) as never)) admitted++;
          } catch (rejection) {
            if (rejection instanceof Error) throw rejection;
          }
        }
        latencies.push((performance.now() - now) * 1000);
      }
    };
    await Promise.all(Array.from({ length: inFlight }, work));
    return roundOf(calls, admitted, start, latencies);
  }
}

export function roundOf(calls: number, admitted: number, start: number, latencies: readonly number[]): Round {
  const value = (calls * 1000) / (performance.now() - start);
  return { calls, admitted, value, p50: percentile(latencies, 0.5), p99: percentile(latencies, 0.99) };
}
