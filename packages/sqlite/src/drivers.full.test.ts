import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { betterSqlite3, node22 } from '../test/drivers.js';

const SUITE = fileURLToPath(new URL('../test/suite.mjs', import.meta.url));
const TIMEOUT_MS = 300_000;

test.each([
  ['node:sqlite', node22(), 'node:sqlite'],
  ['better-sqlite3', process.execPath, betterSqlite3()],
])(
  'test/suite.mjs passes on %s',
  async (_, node, driver) => {
    const options = { env: { ...process.env, SQLITE_DRIVER: driver }, timeout: TIMEOUT_MS };
    const { stdout } = await promisify(execFile)(node, ['--test-reporter=tap', SUITE], options).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    expect(stdout).toMatch(/^# pass [1-9]\d+\n# fail 0$/m);
  },
  TIMEOUT_MS,
);
