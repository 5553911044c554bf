import pg from 'pg';

/** Runs one statement on a connection of its own. */
export async function askPostgres(url: string, sql: string): Promise<Record<string, string>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}
