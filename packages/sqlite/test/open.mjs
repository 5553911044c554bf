// Opens databases with the driver that `SQLITE_DRIVER` names: `node:sqlite`, or the path of better-sqlite3.
import { createRequire } from 'node:module';

const driver = createRequire(import.meta.url)(process.env.SQLITE_DRIVER);

export function open(file, { readOnly = false, ...options } = {}) {
  return driver.DatabaseSync
    ? new driver.DatabaseSync(file, { readOnly, ...options })
    : new driver(file, { readonly: readOnly, ...options });
}
