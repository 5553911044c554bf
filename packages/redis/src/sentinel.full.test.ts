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

  /** A client that has lost its connection, and whose question to the Sentinel is held back. */
  async function askingForThePrimary(options = {}) {
    const relay = await relayTo(sentinel);
    const sentinels = [{ host: HOST, port: relay.port }];
    const client: any = opened(new Client({ ...settings, ...options, sentinels, updateSentinels: false }));
    const limiter = limiterOn(client);
    await usedOf(limiter);
    await eventually(() => expect(`${relay.links.at(-1)?.requests}`).toContain('+switch-master'));
    const links = relay.links.length;
    relay.holdsNew = true;
    client.stream.destroy();
    await eventually(() => expect(relay.links[links]).toBeDefined());
    relay.holdsNew = false;
    return { client, limiter, relay, question: relay.links[links] };
  }

  test('reopens a client that hears of a failover while it asks for the primary', async () => {
    const { client, limiter, question } = await askingForThePrimary();
    // This is what the detector does with the announcement.
    client.connector.failoverDetector.disconnect();
    await question.deliver();
    await new Promise((resolve) => client.once('end', resolve));
    expect(await usedOf(limiter)).toBe(0);
  });

  test.each<[string, object, (asking: any) => unknown]>([
    ['the application closes', {}, ({ client, question }) => Promise.all([client.disconnect(), question.deliver()])],
    ['its sentinelRetryStrategy gives up on', { sentinelRetryStrategy: null }, ({ question }) => question.cut()],
  ])('does not reopen a client that %s', async (_, options, end) => {
    const asking = await askingForThePrimary(options);
    const ended = new Promise((resolve) => asking.client.once('end', resolve));
    await end(asking);
    await ended;
    expect(asking.client.status).toBe('end');
  });

  test('does not reopen a client that the application closes while all is well', async () => {
    const client = opened(new Client(settings));
    await usedOf(limiterOn(client));
    client.disconnect();
    await new Promise((resolve) => client.once('end', resolve));
    expect(client.status).toBe('end');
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
