import { type CaseResult, type Comparison, isMet, type Spread } from './summary.js';
import { OURS } from './workload.js';

export function format(value: number): string {
  const [divisor, suffix] = value >= 1e6 ? [1e6, 'M'] : value >= 1e4 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / divisor).toPrecision(value < 1 ? 2 : 3))}${suffix}`;
}

function spread(value: Spread | undefined, unit = ''): string {
  if (value === undefined) return '';
  return `${format(value.median)}${unit}${value.min === value.max ? '' : ` (${format(value.min)}–${format(value.max)})`}`;
}

/** Markdown, padded so that it reads in a terminal too. */
export function table(head: string[], body: string[][]): string {
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}

export const labelOf = ({ id, title }: CaseResult): string => `${id.split('/')[0]}, ${title}`;

function targetOf({ atLeast, atMost }: Comparison): string {
  return atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : '';
}

export function targetsTable(results: readonly CaseResult[]): string {
  const rows = results.flatMap((result) =>
    result.comparisons.map((comparison) => {
      const met = isMet(comparison);
      const ratios = OURS.map((library) => spread(comparison.ratios[library], result.unit === 'bytes' ? ' B' : '×'));
      const share = result.logShare?.median;
      const logShare = share === undefined ? '' : `${format(share)}${share < 0.5 ? ' MISSED' : ''}`;
      return [
        labelOf(result),
        comparison.against,
        targetOf(comparison),
        met === undefined ? '' : met ? 'met' : 'MISSED',
        ...ratios,
        logShare,
      ];
    }),
  );
  return table(['case', 'against', 'target', 'result', ...OURS, "log's share (≥ 0.5)"], rows);
}

export function figuresTable({ unit, figures }: CaseResult): string {
  const latency = (value: number | undefined): string => (value === undefined ? '' : format(value));
  return table(
    ['contender', unit, 'p50 µs', 'p99 µs'],
    figures.map((figure) => [figure.name, spread(figure), latency(figure.p50), latency(figure.p99)]),
  );
}
