import { FORMAT, type FunctionSource, type Names, SERVER_TIME } from './names.js';

/** How many rows one step looks at, and about the most that it removes. */
export const SWEEP_ROWS = 500;

/**
 * The function that removes expired rows, a step at a time in key order. An index on `expires_at` would find them
 * sooner, but would make every charge rewrite the indexes. It returns how many rows went, a space, and where to go on.
 */
export function sweep({ counts, entries }: Names): FunctionSource {
  const body = `
DECLARE
  now_ms bigint := ${SERVER_TIME};
  seen record; looked int := 0; removed int := 0; entries_removed int;
BEGIN
  PERFORM set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '100', true);
  FOR seen IN SELECT c.id, c.expires_at FROM ${counts} c WHERE c.id > after ORDER BY c.id LIMIT ${SWEEP_ROWS} LOOP
    IF seen.expires_at <= now_ms THEN
      PERFORM FROM ${counts} c WHERE c.id = seen.id AND c.expires_at <= now_ms AND c.format = ${FORMAT}
        FOR UPDATE SKIP LOCKED;
      IF FOUND THEN
        DELETE FROM ${counts} c WHERE c.id = seen.id;
        DELETE FROM ${entries} e WHERE e.id = seen.id;
        GET DIAGNOSTICS entries_removed = ROW_COUNT;
        removed := removed + 1 + entries_removed;
      END IF;
    END IF;
    looked := looked + 1;
    IF looked = ${SWEEP_ROWS} OR removed >= ${SWEEP_ROWS * 4} THEN RETURN removed || ' ' || seen.id; END IF;
  END LOOP;
  RETURN removed || ' ';
END`;
  return { parameters: 'after text', body };
}
