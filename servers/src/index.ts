export { preparePostgres, startPgBouncer, startPostgres, startPostgresStandby } from './postgres.js';
export { runPostgresClient } from './postgres-client.js';
export { findAllPrograms } from './programs.js';
export { prepareRedis, startRedis } from './redis.js';
export { startRedisCluster } from './redis-cluster.js';
export { SENTINEL_GROUP, type SentinelGroup, startRedisWithSentinel } from './redis-sentinel.js';
export { type Relay, startRelay } from './relay.js';
export type { Link } from './relay-link.js';
export { HOST, type Server } from './server.js';
