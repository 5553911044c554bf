import {
  EXTENDED_FORMAT,
  FORMAT,
  type FunctionSource,
  LEASES_FORMAT,
  type Names,
  quoteText,
  SERVER_TIME,
} from './names.js';

/** A step removes at most this many entries and leases, and ends once about this many rows of all tables have gone. */
export const MOST_REMOVED = 2000;
/** How many pages one statement reads. */
const STRIDE = 16;

/** A later release may keep more for a row than this one knows to remove. */
const IS_DEAD = `c.expires_at <= now_ms AND c.format IN (${FORMAT}, ${EXTENDED_FORMAT}, ${LEASES_FORMAT})`;

const removeFrom = (table: string, order: string): string => `
  dead := ARRAY(SELECT e.ctid FROM ${table} e WHERE e.id = ANY (ids) ORDER BY e.id, e.${order} LIMIT ${MOST_REMOVED} - removed);
  DELETE FROM ${table} e WHERE e.ctid = ANY (dead);
  removed := removed + cardinality(dead);`;

/**
 * The function that removes expired rows, a few pages at a time, going round from the table's end to its start. An
 * index on `expires_at` would find them sooner, but would make every charge rewrite the indexes.
 *
 * A NULL `page` starts anywhere, so that processes share the work with no cursor in common. It returns the rows seen,
 * the rows removed, the page to go on from, and 1 if it reached the table's end.
 */
export function sweep({ counts, entries, leases }: Names): FunctionSource {
  const tableIds = [counts, entries, leases].map((table) => `to_regclass(${quoteText(table)})`);
  const body = `
DECLARE
  now_ms bigint := ${SERVER_TIME};
  table_pages bigint; stride bigint; low tid; high tid; dead tid[]; ids text[]; has_slots boolean;
  found_rows int; seen int := 0; removed int := 0; reached_end int := 0;
BEGIN
  PERFORM set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '100', true);
  -- A restore adds the keys last. Until then, a row could go before its entries or leases have come.
  IF (SELECT count(*) FROM pg_index i WHERE i.indisprimary AND i.indrelid IN (${tableIds.join(', ')})) < ${tableIds.length} THEN
    RETURN '0,0,0,1';
  END IF;
  table_pages := pg_relation_size(${tableIds[0]}) / current_setting('block_size')::int;
  IF table_pages = 0 THEN RETURN '0,0,0,1'; END IF;
  page := coalesce(page, floor(random() * table_pages)::bigint) % table_pages;
  pages := least(pages, table_pages);
  WHILE pages > 0 AND removed < ${MOST_REMOVED} LOOP
    stride := least(${STRIDE}, pages, table_pages - page);
    low := format('(%s,0)', page);
    high := format('(%s,0)', page + stride);
    SELECT count(*), array_agg(c.ctid) FILTER (WHERE ${IS_DEAD}) INTO found_rows, dead
    FROM ${counts} c WHERE c.ctid >= low AND c.ctid < high;
    seen := seen + found_rows;
    IF dead IS NOT NULL THEN
      SELECT coalesce(array_agg(locked.id), '{}'), bool_or(locked.format = ${LEASES_FORMAT}) INTO ids, has_slots
      FROM (SELECT c.id, c.format FROM ${counts} c WHERE c.ctid = ANY (dead) AND ${IS_DEAD} FOR UPDATE SKIP LOCKED) locked;
      ${removeFrom(entries, 'time')}
      -- A role that has no use for slots may lack the grant on their table.
      IF has_slots THEN
        ${removeFrom(leases, 'ordinal')}
      END IF;
      -- Some may be left, and only their rows lead to them.
      EXIT WHEN removed = ${MOST_REMOVED};
      DELETE FROM ${counts} c WHERE c.id = ANY (ids);
      removed := removed + cardinality(ids);
    END IF;
    pages := pages - stride;
    page := (page + stride) % table_pages;
    IF page = 0 THEN reached_end := 1; END IF;
  END LOOP;
  RETURN concat_ws(',', seen, removed, page, reached_end);
END`;
  return { parameters: 'page bigint, pages bigint', body };
}
