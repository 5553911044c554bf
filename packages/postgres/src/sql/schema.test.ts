import { expect, test } from 'vitest';
import { postgresSchema } from './schema.js';

// This file is what Postgres runs. Review it with any change to the SQL, and renew it with `vitest -u`.
test('the schema is the one on file', async () => {
  await expect(postgresSchema()).toMatchFileSnapshot('../../rendered/schema.sql');
});
