import { expect, test } from 'vitest';
import { distantCases } from './cases.js';
import { floodTable, throughputTable } from './tables.js';

const good = { calls: 100, failed: 0, p50Ms: 60, p95Ms: 299, perSecond: 3000 };

test.each([
  ['met', good],
  ['MISSED', { ...good, p95Ms: 300 }],
  ['MISSED', { ...good, failed: 1 }],
  ['MISSED', null],
])('the target of a flood is %s by %j', (result, figures) => {
  expect(floodTable([{ ...distantCases[0], figures }])).toContain(`| ${result} `);
});

test('throughput is given for the cases that saturate a server', () => {
  const results = distantCases.map((one) => ({ ...one, figures: good }));
  expect(throughputTable(results).match(/in flight +\| 3000 +\| 0 /g)).toHaveLength(3);
});
