import { format, table } from '../markdown.js';
import type { SoakResult } from './run.js';

/** Flat means that the last third of the run peaks no higher than this times the middle third. */
const FLAT = 1.15;

export function soakTable(results: readonly SoakResult[]): string {
  return table(
    ['store', 'visitors', 'peak MB, first third', 'middle third', 'last third', 'result'],
    results.map(({ store, calls, peaks }) => [
      store,
      format(calls),
      ...peaks.map((bytes) => format(bytes / 1e6)),
      peaks[2] <= FLAT * peaks[1] ? 'flat' : 'GROWING',
    ]),
  );
}
