// The workspace must install without a compiler, so only a run of the SQLite cases fetches this driver. The tests' copy
// will not do: it is compiled without optimisation, which would favour whoever spends least time in SQLite.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Version 13 crashes on Node 20. */
const PACKAGE = 'better-sqlite3@12.11.1';
const FOLDER = fileURLToPath(
  new URL(`../../.servers/${PACKAGE}-abi${process.versions.modules}-optimised`, import.meta.url),
);

export const BETTER_SQLITE3: string = join(FOLDER, 'node_modules/better-sqlite3');

export function compileBetterSqlite3(): void {
  if (existsSync(FOLDER)) return;
  console.error(`Compiling ${PACKAGE} into .servers/. This happens once, and takes a few minutes.`);
  mkdirSync(dirname(FOLDER), { recursive: true });
  const draft = mkdtempSync(`${FOLDER}-`);
  try {
    writeFileSync(join(draft, 'package.json'), '{}');
    execFileSync('npm', ['install', '--no-audit', '--ignore-scripts', PACKAGE], { cwd: draft, stdio: 'pipe' });
    execFileSync('npm', ['run', 'build-release'], { cwd: join(draft, 'node_modules/better-sqlite3'), stdio: 'pipe' });
    renameSync(draft, FOLDER);
  } catch (cause) {
    throw new Error(`Could not build ${PACKAGE}, which takes npm's registry, Python, make and a C++ compiler`, {
      cause,
    });
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
