import { type FunctionSource, SERVER_TIME } from './deciding.js';
import { type Names, oidsOf } from './names.js';
import { EXTENDED_FORMAT, FORMAT, LEASES_FORMAT } from './rows.js';

/** A step removes at most this many entries and leases, and ends once about this many rows of all tables have gone. */
export const MOST_REMOVED = 2000;
const PAGES_PER_SCAN = 16;

/** Rows of unknown formats stay, since a later release may store more for them than this release would remove. */
const IS_EXPIRED = `c.expires_at <= now_ms AND c.format IN (${FORMAT}, ${EXTENDED_FORMAT}, ${LEASES_FORMAT})`;

const removeFrom = (table: string, order: string): string => `
  expired := ARRAY(SELECT e.ctid FROM ${table} e WHERE e.id = ANY (ids) ORDER BY e.id, e.${order} LIMIT ${MOST_REMOVED} - removed);
  DELETE FROM ${table} e WHERE e.ctid = ANY (expired);
  removed := removed + cardinality(expired);`;

/**
 * The function that removes expired rows, a few pages at a time, going round from the table's end to its start. An
 * index on `expires_at` would find them sooner, but would make every charge rewrite the indexes.
 *
 * A NULL `page` starts anywhere, so that processes share the work with no cursor in common. It returns the rows seen,
 * the rows removed, the page to go on from, and 1 if it reached the table's end.
 */
export function sweep({ counts, entries, leases, tables }: Names): FunctionSource {
  const body = `
DECLARE
  now_ms bigint := ${SERVER_TIME};
  table_pages bigint; scan_pages bigint; low tid; high tid; expired tid[]; ids text[]; has_slots boolean;
  found_rows int; seen int := 0; removed int := 0; reached_end int := 0;
BEGIN
  PERFORM set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '100', true);
  -- A restore adds the keys last. Until then, a row could be removed before its entries or leases are restored.
  IF (SELECT count(*) FROM pg_index i WHERE i.indisprimary AND i.indrelid IN (${oidsOf(tables)})) < ${tables.length} THEN
    RETURN '0,0,0,1';
  END IF;
  table_pages := pg_relation_size(${oidsOf([counts])}) / current_setting('block_size')::int;
  IF table_pages = 0 THEN RETURN '0,0,0,1'; END IF;
  page := coalesce(page, floor(random() * table_pages)::bigint) % table_pages;
  pages := least(pages, table_pages);
  WHILE pages > 0 AND removed < ${MOST_REMOVED} LOOP
    scan_pages := least(${PAGES_PER_SCAN}, pages, table_pages - page);
    low := format('(%s,0)', page);
    high := format('(%s,0)', page + scan_pages);
    SELECT count(*), array_agg(c.ctid) FILTER (WHERE ${IS_EXPIRED}) INTO found_rows, expired
    FROM ${counts} c WHERE c.ctid >= low AND c.ctid < high;
    seen := seen + found_rows;
    IF expired IS NOT NULL THEN
      SELECT coalesce(array_agg(locked.id), '{}'), bool_or(locked.format = ${LEASES_FORMAT}) INTO ids, has_slots
      FROM (SELECT c.id, c.format FROM ${counts} c WHERE c.ctid = ANY (expired) AND ${IS_EXPIRED} FOR UPDATE SKIP LOCKED) locked;
      ${removeFrom(entries, 'time')}
      -- A role that has no use for slots may lack the grant on their table.
      IF has_slots THEN
        ${removeFrom(leases, 'ordinal')}
      END IF;
      -- Entries or leases may be left, and a later step can find them only through their counts' rows.
      EXIT WHEN removed = ${MOST_REMOVED};
      DELETE FROM ${counts} c WHERE c.id = ANY (ids);
      removed := removed + cardinality(ids);
    END IF;
    pages := pages - scan_pages;
    page := (page + scan_pages) % table_pages;
    IF page = 0 THEN reached_end := 1; END IF;
  END LOOP;
  RETURN concat_ws(',', seen, removed, page, reached_end);
END`;
  return { parameters: 'page bigint, pages bigint', body };
}
