import { HOST, SENTINEL_GROUP, type Server, startRedis, startRedisWithSentinel } from '@sluicegate/servers';
import { afterAll, describe, expect, test } from 'vitest';
import { eventually, limiterOn, opened, relayTo, usedOf, VERSIONS } from '../test/clients.js';
import { redisStore } from './index.js';

const [group, elsewhere] = await Promise.all([startRedisWithSentinel(), startRedis()]);
const { primary, sentinel } = group;
// Sentinel knows nothing of this replica, so it tells no client to leave it.
const replica = await startRedis('--replicaof', HOST, `${elsewhere.port}`);
afterAll(() => Promise.all([sentinel, primary, group.replica, elsewhere, replica].map((server) => server.stop())));

const settings = { sentinels: [{ host: HOST, port: sentinel.port }], name: SENTINEL_GROUP, failoverDetector: true };

describe.each(VERSIONS)('%s', (_, Client) => {
  test.each<[object, RegExp]>([
    [{ failoverDetector: undefined }, /demoted primary.*Set failoverDetector: true/],
    [{ sentinelMaxConnections: 0 }, /demoted primary.*Set sentinelMaxConnections/],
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
