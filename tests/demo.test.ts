import { beforeAll, expect, test } from 'vitest';
import { run } from './shell.js';

let scenes: string[];
beforeAll(async () => {
  scenes = (await run('node', ['examples/dist/demo.js'])).split('\n\n');
});

/** How many passed, how many were refused, and why, for each row of these scenes. */
const rowsOf = (...names: string[]) =>
  scenes
    .filter((scene) => names.includes(scene.split(':')[0]))
    .flatMap((scene) => [...scene.matchAll(/[█░]{20} +(\d+) +(\d+) *(.*)/g)])
    .map((row) => row.slice(1).join(' ').trim());

test('the demo shows what each policy admits, and who refuses for how long', () => {
  expect(rowsOf('rolling', 'refill', 'layered')).toEqual([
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

test("each of the gateway's buckets refuses in turn, and slots that are never released come back", () => {
  expect(rowsOf('gateway')).toEqual([
    '4 6 slots, 1 s',
    '2 2 tokens, 55 s',
    '2 8 slots, 1 s',
    '4 6 slots, 1 s',
    '60 20 requests, 60 s',
  ]);
});

test("a guesser's lock-out grows with each strike, and the account's owner still gets in", () => {
  expect(rowsOf('login')).toEqual([
    '5 15 pair, 900 s, locked out',
    '0 20 pair, 300 s, locked out',
    '5 15 pair, 1.0 h, locked out',
    '1 0',
    '5 15 pair, 24.0 h, locked out',
  ]);
});
