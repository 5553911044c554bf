import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatten, type Log, lighten, search } from './log-entries.js';

const logOf = (length: number): Log => {
  const log = [length, 2 * length, 0];
  for (let entry = 0; entry < length; entry++) log.push(entry + 1, 2 * entry);
  return log;
};

test.each([0, 50_000, 98_999, 99_999])('a refund of entry %d of 100,000 touches few cells', (entry) => {
  let touched = 0;
  const count = <T>(result: T) => {
    touched++;
    return result;
  };
  const log = new Proxy(logOf(100_000), {
    get: (target, key) => count(Reflect.get(target, key)),
    set: (target, key, value) => count(Reflect.set(target, key, value)),
  });
  lighten(log, 3 + 2 * entry, 2);
  expect(touched).toBeLessThan(12_000);
});

test('whatever the order of refunds, raises stay few and the weights exact', () => {
  const LENGTH = 6000;
  const ascending = Array.from({ length: LENGTH }, (_, index) => index + 1);
  const shuffled = fc.sample(fc.shuffledSubarray(ascending, { minLength: LENGTH }), { seed: 1, numRuns: 2 });
  for (const order of [ascending, ascending.toReversed(), ...shuffled]) {
    const log = logOf(LENGTH);
    const left = new Set(ascending);
    for (const time of order) {
      lighten(log, search(log, 3, time), 2);
      left.delete(time);
      if (left.size % 500 > 0) continue;
      const cells = flatten(log);
      expect(log.raises?.length ?? 0).toBeLessThanOrEqual(LENGTH / 500);
      expect(log.length > 3 ? log.at(-2) : undefined).toBe([...left].at(-1));
      expect(cells.slice(3)).toEqual([...left].flatMap((one, index) => [one, cells[1] - 2 * (left.size - index)]));
    }
  }
});
