import { expect, test } from 'vitest';
import { run, tsc } from './shell.js';

test('types are inferred, and misuse does not compile', async () => {
  expect(await run(tsc, ['-p', 'tests/types'])).toBe('');
});
