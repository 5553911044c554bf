import type { Round, Workload } from './workload.js';

/** Longer than any run, and under the longest timer that the peers' memory stores can set. */
export const PERIOD_MS: number = 20 * 86_400_000;

/** The slots of a key: more than it ever has in use. */
export const SLOTS = 100;

export const limitOf = ({ admits }: Workload): number => (admits === 'none' ? 1 : 1e9);

/** A fast limiter that decides wrongly has not done the job. */
export function checkAdmissions(workload: Workload, round: Round): void {
  const expected = workload.admits === 'none' ? 0 : round.calls;
  if (round.calls > 0 && round.admitted === expected) return;
  throw new Error(`${JSON.stringify(workload)} admitted ${round.admitted} of ${round.calls} calls, not ${expected}`);
}
