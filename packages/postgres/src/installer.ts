import type { Batch } from '@sluicegate/core';
import { codeOf, ignore } from './drivers/driver.js';
import type { FunctionCaller } from './function-caller.js';
import type { Names } from './sql/names.js';
import { installSql, isInstalledSql, schemaCall } from './sql/schema.js';

/** No such function, table or schema. */
const MISSING: unknown[] = ['42883', '42P01', '3F000'];
/** `ON CONFLICT` names a key that the table lacks. */
const NO_KEY = '42P10';
const NOT_PERMITTED = '42501';

/** A restore drops the tables and makes them again. Any that the store made in between would keep its rows out. */
const RESTORE_MS = 60_000;
/** Calls may be too rare to see one restore end before the next begins, so the store looks this often by itself. */
const WATCH_MS = 1000;
/** After this long without a look, as in a process that was suspended, what is missing may have been back meanwhile. */
const FORGET_MS = 2 * RESTORE_MS;

/** Installs the schema when a query turns out to need it, unless a restore may be under way. */
export class Installer {
  /** Whether a query has ever found the tables. */
  hasSeenTables = false;
  readonly #caller: FunctionCaller;
  readonly #names: Names;
  readonly #mayInstall: boolean;
  #installing: Promise<Error | undefined> | undefined;
  #missingSince: number | undefined;
  #lastMissedAt = 0;
  #isWatching = false;

  constructor(caller: FunctionCaller, names: Names, mayInstall: boolean) {
    this.#caller = caller;
    this.#names = names;
    this.#mayInstall = mayInstall;
  }

  /** Whether something was found missing, and has not been seen since. */
  get isWaiting(): boolean {
    return this.#missingSince !== undefined;
  }

  /** Ends the wait if all is back. A query that works does not show that, since it needs only a part. */
  async lookAgain(batch: Batch): Promise<void> {
    if ((await this.#caller.send(isInstalledSql(this.#names), batch)) === 'true') this.#missingSince = undefined;
    batch.renew();
  }

  /**
   * Installs and tries a failed query again, or else throws the clearest error there is. `hadSeenTables` is as of when
   * the query was sent, since another batch may have finished the first install meanwhile.
   */
  recover(error: unknown, hadSeenTables: boolean, batch: Batch, query: () => Promise<string>): Promise<string> {
    const { counts, entries, leases } = this.#names;
    const tables = `${counts}, ${entries}, ${leases}`;
    if (codeOf(error) === NO_KEY) {
      this.hasSeenTables = true;
      const cure = 'if no restore is running, add the keys (id), (id, time) and (id, ordinal), in that order';
      throw new Error(`one of ${tables} has no primary key, as during a restore; ${cure}`, { cause: error });
    }
    if (codeOf(error) === NOT_PERMITTED) {
      const cure = `the store's role needs USAGE on the schema, and GRANT SELECT, INSERT, UPDATE, DELETE ON ${tables} TO <role>`;
      throw new Error(`${(error as Error).message}; ${cure}`, { cause: error });
    }
    if (!this.#isMissing(error)) throw error;
    if (this.#mayInstall && !hadSeenTables) return this.#installFor(batch, query);

    const missingMs = this.#noteMissing();
    if (this.#mayInstall && missingMs >= RESTORE_MS) return this.#installFor(batch, query);
    if (this.#mayInstall && !this.#isWatching) void this.#watch();
    const next = this.#mayInstall
      ? `, as during a restore; the store installs again after a minute, or you can ${this.#advice()}`
      : `, and install is false; ${this.#advice()}`;
    throw new Error(`${counts} or something that goes with it is missing (${error.message})${next}`, { cause: error });
  }

  /** Returns for how long something has been missing. */
  #noteMissing(): number {
    const now = performance.now();
    if (this.#missingSince === undefined || now - this.#lastMissedAt > FORGET_MS) this.#missingSince = now;
    this.#lastMissedAt = now;
    return now - this.#missingSince;
  }

  /** Follows the wait to its end. Its timer never keeps a process alive. */
  async #watch(): Promise<void> {
    this.#isWatching = true;
    while (this.isWaiting && performance.now() - this.#lastMissedAt <= FORGET_MS) {
      await new Promise((resolve) => setTimeout(resolve, WATCH_MS).unref());
      // The pool may have ended, or the server be away. Calls report that, as they do an install that fails.
      const isInstalled = await this.#caller.sendInBackground(isInstalledSql(this.#names)).catch(ignore);
      if (isInstalled === 'true') this.#missingSince = undefined;
      else if (isInstalled === 'false' && this.isWaiting && this.#noteMissing() >= RESTORE_MS) {
        await this.#install((sql) => this.#caller.sendInBackground(sql));
        break;
      }
    }
    this.#isWatching = false;
  }

  /** Resolves with the failure, if there is one. */
  #install(send: (sql: string) => Promise<string>): Promise<Error | undefined> {
    // postgres.js prints notices, and IF NOT EXISTS raises them.
    this.#installing ??= send(`SET LOCAL client_min_messages = warning; ${installSql(this.#names)}`)
      .then(
        () => {
          this.#missingSince = undefined;
          return undefined;
        },
        (error: Error) => error,
      )
      .finally(() => {
        this.#installing = undefined;
      });
    return this.#installing;
  }

  #isMissing(error: unknown): error is Error {
    return MISSING.includes(codeOf(error));
  }

  #advice(): string {
    return `run the SQL from this release's ${schemaCall(this.#names)} as a role that may create tables and functions`;
  }

  async #installFor(batch: Batch, query: () => Promise<string>): Promise<string> {
    batch.renew();
    const failure = await this.#install((sql) => this.#caller.send(sql, batch));
    batch.renew();
    try {
      // Even after a failure, since another process may have installed it meanwhile.
      return await query();
    } catch (error) {
      if (failure === undefined || !this.#isMissing(error)) return this.recover(error, true, batch, query);
      const advice = codeOf(failure) === NOT_PERMITTED ? `; ${this.#advice()}` : '';
      throw new Error(`could not install ${this.#names.counts} (${failure.message})${advice}`, { cause: failure });
    }
  }
}
