import { type FunctionSource, type Names, quoteText, SERVER_TIME } from './names.js';

/** A step removes at most this many entries, and ends once about this many rows of both tables have gone. */
export const MOST_REMOVED = 2000;
/** How many pages one statement reads. */
const STRIDE = 16;

/** A later release may keep more for a row than this one knows to remove. */
const IS_DEAD = 'c.expires_at <= now_ms AND c.format IN (1, 2)';

/**
 * The function that removes expired rows, a few pages at a time, going round from the table's end to its start. An
 * index on `expires_at` would find them sooner, but would make every charge rewrite the indexes.
 *
 * A NULL `page` starts anywhere, so that processes share the work with no cursor in common. It returns the rows seen,
 * the rows removed, the page to go on from, and 1 if it reached the table's end.
 */
export function sweep({ counts, entries }: Names): FunctionSource {
  const [countsId, entriesId] = [counts, entries].map((table) => `to_regclass(${quoteText(table)})`);
  const body = `
DECLARE
  now_ms bigint := ${SERVER_TIME};
  table_pages bigint; stride bigint; low tid; high tid; dead tid[]; ids text[];
  found_rows int; seen int := 0; removed int := 0; reached_end int := 0;
BEGIN
  PERFORM set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '100', true);
  -- A restore adds the keys last. Until then, a log's row could go before its entries have come.
  IF (SELECT count(*) FROM pg_index i WHERE i.indisprimary AND i.indrelid IN (${countsId}, ${entriesId})) < 2 THEN
    RETURN '0,0,0,1';
  END IF;
  table_pages := pg_relation_size(${countsId}) / current_setting('block_size')::int;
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
      ids := ARRAY(SELECT c.id FROM ${counts} c WHERE c.ctid = ANY (dead) AND ${IS_DEAD} FOR UPDATE SKIP LOCKED);
      dead := ARRAY(SELECT e.ctid FROM ${entries} e WHERE e.id = ANY (ids) ORDER BY e.id, e.time LIMIT ${MOST_REMOVED} - removed);
      DELETE FROM ${entries} e WHERE e.ctid = ANY (dead);
      removed := removed + cardinality(dead);
      -- Entries may be left, and only their rows lead to them.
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
