import { hash } from 'node:crypto';
import { scheduler } from 'node:timers/promises';
import {
  type Batch,
  type BatchStore,
  countNames,
  createBatchStore,
  type Mistimed,
  type Reply,
  type Route,
  type StoreOptions,
  type StoreRequest,
  type Timing,
} from '@sluicegate/core';
import { checkClock, checkOptions, show } from '@sluicegate/core/internal';
import { driverFor, isClosed, type PostgresClient } from './drivers/clients.js';
import { codeOf, type PostgresDriver } from './drivers/driver.js';
import { type Arguments, FunctionCaller } from './function-caller.js';
import { Installer } from './installer.js';
import {
  decode,
  groupsOf,
  isOneCount,
  oneArguments,
  orderArguments,
  type Rows,
  rowsOf,
  setArguments,
  timingArguments,
} from './protocol.js';
import { RecentRows } from './recent-rows.js';
import { NEEDS_ORDER } from './sql/deciding.js';
import { type Functions, functionsFor, type SqlFunction } from './sql/functions.js';
import { namesOf, quoteText, type TableOptions } from './sql/names.js';
import { Sweeper } from './sweeper.js';

/** Options of {@link postgresStore}. */
export interface PostgresStoreOptions extends StoreOptions, TableOptions {
  /** Whether the store may run DDL. If not, run the SQL from `postgresSchema` first. Default: `true`. */
  install?: boolean | undefined;
}

/**
 * Keeps counts in Postgres 14 or later, through a `pg.Pool`, a postgres.js `sql` or a PGlite. It installs its tables
 * on first use, and never closes or reconfigures the client.
 *
 * @example
 * const store = postgresStore(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
 */
export function postgresStore(client: PostgresClient, options: PostgresStoreOptions = {}): BatchStore {
  const driver = driverFor(client);
  checkOptions('postgresStore', options, ['schema', 'table', 'install', 'clock']);
  const { clock, install = true } = options;
  if (typeof install !== 'boolean')
    throw new TypeError(`postgresStore: install must be a boolean, got ${show(install)}`);
  checkClock('postgresStore', clock);
  const engine = new PostgresEngine(driver, options, install);
  return createBatchStore(
    {
      batchSize: 32,
      concurrency: 4,
      grows: 'batchSize',
      // Unlike `setImmediate`, this is left alone by test tools that fake timers.
      defer: (send) => void scheduler.yield().then(send),
      route: (request) => engine.route(request),
      onSilence: () => driver.causeOfSilence(),
      isClosed: (cause) => isClosed(client, cause),
      sha256,
      run: (batch) => engine.run(batch),
    },
    { clock },
  );
}

/** How long a batch waits for a lock before it goes on without the calls that need it. A slow server gets longer. */
const LOCK_TIMEOUT_MS = 100;
/** Runs that shared a count and did not all fit are likely to do so again, so for this long they skip the set. */
const SKIP_SET_MS = 1000;

const LOCK_NOT_AVAILABLE = '55P03';
const QUERY_CANCELED = '57014';
/** The result of a query that timed out on a lock, and so changed nothing. */
const LOCKED = 'locked';

/** A call waits here while a batch in flight has its row. On the server it would only wait for that row's lock. */
const MAIN_ROUTE: Route = { queue: '', group: '', exclusive: true };

const sha256 = (text: string): string => hash('sha256', text, 'base64url');

/** Sends each batch to the fastest function that can decide it, and keeps a locked row from delaying other calls. */
class PostgresEngine {
  readonly #table: string;
  readonly #functions: Functions;
  readonly #caller: FunctionCaller;
  readonly #installer: Installer;
  readonly #sweeper: Sweeper;
  /** Rows with a hold. Only deciding in order can read them, so trying another function wastes a round trip. */
  readonly #heldRows = new RecentRows(10_000);
  /** Rows that another transaction seems to keep locked. */
  readonly #lockedRows = new RecentRows(2000);
  /** About how long the last few transactions took. */
  #latencyMs = 0;
  #skipSetUntil = 0;

  constructor(driver: PostgresDriver, options: TableOptions, mayInstall: boolean) {
    const names = namesOf(options);
    this.#table = names.counts;
    this.#functions = functionsFor(names);
    this.#caller = new FunctionCaller(driver);
    this.#installer = new Installer(this.#caller, options, mayInstall);
    this.#sweeper = new Sweeper(this.#caller, this.#functions.sweep);
  }

