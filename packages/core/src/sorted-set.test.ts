import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SortedSet } from './sorted-set.js';

const priorities = fc
  .constantFrom(1, 5, 1000)
  .chain((levels) => fc.array(fc.integer({ min: -levels, max: levels }), { minLength: 300, maxLength: 600 }));

test('it keeps the order of a stable sort, while members come and go', () => {
  fc.assert(
    fc.property(priorities, fc.integer({ min: 1, max: 70 }), (all, stayEvery) => {
      const ahead = (one: number, other: number) => all[one % all.length] - all[other % all.length];
      const queue = new SortedSet<number>((one, other) => (ahead(one, other) || other - one) > 0);
      let model: number[] = [];
      for (const offset of [0, all.length]) {
        for (const index of all.keys()) queue.add(offset + index);
        model = [...model, ...all.map((_, index) => offset + index)];
        model.sort((one, other) => all[other % all.length] - all[one % all.length]);
        const seen = [];
        for (const member of queue) {
          seen.push(member);
          if (member % stayEvery > 0) queue.delete(member);
        }
        expect(seen).toEqual(model);
        model = model.filter((member) => member % stayEvery === 0);
        expect([...queue]).toEqual(model);
        expect(queue.first).toBe(model[0]);
        expect(queue.size).toBe(model.length);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('deleting a stranger changes nothing', () => {
  const queue = new SortedSet<string>((one, other) => one < other);
  queue.add('member');
  expect(queue.delete('stranger')).toBe(false);
  expect([...queue]).toEqual(['member']);
});
