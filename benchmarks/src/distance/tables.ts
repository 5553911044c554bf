import { format, table } from '../markdown.js';
import { QUIET_P95_TARGET_MS } from './cases.js';
import type { Figures } from './loads.js';
import type { DistantResult } from './run.js';

const labelOf = ({ backend, title }: DistantResult): string => `${backend}, ${title}`;
const failuresOf = ({ failed, calls }: Figures): string =>
  failed === 0 ? '0' : `${format(failed)} of ${format(calls)}`;

const cellsOf = ({ figures }: DistantResult, field: 'p95Ms' | 'perSecond'): string[] =>
  figures ? [format(figures[field]), failuresOf(figures)] : ['stopped', ''];

const isMet = (figures: Figures | null): boolean =>
  figures !== null && figures.p95Ms < QUIET_P95_TARGET_MS && figures.failed === 0;

/** The quiet callers' latency while others flood. */
export function floodTable(results: readonly DistantResult[]): string {
  return table(
    ['case', 'result', 'p95 ms', 'failed'],
    results
      .filter(({ load }) => load.kind !== 'saturation')
      .map((result) => [labelOf(result), isMet(result.figures) ? 'met' : 'MISSED', ...cellsOf(result, 'p95Ms')]),
  );
}

export function throughputTable(results: readonly DistantResult[]): string {
  return table(
    ['case', 'calls/s', 'failed'],
    results
      .filter(({ load }) => load.kind === 'saturation')
      .map((result) => [labelOf(result), ...cellsOf(result, 'perSecond')]),
  );
}
