import type { Batch } from '@sluicegate/core';
import { codeOf, ignore, sleep } from './drivers/driver.js';
import type { FunctionCaller } from './function-caller.js';
import { type Names, namesOf, type TableOptions } from './sql/names.js';
import { installSql, isInstalledSql } from './sql/schema.js';

/** No such function, table or schema. */
const MISSING: unknown[] = ['42883', '42P01', '3F000'];
/** `ON CONFLICT` names a key that the table lacks. */
const NO_KEY = '42P10';
const NOT_PERMITTED = '42501';

/** A restore drops the tables and creates them again. If the store created them in between, rows would be lost. */
const RESTORE_MS = 60_000;
/** Calls may be too rare to see one restore end before the next begins, so the store also polls, this often. */
const POLL_MS = 1000;
/** After this long without a check, as in a suspended process, the schema may have been back meanwhile. */
const STALE_MS = 2 * RESTORE_MS;

const isMissing = (error: unknown): error is Error => MISSING.includes(codeOf(error));

/** Installs the schema on first use. If it goes missing later, waits out a possible restore before installing again. */
export class Installer {
  readonly #caller: FunctionCaller;
  readonly #names: Names;
  readonly #mayInstall: boolean;
  /** How to install by hand. */
  readonly #advice: string;
  #hasSeenTables = false;
  #installing: Promise<unknown> | undefined;
  #missingSince: number | undefined;
  #lastMissedAt = 0;
  #isPolling = false;

  constructor(caller: FunctionCaller, { schema, table }: TableOptions, mayInstall: boolean) {
    this.#caller = caller;
    this.#names = namesOf({ schema, table });
    this.#mayInstall = mayInstall;
    const given = Object.entries({ schema, table }).flatMap(([name, value]) =>
      value ? `${name}: ${JSON.stringify(value)}` : [],
    );
    const call = `postgresSchema(${given.length === 0 ? '' : `{ ${given.join(', ')} }`})`;
    this.#advice = `run the SQL from this release's ${call} as a role that may create tables and functions`;
  }

  /** Runs a batch's query. If that needs the schema installed, it installs and runs the query again. */
  async run(batch: Batch, query: () => Promise<string>): Promise<string> {
    if (this.#missingSince !== undefined) {
      // A query that works does not show that the whole schema is back, since it needs only a part.
      await this.#checkSchema(batch);
      batch.renew();
    }
    // Read before the query, since another batch may finish the first install meanwhile.
    const isFirstUse = !this.#hasSeenTables;
    try {
      const reply = await query().catch((error) => {
        if (!isMissing(error) || !this.#mayInstall || !(isFirstUse || this.#noteMissing() >= RESTORE_MS)) throw error;
        return this.#installAndRetry(batch, query);
      });
      this.#hasSeenTables = true;
      return reply;
    } catch (error) {
      if (codeOf(error) === NO_KEY) this.#hasSeenTables = true;
      if (isMissing(error)) {
        this.#noteMissing();
        if (this.#mayInstall && !this.#isPolling) void this.#poll();
      }
      throw this.#explain(error as Error);
    }
  }

  async #installAndRetry(batch: Batch, query: () => Promise<string>): Promise<string> {
    batch.renew();
    const failure: Error | undefined = await this.#install(batch).catch((error) => error);
    batch.renew();
    // Even after a failure, since another process may have installed the schema meanwhile.
    return query().catch((error) => {
      if (failure === undefined || !isMissing(error)) throw error;
      const advice = codeOf(failure) === NOT_PERMITTED ? `; ${this.#advice}` : '';
      throw new Error(`could not install ${this.#names.counts} (${failure.message})${advice}`, { cause: failure });
    });
  }

  async #install(batch?: Batch): Promise<void> {
    // postgres.js prints notices, and IF NOT EXISTS raises them.
    const sql = `SET LOCAL client_min_messages = warning; ${installSql(this.#names)}`;
    this.#installing ??= this.#caller.send(sql, batch).finally(() => {
      this.#installing = undefined;
    });
    await this.#installing;
    this.#missingSince = undefined;
  }

  /** Returns for how long a part of the schema has been missing, or 0 if it is all back. */
  async #checkSchema(batch?: Batch): Promise<number> {
    if ((await this.#caller.send(isInstalledSql(this.#names), batch)) === 'true') this.#missingSince = undefined;
    return this.#missingSince === undefined ? 0 : this.#noteMissing();
  }

  /** Returns for how long a part of the schema has been missing. */
  #noteMissing(): number {
    const now = performance.now();
    if (this.#missingSince === undefined || now - this.#lastMissedAt > STALE_MS) this.#missingSince = now;
    this.#lastMissedAt = now;
    return now - this.#missingSince;
  }

  /** Polls until the schema is back, or it is time to install. */
  async #poll(): Promise<void> {
    this.#isPolling = true;
    while (this.#missingSince !== undefined && performance.now() - this.#lastMissedAt <= STALE_MS) {
      await sleep(POLL_MS);
      // Errors are ignored here, since the next call meets the same error and reports it.
      if ((await this.#checkSchema().catch(() => 0)) < RESTORE_MS) continue;
      await this.#install().catch(ignore);
      break;
    }
    this.#isPolling = false;
  }

  /** Adds the cure to an error that has one. */
  #explain(cause: Error): Error {
    const tables = this.#names.tables.join(', ');
    if (codeOf(cause) === NO_KEY) {
      const cure = 'if no restore is running, add the keys (id), (id, time) and (id, ordinal), in that order';
      return new Error(`one of ${tables} has no primary key, as during a restore; ${cure}`, { cause });
    }
    if (codeOf(cause) === NOT_PERMITTED) {
      const cure = `the store's role needs USAGE on the schema, and GRANT SELECT, INSERT, UPDATE, DELETE ON ${tables} TO <role>`;
      return new Error(`${cause.message}; ${cure}`, { cause });
    }
    if (!isMissing(cause)) return cause;
    const missing = `${this.#names.counts} or something that goes with it is missing (${cause.message})`;
    const next = this.#mayInstall
      ? 'as during a restore; the store installs again after a minute, or you can'
      : 'and install is false;';
    return new Error(`${missing}, ${next} ${this.#advice}`, { cause });
  }
}
