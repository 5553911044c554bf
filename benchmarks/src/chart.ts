import { format } from './markdown.js';
import type { CaseResult } from './summary.js';
import { labelOf } from './tables.js';

const [WIN, LOSS] = ['#1a7f37', '#cf222e'];
const [WIDTH, TOP, ROW] = [900, 60, 26];
const TICKS = [0.25, 0.5, 1, 2, 5, 10, 25, 50, 100];

const xOf = (ratio: number): string => (520 + 68 * Math.log(Math.min(Math.max(ratio, 0.1), 250))).toFixed(1);

/** Every comparison of speed with another library, as bars from parity on a logarithmic scale: losses point left. */
export function chart(results: readonly CaseResult[]): string {
  const rows = results
    .filter(({ weighs, againstItself }) => !weighs && !againstItself)
    .flatMap((result) => result.ours.map((own) => ({ ...own, label: labelOf(result), against: result.peers[0].name })));
  const height = TOP + rows.length * ROW + 10;
  const grid = TICKS.map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 4}V${height - 8}" stroke="${tick === 1 ? '#1f2328' : '#d0d7de'}"/>` +
      `<text x="${xOf(tick)}" y="${TOP - 10}" text-anchor="middle">${format(tick)}×</text>`,
  );
  const bars = rows.flatMap(({ label, name, against, ratio: { median } }, row) => {
    const y = TOP + row * ROW;
    return [
      `<text x="10" y="${y + 11}">${label}: ${name}</text>`,
      `<text x="10" y="${y + 22}" fill="#59636e" font-size="10">${format(median)}× ${against}</text>`,
      `<path d="M${xOf(1)} ${y + 12}H${xOf(median)}" stroke="${median < 1 ? LOSS : WIN}" stroke-width="12"/>`,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="12" fill="#1f2328">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    '<text x="10" y="24" font-weight="bold">Calls a second, relative to the fastest peer. Left of 1× is a loss.</text>',
    ...grid,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
