export { preparePostgres, startPgBouncer, startPostgres } from './postgres.js';
export { findAllPrograms } from './programs.js';
export { prepareRedis, startRedis, startRedisCluster } from './redis.js';
export { type Relay, startRelay } from './relay.js';
export { HOST, type Server } from './server.js';
