import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { awaitReply } from './ask-redis.js';
import { environmentFor, findProgram } from './programs.js';
import { SYNC_AT_ONCE, startRedis } from './redis.js';
import { freePort, HOST, Server, scratchFolder } from './server.js';

/** The name by which clients ask the Sentinel for the primary. */
export const SENTINEL_GROUP = 'limits';

export interface SentinelGroup {
  readonly primary: Server;
  readonly replica: Server;
  readonly sentinel: Server;
}

async function startSentinel(primary: Server): Promise<Server> {
  const program = findProgram('redis-server');
  const [folder, port] = [scratchFolder(), await freePort()];
  const config = `bind ${HOST}
port ${port}
sentinel monitor ${SENTINEL_GROUP} ${HOST} ${primary.port} 1
`;
  writeFileSync(join(folder, 'sentinel.conf'), config);
  return new Server({
    program: program.path,
    args: ['sentinel.conf', '--sentinel'],
    options: { env: environmentFor(program) },
    ready: /\+monitor/,
    folder,
    port,
    url: `redis://${HOST}:${port}`,
  }).start();
}

/** A primary, its replica, and one Sentinel that is ready to promote it. */
export async function startRedisWithSentinel(): Promise<SentinelGroup> {
  const primary = await startRedis(...SYNC_AT_ONCE);
  const replica = await startRedis('--replicaof', HOST, `${primary.port}`, ...SYNC_AT_ONCE);
  // A Sentinel looks for replicas when it starts, and after that only every 10 s.
  await awaitReply(replica, ['INFO', 'replication'], /master_link_status:up/);
  const sentinel = await startSentinel(primary);
  await awaitReply(sentinel, ['SENTINEL', 'REPLICAS', SENTINEL_GROUP], /master-link-status\r\n\$2\r\nok/);
  return { primary, replica, sentinel };
}
