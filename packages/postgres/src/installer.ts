import { codeOf, type PostgresPool, transact } from './pool.js';
import type { Names } from './sql/names.js';
import { installSql } from './sql/schema.js';

/** No such function, table or schema. */
const MISSING: unknown[] = ['42883', '42P01', '3F000'];

/** Runs statements, and installs the schema if they turn out to need it. */
export class Installer {
  readonly #pool: PostgresPool;
  readonly #names: Names;
  #installing: Promise<unknown> | undefined;

  constructor(pool: PostgresPool, names: Names) {
    this.#pool = pool;
    this.#names = names;
  }

  /** `onProgress` hears of each answer from the server that is not the last. */
  async transact(statements: string, signal: AbortSignal, onProgress: () => void): Promise<string> {
    try {
      return await transact(this.#pool, statements, signal);
    } catch (error) {
      if (!MISSING.includes(codeOf(error))) throw error;
    }
    onProgress();
    this.#installing ??= transact(this.#pool, installSql(this.#names), signal).finally(() => {
      this.#installing = undefined;
    });
    const failure = await this.#installing.then(
      () => undefined,
      (error: Error) => error,
    );
    onProgress();
    try {
      // Even after a failure, since another process may have installed it meanwhile.
      return await transact(this.#pool, statements, signal);
    } catch (error) {
      if (failure === undefined || !MISSING.includes(codeOf(error))) throw error;
      const advice = 'run the SQL from postgresSchema() as a role that may create tables and functions';
      throw new Error(`could not install ${this.#names.counts} (${failure.message}); ${advice}`, { cause: failure });
    }
  }
}
