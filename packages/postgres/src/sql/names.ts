import { show } from '@sluicegate/core/internal';

/** Where the store lives. */
export interface TableOptions {
  /** Created if missing. Default: the connection's `search_path`, which usually means `public`. */
  schema?: string | undefined;
  /** Also starts the names of two more tables and the functions. At most 48 bytes. Default: `'sluicegate'`. */
  table?: string | undefined;
}

/** Quoted, and qualified if there is a schema. */
export interface Names {
  readonly schema: string | undefined;
  readonly counts: string;
  readonly entries: string;
  readonly leases: string;
  /** The table's name with a suffix of up to 15 bytes. */
  suffixed(suffix: string): string;
}

/** The version of the rows. */
export const FORMAT = 1;
/** That of a row whose fields are followed by a hold, and in a log by a tail. */
export const EXTENDED_FORMAT = 2;
/** That of slots, with or without a hold. */
export const LEASES_FORMAT = 3;

/** Postgres silently cuts longer names, which could make two stores one. */
function checkIdentifier(option: string, name: unknown, maxBytes: number): void {
  const refusal = `postgresStore: ${option} must be text of 1 to ${maxBytes} bytes, got ${show(name)}`;
  if (typeof name !== 'string') throw new TypeError(refusal);
  if (!/^[^\0\p{Surrogate}]+$/u.test(name) || Buffer.byteLength(name) > maxBytes) throw new RangeError(refusal);
}

const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function namesOf({ schema, table = 'sluicegate' }: TableOptions): Names {
  if (schema !== undefined) checkIdentifier('schema', schema, 63);
  checkIdentifier('table', table, 48);
  const name = (suffix: string): string =>
    (schema === undefined ? '' : `${quoteName(schema)}.`) + quoteName(table + suffix);
  return {
    schema: schema === undefined ? undefined : quoteName(schema),
    counts: name(''),
    entries: name('_entries'),
    leases: name('_leases'),
    suffixed: name,
  };
}

/** A string constant, under a tag that the text does not hold. */
export function quoteText(text: string): string {
  let tag = '$q';
  while (text.includes(tag)) tag += 'q';
  return `${tag}$${text}${tag}$`;
}

/** The server's time in whole milliseconds, as it is now rather than at the start of the transaction. */
export const SERVER_TIME = "floor(date_part('epoch', clock_timestamp()) * 1000)::bigint";

/** A PL/pgSQL function that returns text, before it has a name. */
export interface FunctionSource {
  readonly parameters: string;
  readonly body: string;
}
