import { expect, test } from 'vitest';
import { BusyMap } from './maps.js';

test('entries last until they are deleted, however many come and go', () => {
  const map = new BusyMap<number, string>();
  map.set(-1, 'stays');
  for (let key = 0; key < 2000; key++) {
    map.set(key, `value ${key}`);
    if (key < 10) continue;
    expect(map.get(key - 10)).toBe(`value ${key - 10}`);
    map.delete(key - 10);
    expect(map.get(key - 10)).toBeUndefined();
  }
  expect(map.get(-1)).toBe('stays');
});
