import { createLimiter, fixedWindow, gcra, manualClock, slidingLog } from '@sluicegate/core';
import { startRedisCluster } from '@sluicegate/servers';
import slotOf from 'cluster-key-slot';
import { Cluster, Redis } from 'ioredis';
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../test/clients.js';
import { redisStore } from './index.js';

const servers = await startRedisCluster();
const nodes = servers.map(({ url }) => new Redis(url));
const cluster = new Cluster([servers[0].url]);
afterAll(async () => {
  for (const client of [cluster, ...nodes]) client.disconnect();
  await Promise.all(servers.map((server) => server.stop()));
});
beforeEach(() => Promise.all(nodes.map((node) => node.flushall())));

const clock = manualClock(0);
const own = { key: String, rule: slidingLog({ limit: 3, period: '1h' }) };
const limiterWith = (buckets: any, timeout = '10s') =>
  createLimiter<string, string>({
    name: 'api',
    store: redisStore(cluster, { clock }),
    buckets,
    partition: String,
    timeout,
  });
const platform = (limit: number, timeout?: string) =>
  limiterWith({ own, ceiling: { rule: gcra({ limit, period: '1h' }) } }, timeout);
const usedBy = async (tenant: string) => (await limiterWith({ own }).peek(tenant)).buckets.own.used;
const tenants = Array.from({ length: 60 }, (_, tenant) => `tenant-${tenant}`);
const keysByNode = (bucket: string) => Promise.all(nodes.map((node) => node.keys(`*api|${bucket}|*`)));
const nodeWith = async (bucket: string) => (await keysByNode(bucket)).findIndex((keys) => keys.length > 0);

/** Charges a tenant once, whose count is on another node than the ceiling's. */
async function tenantApart() {
  for (const tenant of tenants) {
    await platform(100).consume(tenant);
    const ceilingNode = await nodeWith('ceiling');
    if ((await nodeWith('own')) !== ceilingNode) return { tenant, ceilingNode };
    await Promise.all(nodes.map((node) => node.flushall()));
  }
  throw new Error('every tenant is on the node of the ceiling');
}

test('a ceiling holds across tenants, and those that it refuses pay nothing', async () => {
  const limiters = [platform(50), platform(50)];
  const calls = limiters.flatMap((limiter) => tenants.map((tenant) => limiter.consume(tenant)));
  const decisions = await Promise.all(calls);
  expect(decisions.filter(({ allowed }) => allowed)).toHaveLength(50);
  expect(decisions.find(({ allowed }) => !allowed)).toMatchObject({ deniedBy: ['ceiling'] });
  expect((await keysByNode('ceiling')).flat()).toHaveLength(1);
  expect(new Set((await keysByNode('own')).flat().map((key) => slotOf(key))).size).toBeGreaterThan(10);
  const admitted = tenants.map(
    (_, at) => Number(decisions[at].allowed) + Number(decisions[at + tenants.length].allowed),
  );
  await eventually(async () => expect(await Promise.all(tenants.map(usedBy))).toEqual(admitted));
});

test("a tenant's own refusal charges the ceiling nothing, and a block never reaches its node", async () => {
  const { tenant, ceilingNode } = await tenantApart();
  const limiter = platform(100);
  await limiter.consume(tenant, { cost: 2 });
  expect(await limiter.consume(tenant)).toMatchObject({ deniedBy: ['own'], buckets: { ceiling: { used: 3 } } });
  await limiter.block(tenant, '1h', ['own']);
  await nodes[ceilingNode].config('RESETSTAT');
  expect(await limiter.consume(tenant)).toMatchObject({ blocked: true, buckets: { ceiling: { used: 0 } } });
  expect(await nodes[ceilingNode].info('commandstats')).not.toMatch(/cmdstat_eval/);
});

test('units that a full ceiling hands back lock no tenant out, in any process', async () => {
  const month = { key: String, rule: fixedWindow({ limit: 5, period: 'month', lockout: '1h' }) };
  const ceiling = { rule: gcra({ limit: 1, period: '2s' }) };
  const limiters = [1, 2].map(() => limiterWith({ month, ceiling }));
  await limiters[0].consume('other');
  const decisions = await Promise.all(Array.from({ length: 16 }, (_, call) => limiters[call % 2].consume('new')));
  expect(new Set(decisions.map(({ retryAfterMs }: any) => retryAfterMs))).toEqual(new Set([2000]));
  expect((await limiters[0].peek('new')).buckets.month).toMatchObject({ used: 0, remaining: 5 });
});

test("a tenant's charge is handed back when the ceiling's node is down", async () => {
  const { tenant, ceilingNode } = await tenantApart();
  servers[ceilingNode].freeze();
  onTestFinished(() => servers[ceilingNode].thaw());
  await expect(platform(100, '500ms').consume(tenant)).rejects.toThrow(/no answer/);
  await eventually(async () => expect(await usedBy(tenant)).toBe(1));
});

test("a receipt corrects the tenant's count and the ceiling once, each under its own tag", async () => {
  const [gateway, worker] = [platform(1000), platform(1000)];
  for (const tenant of tenants.slice(0, 10)) {
    const receipt = await gateway.receipt(await gateway.consume(tenant, { cost: 3 }));
    const applied = await Promise.all([worker.settle(receipt, 1), gateway.settle(receipt, 1)]);
    expect(applied.sort()).toEqual([false, true]);
    expect(await usedBy(tenant)).toBe(1);
  }
  expect((await worker.peek('another')).buckets.ceiling.used).toBe(10);
});

test('a receipt of a limiter that spreads by key finds its count', async () => {
  const limiter = createLimiter({ name: 'api', store: redisStore(cluster, { clock }), rule: own.rule });
  for (const key of tenants.slice(0, 10)) {
    const receipt = await limiter.receipt(await limiter.consume(key, { cost: 3 }));
    expect(await limiter.settle(receipt, 2)).toBe(true);
    expect((await limiter.peek(key)).buckets.default.used).toBe(2);
  }
});
