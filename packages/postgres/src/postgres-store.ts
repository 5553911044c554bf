import { hash } from 'node:crypto';
import {
  type Batch,
  type BatchStore,
  createBatchStore,
  type Operation,
  type Result,
  type Route,
  type StoreOptions,
} from '@sluicegate/core';
import {
  type CountIndex,
  checkClock,
  checkOptions,
  countId,
  countIds,
  decode,
  digestAll,
  indexCounts,
  isRecord,
  ServerTime,
  show,
} from '@sluicegate/core/internal';
import { Installer } from './installer.js';
import { codeOf, type PostgresPool, surviveLostConnections } from './pool.js';
import { type HeldRow, isHeld, Routes, waitsFor } from './routes.js';
import { namesOf, quoteText, type TableOptions } from './sql/names.js';
import { Sweeper } from './sweeper.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {}

/** How long a batch waits for a lock before it goes on without the calls that need it, unless the server is slow. */
const PATIENCE_MS = 100;
const LOCK_NOT_AVAILABLE = '55P03';

const sha256 = (secret: string): string => hash('sha256', secret, 'base64url');

/** Places in `ids`, from 1, in the order of the ids. Negative for rows that no operation would charge. */
function lockOrder({ runs, places }: CountIndex, ids: readonly string[]): number[] {
  const order = ids.map((_, place) => -(place + 1));
  let next = 0;
  for (const { operation } of runs) {
    for (const { cost } of operation.items) {
      const place = places[next++];
      if (operation.kind !== 'peek' && cost !== 0) order[place] = place + 1;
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
  const routes = new Routes();
  const sweeper = new Sweeper(pool, names);
  surviveLostConnections(pool);
  /** About how long the last few transactions took. */
  let recentMs = 0;

  /** `undefined` when a lock did not come in time, in which case nothing was changed. */
  async function attempt(batch: Batch, statements: (patienceMs: number) => string): Promise<string | undefined> {
    // Another process's turn takes about as long as one of ours, and is no sign of a stuck row.
    const patienceMs = Math.ceil(Math.min(Math.max(PATIENCE_MS, 3 * recentMs), batch.timeLeft() / 3 + 1));
    const sentAt = performance.now();
    try {
      const reply = await installer.transact(statements(patienceMs), batch.signal, () => batch.renew());
      recentMs = Math.max(performance.now() - sentAt, recentMs / 2);
      return reply;
    } catch (error) {
      if (codeOf(error) === LOCK_NOT_AVAILABLE) return undefined;
      throw error;
    }
  }

  async function decide(batch: Batch): Promise<Result[]> {
    const index = indexCounts(batch.operations);
    const { counts } = index;
    const ids = countIds(counts, digestAll(counts, sha256));
    const rows = `${quoteText(`{"${ids.join('","')}"}`)}, '{${lockOrder(index, ids)}}'`;

    const reply = await serverTime.run(batch, index, async ({ rules, steps, notBefore, deadline }, now) => {
      const program = `'{${rules}}', '{${steps}}', ${now ?? 'NULL'}, ${notBefore}, ${deadline}`;
      const call = (patient: boolean): Promise<string | undefined> =>
        attempt(
          batch,
          (patienceMs) => `SELECT ${names.decide}(${rows}, ${program}, ${patient}, '${patienceMs}') AS reply`,
        );
      const numbers = (await call(true)) ?? (await call(false));
      return numbers === undefined ? undefined : JSON.parse(`[${numbers}]`);
    });
    const results = decode(batch.operations, index, reply);
    if (reply?.[1] !== 1) return results;
    sweeper.notice(reply[reply.length - 1]);
    for (const [at, result] of results.entries()) if (result === 'busy') routes.suspect(batch.operations[at]);
    return results;
  }

  /** Waits for the one row while locking no other, since other tenants may share those. */
  async function knock(batch: Batch, row: HeldRow): Promise<void> {
    const lock = `SELECT FROM ${names.counts} WHERE id = ${quoteText(countId(row.series, sha256(row.secret)))} FOR UPDATE`;
    const answer = await attempt(batch, (patienceMs) => `SET LOCAL lock_timeout = ${patienceMs}; ${lock}`);
    if (answer === undefined) routes.hold(row);
    else routes.release(row);
  }

  async function run(batch: Batch): Promise<Result[]> {
    if (isHeld(batch.route)) await knock(batch, batch.route);
    // A row may have been found held while the batch was queued.
    else if (!batch.operations.some((operation) => routes.heldRowOf(operation))) return decide(batch);
    return batch.operations.map(() => 'busy');
  }

  const route = (operation: Operation): Route => routes.route(operation);
  return createBatchStore(
    { batchSize: 32, concurrency: 4, defer: (send) => setImmediate(send), route, waitsFor, run },
    { clock },
  );
}
