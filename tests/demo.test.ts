import { expect, test } from 'vitest';
import { run } from './shell.js';

test('the demo shows what each policy admits, and who refuses for how long', async () => {
  const rows = (await run('node', ['examples/dist/demo.js'])).matchAll(/[█░]{20} +(\d+) +(\d+) *(.*)/g);
  expect([...rows].map((row) => row.slice(1).join(' ').trim())).toEqual([
    '20 0',
    '40 20 workspace, 15 s',
    '20 40 workspace, 45 s',
    '240 60 workspace, 44 s',
    '60 20 key, 1 s',
    '10 10 key, 1 s',
    '500 100 key, 0.12 s',
    '60 640 token, 60 s',
    '540 60 minute, 40 s',
    '49400 4600 day, 21.5 h',
    '30 20 default, 0.2 s',
  ]);
});
