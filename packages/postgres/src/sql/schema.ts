import { checkOptions } from '@sluicegate/core/internal';
import { functionsFor } from './functions.js';
import { type Names, namesOf, quoteText, type TableOptions } from './names.js';

/** Any number will do, as long as every installer uses it. */
const INSTALL_LOCK = 7_305_812_264_931;

export function installSql(names: Names): string {
  const { schema, counts, entries } = names;
  // IF NOT EXISTS would need the right to create schemas even when this one exists.
  const createSchema = (name: string): string =>
    `DO ${quoteText(`BEGIN IF to_regnamespace(${quoteText(name)}) IS NULL THEN CREATE SCHEMA ${name}; END IF; END`)};`;
  return `-- IF NOT EXISTS and OR REPLACE fail when they race, so installers take turns.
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

${Object.values(functionsFor(names))
  .map(({ definition }) => definition)
  .join('\n\n')}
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
