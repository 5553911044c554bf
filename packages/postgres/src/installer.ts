import type { Batch } from '@sluicegate/core';
import type { PostgresDriver } from './drivers/driver.js';
import type { FunctionCaller } from './function-caller.js';
import type { Names } from './sql/names.js';
import { installSql } from './sql/schema.js';

/** No such function, table or schema. */
const MISSING: unknown[] = ['42883', '42P01', '3F000'];

/** Installs the schema when a query turns out to need it. */
export class Installer {
  readonly #driver: PostgresDriver;
  readonly #caller: FunctionCaller;
  readonly #names: Names;
  #installing: Promise<unknown> | undefined;

  constructor(driver: PostgresDriver, caller: FunctionCaller, names: Names) {
    this.#driver = driver;
    this.#caller = caller;
    this.#names = names;
  }

  /** Whether installing might cure the error. */
  mends(error: unknown): boolean {
    return MISSING.includes(this.#driver.codeOf(error));
  }

  /** Installs, and then tries the batch's query again. */
  async installFor(batch: Batch, query: () => Promise<string>): Promise<string> {
    batch.renew();
    this.#installing ??= this.#caller.run(installSql(this.#names), batch).finally(() => {
      this.#installing = undefined;
    });
    const failure = await this.#installing.then(
      () => undefined,
      (error: Error) => error,
    );
    batch.renew();
    try {
      // Even after a failure, since another process may have installed it meanwhile.
      return await query();
    } catch (error) {
      if (failure === undefined || !this.mends(error)) throw error;
      const advice = "run the SQL from this release's postgresSchema() as a role that may create tables and functions";
      throw new Error(`could not install ${this.#names.counts} (${failure.message}); ${advice}`, { cause: failure });
    }
  }
}
