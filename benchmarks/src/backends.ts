import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Server, startPostgres, startRedis, startRedisCluster } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { askPostgres } from './ask-postgres.js';
import { compileBetterSqlite3 } from './better-sqlite3.js';
import { sum } from './statistics.js';
import type { StoreName } from './workload.js';

export type BackendName = StoreName | 'cluster';

/** The servers behind a store. */
export interface Backend {
  /** For SQLite, a folder. */
  readonly url: string;
  /** Microseconds of CPU that Redis has used so far. */
  cpuTime(): Promise<number | undefined>;
  /** Leaves nothing of one case for the next. */
  empty(): Promise<unknown>;
  stop(): Promise<unknown>;
}

const nothing = async (): Promise<undefined> => undefined;

async function redisCpuTime(client: Redis): Promise<number> {
  const info = await client.info('cpu');
  const seconds = [...info.matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm)].map(([, value]) => Number(value));
  return sum(seconds) * 1e6;
}

function redisBackend(nodes: Server[]): Backend {
  const clients = nodes.map(({ url }) => new Redis(url));
  return {
    url: nodes[0].url,
    cpuTime: async () => sum(await Promise.all(clients.map(redisCpuTime))),
    empty: () => Promise.all(clients.map((client) => client.flushall())),
    stop() {
      for (const client of clients) client.disconnect();
      return Promise.all(nodes.map((node) => node.stop()));
    },
  };
}

function postgresBackend(server: Server): Backend {
  return {
    url: server.url,
    cpuTime: nothing,
    async empty() {
      await askPostgres(server.url, 'DROP SCHEMA public CASCADE; CREATE SCHEMA public');
      await askPostgres(server.url, 'CHECKPOINT');
    },
    stop: () => server.stop(),
  };
}

async function sqliteBackend(): Promise<Backend> {
  compileBetterSqlite3();
  const folder = await mkdtemp(join(tmpdir(), 'sluicegate-bench-'));
  return { url: folder, cpuTime: nothing, empty: nothing, stop: () => rm(folder, { recursive: true }) };
}

export async function startBackend(name: BackendName): Promise<Backend> {
  switch (name) {
    case 'memory':
      return { url: '', cpuTime: nothing, empty: nothing, stop: nothing };
    case 'sqlite':
      return sqliteBackend();
    case 'redis':
      return redisBackend([await startRedis()]);
    case 'cluster':
      return redisBackend(await startRedisCluster());
    case 'postgres':
      return postgresBackend(await startPostgres('max_connections=200'));
  }
}
