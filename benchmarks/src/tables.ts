import type { FloodResult } from './floods/run.js';
import { format, table } from './markdown.js';
import type { Spread } from './statistics.js';
import type { CaseResult } from './summary.js';

function spread({ median, min, max }: Spread, unit = ''): string {
  return `${format(median)}${unit}${min === max ? '' : ` (${format(min)}–${format(max)})`}`;
}

const formatIfKnown = (value: number | undefined): string => (value === undefined ? '' : format(value));

export const groupOf = ({ id }: { id: string }): string => id.split('/')[0];
export const labelOf = (result: CaseResult): string => `${groupOf(result)}, ${result.title}`;

/** Every contender of one case. */
export function figuresTable({ weighs, ours, peers }: CaseResult): string {
  return table(
    ['contender', weighs ? 'bytes a key' : 'calls/s', 'ratio', 'p50 µs', 'p99 µs', 'Redis CPU µs'],
    [...ours, ...peers].map((figure, index) => [
      figure.name,
      spread(figure),
      index < ours.length ? spread(ours[index].ratio, '×') : '',
      ...[figure.p50, figure.p99, figure.serverCpu].map(formatIfKnown),
    ]),
  );
}

export function ratiosTable(results: readonly CaseResult[]): string {
  return table(
    ['case', 'Sluicegate', results[0]?.weighs ? 'bytes a key' : 'calls/s', 'against', 'ratio', 'Redis CPU µs'],
    results.flatMap(({ title, ours, peers: [best] }) =>
      ours.map(({ name, median, ratio, serverCpu }) => [
        title,
        name,
        format(median),
        best.name,
        spread(ratio, '×'),
        serverCpu === undefined ? '' : `${format(serverCpu)} vs ${formatIfKnown(best.serverCpu)}`,
      ]),
    ),
  );
}

export function lossesTable(results: readonly CaseResult[]): string {
  const rows = results
    .filter(({ againstItself }) => !againstItself)
    .flatMap((result) =>
      result.ours
        .filter(({ ratio }) => (result.weighs ? ratio.median > 1 : ratio.median < 1))
        .map(({ name, ratio }) => [labelOf(result), name, result.peers[0].name, spread(ratio, '×')]),
    );
  return table(['case', 'Sluicegate', 'against', 'ratio'], rows);
}

export function floodTable(results: readonly FloodResult[]): string {
  return table(
    ['store', 'flood', 'calls/s', 'quiet p50 ms', 'quiet p95 ms', 'failed'],
    results.map(({ store, spent, perSecond, quiet: { p50Ms, p95Ms, failed, calls } }) => [
      store,
      `a spent ${spent}`,
      ...[perSecond, p50Ms, p95Ms].map(format),
      `${failed} of ${calls}`,
    ]),
  );
}
