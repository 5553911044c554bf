import fc from 'fast-check';
import { expect, test } from 'vitest';
import { repeatsAName } from './repeated-names.js';

test('a repeated name is found, whatever colons, quotes and spaces stand in and around strings', () => {
  const text = fc.string({ unit: fc.constantFrom(':', '"', '\\', ' ', 'a'), maxLength: 3 });
  const members = fc.array(fc.tuple(text, fc.constantFrom('', ' ', '\n\t'), text), { maxLength: 5 });
  const property = fc.property(members, (all) => {
    const inner = all.map(([name, gap, value]) => `${JSON.stringify(name)}${gap}:${JSON.stringify([value])}`);
    const json = `{"params":[{${inner.join()}}]}`;
    expect(repeatsAName(json, JSON.parse(json))).toBe(new Set(all.map(([name]) => name)).size < all.length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a name that every object inherits does not hide a repeat', () => {
  const json = '{"method":"tools/call","method":"ping"}';
  expect(repeatsAName(json, Object.assign(Object.create({ inherited: 1 }), JSON.parse(json)))).toBe(true);
});
