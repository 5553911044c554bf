import { show } from '@sluicegate/core/internal';

/** Where the store lives. */
export interface TableOptions {
  /** Created if missing. Default: the connection's `search_path`, which usually means `public`. */
  schema?: string | undefined;
  /** Also starts the names of two more tables and the functions. At most 48 bytes. Default: `'sluicegate'`. */
  table?: string | undefined;
}

/** The names of a store's objects in SQL: quoted, and qualified if there is a schema. */
export interface Names {
  readonly schema: string | undefined;
  readonly counts: string;
  readonly entries: string;
  readonly leases: string;
  /** All three of those. */
  readonly tables: readonly string[];
  /** The table's name with a suffix of up to 15 bytes. */
  suffixed(suffix: string): string;
}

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
  const quotedSchema = schema && quoteName(schema);
  const suffixed = (suffix: string): string => (quotedSchema ? `${quotedSchema}.` : '') + quoteName(table + suffix);
  const tables = ['', '_entries', '_leases'].map(suffixed);
  const [counts, entries, leases] = tables;
  return { schema: quotedSchema, counts, entries, leases, tables, suffixed };
}

/** A dollar-quoted string constant, with a tag that the text does not contain. */
export function quoteText(text: string): string {
  let tag = '$q';
  while (text.includes(tag)) tag += 'q';
  return `${tag}$${text}${tag}$`;
}

/** A list of the tables' OIDs, with NULL for a table that does not exist. */
export const oidsOf = (tables: readonly string[]): string =>
  tables.map((table) => `to_regclass(${quoteText(table)})`).join(', ');
