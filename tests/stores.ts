import type { StoreOptions } from 'sluicegate';
import type { Connection } from './drivers/driver.js';
import { postgresDrivers } from './drivers/postgres.js';
import { redisDrivers } from './drivers/redis.js';

export const drivers = { ...redisDrivers, ...postgresDrivers };
export type Driver = keyof typeof drivers;

export function connect(driver: Driver, url: string, options?: StoreOptions): Connection {
  return drivers[driver].connect(url, options);
}
