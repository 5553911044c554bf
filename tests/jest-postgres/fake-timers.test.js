// Run in a real Jest by tests/postgres-drivers.full.test.ts, on the CommonJS build. postgres.js 4 has no such build.
const { PGlite } = require('@electric-sql/pglite');
const { Pool } = require('pg');
const postgres3 = require('postgres3');

const url = process.env.DATABASE_URL;
const clients = { pg: new Pool({ connectionString: url }), postgres3: postgres3(url), PGlite: new PGlite() };

beforeAll(() => clients.PGlite.waitReady);
afterAll(() => Promise.all([clients.pg.end(), clients.postgres3.end({ timeout: 0 }), clients.PGlite.close()]));
afterEach(() => jest.useRealTimers());

test.each([
  // It hands over an idle connection in `nextTick`, for the application's queries too.
  ['pg', { doNotFake: ['nextTick'] }],
  ['pg', { legacyFakeTimers: true }],
  ['PGlite', {}],
  ['PGlite', { legacyFakeTimers: true }],
  // It waits on timers itself, for the application's queries too.
  ['postgres3', { advanceTimers: true }],
])('calls on %s settle with %j, set before the import', async (client, timers) => {
  jest.useFakeTimers(timers);
  jest.resetModules();
  const { createLimiter, slidingLog } = require('sluicegate');
  const store = require('sluicegate/postgres').postgresStore(clients[client]);
  const rule = slidingLog({ limit: 10, period: '1h' });
  const limiter = createLimiter({ name: `${client}${Object.keys(timers)}`, store, rule, timeout: '30s' });
  expect((await limiter.consume('a')).remaining).toBe(9);
  const decisions = await Promise.all([limiter.consume('a'), limiter.consume('b')]);
  expect(decisions.map(({ remaining }) => remaining)).toEqual([8, 9]);
  expect((await limiter.consume('a')).remaining).toBe(7);
});
