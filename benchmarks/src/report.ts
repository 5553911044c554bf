import type { FloodResult } from './floods/run.js';
import type { CaseResult } from './summary.js';

/** What the figures of one report must have in common. */
export interface Conditions {
  readonly machine: string;
  readonly rounds: number;
  readonly roundMs: number;
}

/** What `--json` writes. */
export interface Report extends Conditions {
  readonly results: CaseResult[];
  readonly floods: FloodResult[];
}

export const describe = ({ machine, rounds, roundMs }: Conditions): string =>
  `${rounds} rounds of ${roundMs} ms on ${machine}`;

export function checkSameConditions(recorded: Conditions, run: Conditions): void {
  if (describe(recorded) === describe(run)) return;
  throw new Error(
    `The file holds ${describe(recorded)}, so ${describe(run)} cannot be added. Match its --rounds and --round-ms, run every case, or give --json another file.`,
  );
}

/** A case that ran again keeps its place, and new ones go last. */
function replaceById<Result extends { id: string }>(recorded: Result[], fresh: Result[]): Result[] {
  return [...new Map([...recorded, ...fresh].map((result) => [result.id, result])).values()];
}

export function merge(recorded: Report, fresh: Report): Report {
  return {
    ...recorded,
    results: replaceById(recorded.results, fresh.results),
    floods: replaceById(recorded.floods, fresh.floods),
  };
}
