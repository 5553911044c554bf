// Draws docs/guides/algorithms.svg by sending the same traffic through each algorithm.
import { writeFileSync } from 'node:fs';
import { createLimiter, fixedWindow, gcra, manualClock, memoryStore, slidingLog } from 'sluicegate';

const rate = { limit: 10, period: '10s' };
const burst = (second: number, calls: number): number[] => Array<number>(calls).fill(second * 1000);
const steady = Array.from({ length: 40 }, (_, call) => 24_000 + call * 500);
const traffic = [...burst(9, 12), ...burst(11, 12), ...steady];

const xOf = (ms: number): number => 130 + (ms - 5000) * 0.016;
const text = (x: number, y: number, words: string, more = ''): string =>
  `<text x="${x}" y="${y}"${more}>${words}</text>`;
const dot = (x: number, y: number, allowed: boolean): string =>
  `<circle cx="${x}" cy="${y}" r="2.8" ${allowed ? 'fill="#0969da"' : 'fill="none" stroke="#cf222e"'}/>`;

const rows = [fixedWindow, slidingLog, gcra].flatMap((algorithm, row) => {
  const clock = manualClock();
  const limiter = createLimiter({ name: 'picture', store: memoryStore({ clock }), rule: algorithm(rate) });
  const base = 135 + row * 105;
  const dots = traffic.map((time, call) => {
    clock.set(time);
    return dot(xOf(time), base - 7.5 * (call - traffic.indexOf(time)), limiter.consumeSync('key').allowed);
  });
  return [
    text(14, base - 36, algorithm.name, ' font-weight="bold"'),
    `<path d="M130 ${base + 7}H770" stroke="#d0d7de"/>`,
    ...dots,
  ];
});
const seconds = [10, 20, 30, 40].flatMap((second) => [
  `<path d="M${xOf(second * 1000)} 44V352" stroke="#d0d7de" stroke-dasharray="3 3"/>`,
  text(xOf(second * 1000), 370, `${second} s`, ' text-anchor="middle"'),
]);

const parts = [
  '<svg xmlns="http://www.w3.org/2000/svg" width="790" height="384" font-family="sans-serif" font-size="13" fill="#1f2328">',
  '<rect width="790" height="384" fill="#fff"/>',
  text(14, 24, '10 calls in 10 s. The traffic: two bursts of 12 around a boundary, then 2 calls a second.'),
  dot(620, 20, true),
  text(628, 24, 'admitted'),
  dot(704, 20, false),
  text(712, 24, 'refused'),
  ...seconds,
  ...rows,
  '</svg>\n',
];
writeFileSync(new URL('../../docs/guides/algorithms.svg', import.meta.url), parts.join('\n'));