  /** Calls for a locked row go to a second queue, grouped by the row's id. They only wait there, all in one batch. */
  route({ items }: StoreRequest): Route {
    if (this.#lockedRows.isEmpty()) return MAIN_ROUTE;
    const counts = items.map(({ terms, partition, key }) => ({ terms, partition, key, sameDigestAs: -1 }));
    const id = this.#lockedRows.find(countNames(counts, sha256));
    return id === undefined ? MAIN_ROUTE : { queue: 'locked', group: id, batchSize: Infinity };
  }

  async run(batch: Batch): Promise<Reply | Mistimed | 'busy'> {
    await this.#sweeper.firstStep;
    if (batch.route.queue === 'locked') return this.#waitForRow(batch, batch.route.group);
    const rows = rowsOf(countNames(batch.counts, sha256));
    // A row may have been found locked while the batch was queued.
    if (this.#lockedRows.find(rows.ids) !== undefined) return 'busy';

    let text = await this.#decideQuickly(batch, rows);
    if (text === NEEDS_ORDER) text = await this.#decideInOrder(batch, rows, true);
    if (text === LOCKED) text = await this.#decideInOrder(batch, rows, false);
    if (text === LOCKED) return 'busy';

    const reply = decode(text, rows);
    if (reply.states === undefined) return reply;
    this.#rememberRows(batch, rows, reply);
    await this.#sweeper.afterBatch(batch, reply.rowsCreated);
    return reply;
  }

  async #decideQuickly(batch: Batch, rows: Rows): Promise<string> {
    if (this.#heldRows.find(rows.ids) !== undefined) return NEEDS_ORDER;
    if (isOneCount(batch)) {
      const decideOne = this.#functions[batch.counts[0].terms.rule.algorithm];
      return await this.#call(batch, decideOne, (timing) => oneArguments(batch, rows, timing));
    }
    const groups = groupsOf(batch);
    if (groups === undefined || (groups.hasShared && performance.now() < this.#skipSetUntil)) return NEEDS_ORDER;
    try {
      const text = await this.#call(batch, this.#functions.asSet, (timing) =>
        setArguments(batch, rows, groups, timing),
      );
      if (text === NEEDS_ORDER && groups.hasShared) this.#skipSetUntil = performance.now() + SKIP_SET_MS;
      return text;
    } catch (error) {
      // The set's lock timeout is so short that it can fire just as a lock is granted, which Postgres may report as a
      // cancel. Nothing has changed, and a statement timeout would show again on the next try.
      if (codeOf(error) === QUERY_CANCELED) return NEEDS_ORDER;
      throw error;
    }
  }

  #decideInOrder(batch: Batch, rows: Rows, waitsForLocks: boolean): Promise<string> {
    return this.#call(batch, this.#functions.inOrder, (timing) => orderArguments(batch, rows, waitsForLocks, timing));
  }

  #call(batch: Batch, decide: SqlFunction, argumentsFor: (timing: Timing) => Arguments): Promise<string> {
    return this.#attempt(batch, (lockTimeoutMs) => {
      const timing = batch.timing();
      return this.#caller.call(decide, argumentsFor(timing).concat(timingArguments(timing, lockTimeoutMs)), batch);
    });
  }

  async #attempt(batch: Batch, query: (lockTimeoutMs: number) => Promise<string>): Promise<string> {
    // A batch gets another attempt only after one that applied nothing.
    batch.isUnsent = true;
    let sentAt = 0;
    try {
      const text = await this.#installer.run(batch, () => {
        sentAt = performance.now();
        // Another process's transaction takes about as long as ours, and waiting that long is no sign of a stuck row.
        return query(Math.ceil(Math.min(Math.max(LOCK_TIMEOUT_MS, 3 * this.#latencyMs), batch.timeLeft() / 3 + 1)));
      });
      this.#latencyMs = Math.max(performance.now() - sentAt, this.#latencyMs / 2);
      return text;
    } catch (error) {
      if (codeOf(error) === LOCK_NOT_AVAILABLE) return LOCKED;
      throw error;
    }
  }

  #rememberRows({ runs }: Batch, { ids }: Rows, { states, holds }: Reply): void {
    if (holds !== undefined || !this.#heldRows.isEmpty()) {
      for (const [place, id] of ids.entries()) this.#heldRows.set(id, holds?.[place] !== undefined);
    }
    if (!states.includes('busy')) return;
    // All rows of a skipped run are treated as locked: the transaction that has one may be waiting to lock the rest.
    for (const { places } of runs) {
      if (!places.some((place) => states[place] === 'busy')) continue;
      for (const place of places) this.#lockedRows.set(ids[place], true);
    }
  }

  /** Waits for the row's lock, and has the calls routed again. It locks no other row, which other tenants may need. */
  async #waitForRow(batch: Batch, id: string): Promise<'busy'> {
    const lock = `SELECT FROM ${this.#table} WHERE id = ${quoteText(id)} FOR UPDATE`;
    const text = await this.#attempt(batch, (ms) =>
      this.#caller.send(`SET LOCAL lock_timeout = ${ms}; ${lock}`, batch),
    );
    this.#lockedRows.set(id, text === LOCKED);
    return 'busy';
  }
}
