import { type Server, startPostgres, startPostgresStandby, startRelay } from '@sluicegate/servers';
import pg from 'pg';
import { expect } from 'vitest';
import { now } from '../machine-time.mjs';
import type { Defer, Deployment } from './deployment.js';
import { logReplication } from './replication-log.js';
import { until } from './until.js';

/** Gives a function that selects one value from the server. */
function manage(server: Server, defer: Defer) {
  const pool = new pg.Pool({ connectionString: server.url, max: 1 }).on('error', () => {});
  defer(() => pool.end().finally(() => server.stop()));
  return async (value: string) => (await pool.query(`SELECT ${value} AS value`)).rows[0].value;
}

async function relayTo(server: Server, defer: Defer) {
  const relay = await startRelay(server);
  defer(() => relay.stop());
  return relay;
}

/** Callers reach the primary through one relay, and the standby streams through another. */
async function start(defer: Defer, ...settings: string[]) {
  const primary = await startPostgres(...settings);
  const askPrimary = manage(primary, defer);
  const [front, stream] = [await relayTo(primary, defer), await relayTo(primary, defer)];
  const standby = await startPostgresStandby(stream.url);
  const askStandby = manage(standby, defer);
  await until(async () => expect(await askPrimary('(SELECT state FROM pg_stat_replication)')).toBe('streaming'));

  async function promote() {
    expect(await askStandby('pg_promote()')).toBe(true);
    front.target = standby;
  }
  return { primary, askPrimary, askStandby, front, stream, promote, address: { postgres: front.url } };
}

/** A commit is answered only once the standby has it, so nothing may be lost. The last replies never arrive. */
export async function killedPostgresWithSynchronousStandby(defer: Defer): Promise<Deployment> {
  const { primary, front, promote, address } = await start(defer, 'synchronous_standby_names=*');
  return {
    address,
    async disrupt(traffic) {
      traffic.addTenants();
      await traffic.served();
      await traffic.loseReplies(front);
      await primary.kill();
      front.dropsReplies = false;
      await promote();
      return undefined;
    },
  };
}

/** On loopback a standby is hardly ever behind, so its stream is silenced first. */
export async function killedPostgresAheadOfStandby(defer: Defer): Promise<Deployment> {
  const { primary, askPrimary, askStandby, stream, promote, address } = await start(defer);
  const written = async () => Number(await askPrimary("pg_current_wal_insert_lsn() - '0/0'"));
  const replayed = async () => Number(await askStandby("pg_last_wal_replay_lsn() - '0/0'"));
  return {
    address,
    async disrupt(traffic) {
      const log = await logReplication(written, replayed);
      stream.dropsReplies = true;
      traffic.addTenants();
      await traffic.served();
      await log.stop();
      await primary.kill();
      const abandonedAt = now();
      await promote();
      return { replicatedUpTo: log.timeOf(await replayed()), abandonedAt };
    },
  };
}
