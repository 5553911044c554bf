// What postgres.js 3 and 4 have in common. Their pools have little.
import { isRecord } from '@sluicegate/core/internal';

/** A postgres.js query that has yet to be awaited. */
export interface PendingQuery extends PromiseLike<unknown> {
  raw(): PromiseLike<unknown>;
  /** From 4.2 on. */
  transform?(on: false): PendingQuery;
}

/** What a postgres.js `sql` shares with its reserved connections and transactions. */
export interface Sender {
  unsafe(text: string, parameters?: never[], options?: { prepare?: boolean }): PendingQuery;
  typed(value: string | null, type: number): unknown;
}

/** What the store needs of the `sql` that `postgres()` returns, in postgres.js 3 or 4. */
export interface PostgresJsSql extends Sender {
  readonly options: { readonly max: number; readonly prepare: boolean };
  reserve(): Promise<Sender & { release(): void }>;
  begin(inside: (transaction: Sender) => Promise<void>): Promise<unknown>;
}

export const POOL_NAME = 'postgres.js client';

export function isPostgresJs(sql: unknown): sql is PostgresJsSql {
  // `Bun.sql` looks alike, but has no `typed`. Transactions and reserved connections have no `options`.
  return typeof sql === 'function' && 'typed' in sql && 'reserve' in sql && 'options' in sql && isRecord(sql.options);
}

/** Several statements may give an array of results, each of which is an array of rows. */
export function firstValue(result: unknown): string {
  const results = result as Uint8Array[][][];
  const rows = 'command' in results ? (result as Uint8Array[][]) : results[results.length - 1];
  return rows[0]?.[0]?.toString() ?? '';
}

/** Gets the reply past the application's type parsers and transforms. */
export const rawResult = (query: PendingQuery): PromiseLike<unknown> => (query.transform?.(false) ?? query).raw();

/** With one connection, postgres.js allows a plain `BEGIN`, and sends every later query into that transaction. */
export function checkSize(sql: PostgresJsSql): void {
  if (Number(sql.options.max) !== 1) return;
  const why = "the store's queries would join the application's transactions, and a rollback would undo charges";
  throw new TypeError(`postgresStore: with postgres.js's max: 1, ${why}; pass a client with a max of 2 or more`);
}

/** Before 4.2 even a raw row goes through `transform.row`, and by then the call has been charged. */
export function checkRowTransform(sql: PostgresJsSql): void {
  const { from } = (sql.options as unknown as { transform: { row: { from?(row: unknown): unknown } } }).transform.row;
  if (from === undefined || sql.unsafe('').transform !== undefined) return;
  let cause: unknown;
  try {
    if (firstValue([[from([Buffer.from('reply')])]]) === 'reply') return;
  } catch (error) {
    cause = error;
  }
  const cure = 'give the store a client without it, or use postgres.js 4.2 or later';
  throw new TypeError(`postgresStore: this client's transform.row would spoil the store's replies; ${cure}`, { cause });
}
