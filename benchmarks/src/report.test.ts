import { expect, test } from 'vitest';
import { checkSameConditions, merge } from './report.js';

const conditions = { machine: 'a laptop', rounds: 7, roundMs: 250 };
const reportOf = (title: string, ids: string[], floodIds: string[]): any => ({
  ...conditions,
  results: ids.map((id) => ({ id, title })),
  floods: floodIds.map((id) => ({ id, title })),
});

test('a run replaces its own cases in place, adds new ones, and keeps the rest', () => {
  const { results, floods } = merge(reportOf('old', ['a', 'b'], ['far']), reportOf('new', ['c', 'a'], []));
  expect(results.map(({ id, title }) => `${id} ${title}`)).toEqual(['a new', 'b old', 'c new']);
  expect(floods).toEqual([{ id: 'far', title: 'old' }]);
});

test('figures from another machine or pace are not mixed in', () => {
  expect(() => checkSameConditions(conditions, conditions)).not.toThrow();
  expect(() => checkSameConditions(conditions, { ...conditions, rounds: 3 })).toThrow(/holds 7 rounds.* so 3 rounds/);
  expect(() => checkSameConditions(conditions, { ...conditions, machine: 'a server' })).toThrow(/a server/);
});
