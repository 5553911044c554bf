export type { RedisClient } from './drivers/ioredis.js';
export { type RedisStoreOptions, redisStore } from './redis-store.js';
