import { HOST, SENTINEL_GROUP, type Server, startRedis, startRedisWithSentinel } from '@sluicegate/servers';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { ALL_VERSIONS, eventually, limiterOn, opened, relayTo, usedOf } from '../test/clients.js';
import { redisStore } from './index.js';

const [group, elsewhere] = await Promise.all([startRedisWithSentinel(), startRedis()]);
const { primary, sentinel } = group;
// Sentinel knows nothing of this replica, so it tells no client to leave it.
const replica = await startRedis('--replicaof', HOST, `${elsewhere.port}`);
afterAll(() => Promise.all([sentinel, primary, group.replica, elsewhere, replica].map((server) => server.stop())));

const settings = { sentinels: [{ host: HOST, port: sentinel.port }], name: SENTINEL_GROUP };

describe.each(ALL_VERSIONS)('%s', (_, Client) => {
  test.each<[object, RegExp]>([
    [{ role: 'slave' }, /Set role: 'master'/],
    [{ role: 'slave-master' }, /Set role: 'master'/],
  ])('a client with %o is refused', (options, message) => {
    expect(() => redisStore(opened(new Client({ ...settings, ...options, lazyConnect: true })))).toThrow(message);
  });

  async function relayed(target: Server, options = {}) {
    const relay = await relayTo(target);
    const natMap = { [`${HOST}:${primary.port}`]: { host: HOST, port: relay.port } };
    const limiter = limiterOn(opened(new Client({ ...settings, ...options, natMap })));
    await usedOf(limiter);
    return { relay, limiter };
  }

  test('uses one copy for all its stores, which listens for failovers and ends with the client', async () => {
    const [toSentinel, toPrimary] = await Promise.all([relayTo(sentinel), relayTo(primary)]);
    const natMap = { [`${HOST}:${primary.port}`]: { host: HOST, port: toPrimary.port } };
    const sentinels = [{ host: HOST, port: toSentinel.port }];
    const client = opened(new Client({ ...settings, sentinels, natMap, updateSentinels: false }));
    await client.select(3);
    for (const store of [1, 2, 3]) await limiterOn(client, 10_000, { prefix: `${_}${store}` }).consume('key');
    expect(toPrimary.links.map(({ requests }) => /evalsha/i.test(`${requests}`))).toEqual([false, true]);
    expect(await client.keys(`${_}[123]api*`)).toHaveLength(3);
    await eventually(() => expect(`${toSentinel.links.map(({ requests }) => requests)}`).toContain('+switch-master'));
    client.disconnect();
    await eventually(() =>
      expect([...toPrimary.links, ...toSentinel.links].filter(({ isOpen }) => isOpen)).toEqual([]),
    );
  });

  test('goes on when its copy closes itself, as on hearing of a failover while it asks for the primary', async () => {
    const client = opened(new Client(settings));
    const duplicate = vi.spyOn(client, 'duplicate');
    const limiter = limiterOn(client, 10_000);
    await limiter.consume('key');
    const copy = duplicate.mock.results[0].value;
    await new Promise((resolve) => copy.once('end', resolve).disconnect());
    expect((await limiter.consume('key')).remaining).toBe(998);
  });

  test('leaves a silent connection', async () => {
    const { relay, limiter } = await relayed(primary);
    relay.silence();
    await expect(limiter.consume('key')).rejects.toThrow(/no answer/);
    expect(await usedOf(limiter)).toBe(0);
  });

  test('leaves a read-only server', async () => {
    const { relay, limiter } = await relayed(replica, { enableReadyCheck: false });
    relay.target = primary;
    await expect(limiter.consume('key')).rejects.toThrow(/READONLY/);
    expect((await eventually(() => limiter.consume('key'))).remaining).toBe(999);
  });
});
