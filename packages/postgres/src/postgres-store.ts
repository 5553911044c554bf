import { hash } from 'node:crypto';
import type { Batch, BatchStore, Result, StoreOptions } from '@sluicegate/core';
import {
  checkClock,
  checkOptions,
  countId,
  decode,
  digestAll,
  indexCounts,
  isRecord,
  type Program,
  ServerTime,
  show,
} from '@sluicegate/core/kit';
import { HELD, HeldRows } from './held-rows.js';
import { Installer } from './installer.js';
import { codeOf, type PostgresPool, surviveLostConnections } from './pool.js';
import { namesOf, quoteText, type TableOptions } from './sql/names.js';
import { Sweeper } from './sweeper.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {}

/** The longest that a batch waits for a lock before it goes on without the calls that need it. */
const PATIENCE_MS = 100;
const LOCK_NOT_AVAILABLE = '55P03';

const sha256 = (secret: string): string => hash('sha256', secret, 'base64url');

/** Places in `ids`, from 1, in the order of the ids. Negative for rows that no operation would charge. */
function lockOrder({ operations }: Batch, ids: readonly string[], places: readonly number[]): number[] {
  const order = ids.map((_, place) => -(place + 1));
  let next = 0;
  for (const { kind, items } of operations) {
    for (const { cost } of items) {
      const place = places[next++];
      if (kind !== 'peek' && cost !== 0) order[place] = place + 1;
    }
  }
  return order.sort((a, b) => (ids[Math.abs(a) - 1] < ids[Math.abs(b) - 1] ? -1 : 1));
}

/**
 * Keeps counts in Postgres. It installs its tables on first use, and never closes or reconfigures the pool.
 *
 * @example
 * const store = postgresStore(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresStore(pool: PostgresPool, options: PostgresStoreOptions = {}): BatchStore {
  if (!isRecord(pool) || typeof pool.connect !== 'function' || typeof pool.totalCount !== 'number') {
    const got = typeof pool === 'string' ? 'a string' : show(pool);
    throw new TypeError(`postgresStore takes a pg.Pool, not a Client or a connection string, got ${got}`);
  }
  checkOptions('postgresStore', options, ['schema', 'table', 'clock']);
  const { clock } = options;
  checkClock('postgresStore', clock);
  const names = namesOf(options);
  const installer = new Installer(pool, names);
  const serverTime = new ServerTime(clock);
  const held = new HeldRows();
  const sweeper = new Sweeper(pool, names);
  surviveLostConnections(pool);

  async function run(batch: Batch): Promise<Result[]> {
    const { counts, places } = indexCounts(batch.operations);
    const ids = digestAll(counts, sha256).map((digest, place) => countId(counts[place].series, digest));
    const order = lockOrder(batch, ids, places);
    const patience = Math.ceil(Math.min(PATIENCE_MS, batch.timeLeft() / 5 + 1));

    /** `undefined` when a lock did not come in time, in which case nothing was changed. */
    async function call(
      locks: number[],
      program: Program,
      now: number | undefined,
      patient: boolean,
    ): Promise<number[] | undefined> {
      const statement =
        `SELECT ${names.decide}(${quoteText(`{"${ids.join('","')}"}`)}, '{${locks}}', '{${program.rules}}', ` +
        `'{${program.steps}}', ${now ?? 'NULL'}, ${program.notBefore}, ${program.deadline}, ${patient}, '${patience}') AS reply`;
      try {
        return JSON.parse(`[${await installer.transact(statement, batch.signal, () => batch.renew())}]`);
      } catch (error) {
        if (codeOf(error) === LOCK_NOT_AVAILABLE) return undefined;
        throw error;
      }
    }

    // Waiting for held rows on their own keeps the batch from sitting on rows that other tenants share.
    const heldLocks = (): number[] =>
      order
        .map(Math.abs)
        .filter((place) => held.has(counts[place - 1]))
        .map((place) => -place);
    const reply = await serverTime.run(batch, places, async (program, now) => {
      const patient = batch.route !== HELD || (await call(heldLocks(), { ...program, steps: [] }, now, true));
      return (patient && (await call(order, program, now, true))) || call(order, program, now, false);
    });
    if (reply !== undefined) sweeper.notice(reply[reply.length - 1]);
    return decode(batch.operations, reply, (operation, item) => held.add(operation, item));
  }

  return {
    clock,
    batchSize: 32,
    concurrency: 4,
    defer: (send) => setImmediate(send),
    route: (operation) => held.route(operation),
    run,
  };
}
