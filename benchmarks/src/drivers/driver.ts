import { percentile } from '../statistics.js';
import type { Round } from '../workload.js';

/** Calls a contender until `ms` have passed or `mostCalls` are made. */
export type Driver = (ms: number, mostCalls: number) => Promise<Round>;

/** What a driver counts during a round. Latencies are in microseconds. */
export class Tally {
  calls = 0;
  admitted = 0;
  readonly latencies: number[] = [];

  toRound(elapsedMs: number): Round {
    const { calls, admitted, latencies } = this;
    const value = (calls * 1000) / elapsedMs;
    return { calls, admitted, value, p50: percentile(latencies, 0.5), p99: percentile(latencies, 0.99) };
  }
}

/** rate-limiter-flexible denies by rejecting with its result, so only an `Error` is a failure. */
export function rethrowFailure(rejection: unknown): void {
  if (rejection instanceof Error) throw rejection;
}
