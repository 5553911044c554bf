import { checkOptions } from '@sluicegate/core/internal';
import { functionsFor } from './functions.js';
import { type Names, namesOf, oidsOf, quoteText, type TableOptions } from './names.js';

/** Any number will do, as long as every installer uses it. */
const INSTALL_LOCK = 7_305_812_264_931;

/** The first version with assignment to an array's slice in PL/pgSQL, and with scans of a range of pages. */
const OLDEST_VERSION = 14;

const CHECK_VERSION = `DO $$ BEGIN
  IF current_setting('server_version_num')::int < ${OLDEST_VERSION * 10_000} THEN
    RAISE feature_not_supported USING MESSAGE =
      'Sluicegate needs Postgres ${OLDEST_VERSION} or later, and this server is ' || current_setting('server_version');
  END IF;
END $$;`;

/** The driver leaves a replica when it refuses a write. On a replica without the schema, no write gets that far. */
const CHECK_WRITABLE = `DO $$ BEGIN
  IF current_setting('transaction_read_only')::boolean THEN
    RAISE read_only_sql_transaction USING MESSAGE = 'the server is read-only';
  END IF;
END $$;`;

/** Gives `'true'` if every table and function exists. */
export function isInstalledSql(names: Names): string {
  const functions = Object.values(functionsFor(names)).map(({ name }) => `to_regproc(${quoteText(name)})`);
  return `${CHECK_WRITABLE} SELECT (num_nulls(${oidsOf(names.tables)}, ${functions.join(', ')}) = 0)::text`;
}

export function installSql(names: Names): string {
  const { schema, counts, entries, leases, tables } = names;
  const functions = Object.values(functionsFor(names)).map(({ definition }) => definition());
  // IF NOT EXISTS would need the right to create schemas even when this one exists.
  const createSchema = (name: string): string =>
    `DO ${quoteText(`BEGIN IF to_regnamespace(${quoteText(name)}) IS NULL THEN CREATE SCHEMA ${name}; END IF; END`)};`;
  // IF NOT EXISTS would lock the table, and need its owner, even when the index exists.
  const indexLeases = `BEGIN
  IF NOT EXISTS (SELECT FROM pg_index WHERE indrelid = ${oidsOf([leases])} AND NOT indisprimary) THEN
    CREATE INDEX ON ${leases} (lease);
  END IF;
END`;
  // Only an owner may revoke, and another role can install a release's functions.
  const revokeFromApiRoles = `DECLARE
  owned regclass; api_role name;
BEGIN
  FOR owned, api_role IN
    SELECT c.oid, r.rolname FROM pg_class c, pg_roles r
    WHERE c.oid IN (${oidsOf(tables)})
      AND pg_has_role(c.relowner, 'USAGE') AND r.rolname IN ('anon', 'authenticated') AND r.oid <> c.relowner
  LOOP
    EXECUTE format('REVOKE ALL ON %s FROM %I', owned, api_role);
  END LOOP;
END`;
  return `${CHECK_VERSION}

-- IF NOT EXISTS and OR REPLACE fail when they race, so installers take turns.
SELECT pg_advisory_xact_lock(${INSTALL_LOCK});
${schema === undefined ? '' : createSchema(schema)}
CREATE TABLE IF NOT EXISTS ${counts} (
  id text COLLATE "C" PRIMARY KEY,
  format smallint NOT NULL,
  state bigint[] NOT NULL,
  expires_at bigint NOT NULL
) WITH (fillfactor = 70); -- room for a row's next version on its own page

CREATE TABLE IF NOT EXISTS ${entries} (
  id text COLLATE "C",
  time bigint,
  start bigint NOT NULL,
  PRIMARY KEY (id, time)
);

CREATE TABLE IF NOT EXISTS ${leases} (
  id text COLLATE "C",
  ordinal bigint,
  time bigint NOT NULL,
  lease bigint NOT NULL,
  weight bigint NOT NULL,
  PRIMARY KEY (id, ordinal)
);
DO ${quoteText(indexLeases)};

-- Supabase grants new tables to the roles of its public API, whose callers could then reset their own counts.
DO ${quoteText(revokeFromApiRoles)};

${functions.join('\n\n')}
`;
}

/**
 * The SQL that the store runs on first use, for teams whose application role cannot run DDL. It is safe to run again.
 *
 * @example
 * await adminPool.query(postgresSchema({ schema: 'limits' }));
 */
export function postgresSchema(options: TableOptions = {}): string {
  checkOptions('postgresSchema', options, ['schema', 'table']);
  return installSql(namesOf(options));
}
