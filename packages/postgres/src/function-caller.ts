import type { Batch } from '@sluicegate/core';
import { codeOf, type PostgresDriver, type Query, TakesOnlyText } from './drivers/driver.js';
import type { SqlFunction } from './sql/functions.js';
import { quoteText } from './sql/names.js';

/** A function's arguments, as Postgres writes them. */
export type Arguments = readonly (string | null)[];

/**
 * A pooler has lost our prepared statement, or kept another client's; or the default isolation is above read
 * committed, and the transaction met a concurrent one. None has changed anything.
 */
const NEEDS_PLAIN_TEXT: unknown[] = ['26000', '42P05', '40001'];

/** Short, since an unanswered query takes up one of the pool's connections. */
const BACKGROUND_TIMEOUT_MS = 5000;

/** Only plain text can both choose the isolation level and pass through any pooler. */
const plainText = (statements: string): string => `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${statements}`;

/** A fatal error may follow a commit, and so may a pooler's report of a lost connection, whose class is 08. */
function changedNothing(error: unknown): boolean {
  if (error instanceof TakesOnlyText) return true;
  return codeOf(error)?.startsWith('08') === false && (error as { severity: unknown }).severity === 'ERROR';
}

/** Calls the store's functions by prepared statements, and switches to plain text for good once that fails. */
export class FunctionCaller {
  readonly #driver: PostgresDriver;
  #prepares: boolean;
  /** Preparing costs postgres.js a round trip, and can fail behind a pooler, so a store's first call is plain text. */
  #isFirstCall = true;

  constructor(driver: PostgresDriver) {
    this.#driver = driver;
    this.#prepares = driver.prepares;
  }

  async call({ name, statement }: SqlFunction, values: Arguments, batch: Batch): Promise<string> {
    if (this.#prepares && !this.#isFirstCall) {
      try {
        return await this.#decide({ name: statement.name, text: statement.text, values, batch }, batch);
      } catch (error) {
        if (!(error instanceof TakesOnlyText || NEEDS_PLAIN_TEXT.includes(codeOf(error)))) throw error;
        this.#prepares = false;
      }
    }
    const literals = values.map((value) => (value === null ? 'NULL' : quoteText(value)));
    const reply = await this.#decide({ text: plainText(`SELECT ${name}(${literals})`), batch }, batch);
    this.#isFirstCall = false;
    return reply;
  }

  #decide(query: Query, batch: Batch): Promise<string> {
    return this.#driver.query(query, batch).catch((error) => {
      if (changedNothing(error)) batch.isUnsent = true;
      throw error;
    });
  }

  /** Sends statements that apply no batch. Without a batch that waits for them, they get a timeout of their own. */
  send(statements: string, batch?: Batch): Promise<string> {
    const query = { text: plainText(statements) };
    if (batch !== undefined) return this.#driver.query(query, batch);
    const work = { abandoned: false, onAbandon: undefined as (() => void) | undefined };
    const timeout = setTimeout(() => {
      work.abandoned = true;
      work.onAbandon?.();
    }, BACKGROUND_TIMEOUT_MS).unref();
    return this.#driver.query(query, work).finally(() => clearTimeout(timeout));
  }
}
