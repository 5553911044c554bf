import { expect, test } from 'vitest';
import { distantCases } from './cases.js';
import { floodTable, throughputTable } from './tables.js';

const good = { calls: 100, failed: 0, p50Ms: 60, p95Ms: 299, perSecond: 3000 };

test.each([
  ['met', good],
  ['MISSED', { ...good, p95Ms: 300 }],
  ['MISSED', { ...good, failed: 1 }],
  ['MISSED', null],
])('the target of a flood is %s by %j', (result, current) => {
  expect(floodTable([{ ...distantCases[0], current, lastRelease: null }])).toContain(`| ${result} `);
});

test('throughput is given as a ratio to the last release', () => {
  const results = distantCases.map((one) => ({ ...one, current: good, lastRelease: { ...good, perSecond: 2000 } }));
  expect(throughputTable(results).match(/1\.5×/g)).toHaveLength(3);
});
