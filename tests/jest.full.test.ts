import { startRedis } from '@sluicegate/servers';
import { afterAll, expect, test } from 'vitest';
import { JESTS, runJest } from './packages/jest.js';
import { root } from './shell.js';

const redis = await startRedis();
afterAll(() => redis.stop());
process.env.REDIS_URL = redis.url;

test.each(JESTS)('stores, middleware and wait work under the fake timers and in the realm of %s', async (jest) => {
  expect(await runJest(jest, `${root}tests/jest`, '--testTimeout', '30000')).toBe(69);
});
