import { parseArgs } from 'node:util';
import { serve } from '@hono/node-server';
import { Redis } from 'ioredis';
import pg from 'pg';
import { memoryStore, type Store } from 'sluicegate';
import { postgresStore } from 'sluicegate/postgres';
import { redisStore } from 'sluicegate/redis';
import { layeredApp } from './server/layered.js';
import { refillApp } from './server/refill.js';
import { rollingApp } from './server/rolling.js';

const USAGE = 'Usage: npm run serve -- <rolling|refill|layered> [--port N] [--store memory|redis://...|postgres://...]';
const policies = [
  { name: 'rolling', app: rollingApp, token: 'acme.free.1' },
  { name: 'refill', app: refillApp, token: 'acme.starter.1' },
  { name: 'layered', app: layeredApp, token: 'acme.project.1' },
];

function openStore(url: string): Store {
  if (url === 'memory') return memoryStore();
  if (/^rediss?:\/\//.test(url)) return redisStore(new Redis(url));
  if (/^postgres(ql)?:\/\//.test(url)) return postgresStore(new pg.Pool({ connectionString: url }));
  throw new Error('--store must be memory, or a URL that starts with redis:// or postgres://');
}

function quit({ message }: Error): never {
  console.error(`${message}\n${USAGE}`);
  process.exit(2);
}

try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { port: { type: 'string', default: '3000' }, store: { type: 'string', default: 'memory' } },
  });
  const policy = policies.find(({ name }) => name === positionals.join(' '));
  if (policy === undefined) throw new Error(`Name one policy, got '${positionals.join(' ')}'`);
  if (!/^\d+$/.test(values.port)) throw new Error(`--port must be a number, got '${values.port}'`);

  const { fetch } = policy.app(openStore(values.store));
  serve({ fetch, hostname: '127.0.0.1', port: Number(values.port) }, ({ port }) => {
    const url = `http://127.0.0.1:${port}`;
    console.log(
      `The ${policy.name} policy is on ${url}\n  curl -i -H 'Authorization: Bearer ${policy.token}' ${url}/v1/projects`,
    );
  }).on('error', quit);
} catch (error) {
  quit(error as Error);
}
