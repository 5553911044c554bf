// Only the full tests need these, so they are fetched here and not by the workspace's install.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const CACHE = fileURLToPath(new URL('../../../.servers', import.meta.url));
/** Version 13 crashes on Node 20. */
const BETTER_SQLITE3 = 'better-sqlite3@12.11.1';

/** The path of a Node that has `node:sqlite`. */
export function node22(): string {
  const args = ['--yes', '--allow-scripts=node', 'node@22', '--print', 'process.execPath'];
  return execFileSync('npx', args, { cwd: tmpdir(), encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** The path of better-sqlite3, which is compiled once for this Node. */
export function betterSqlite3(): string {
  const folder = join(CACHE, `${BETTER_SQLITE3}-abi${process.versions.modules}`);
  if (!existsSync(folder)) compileInto(folder);
  return join(folder, 'node_modules/better-sqlite3');
}

function compileInto(folder: string): void {
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  // Without optimisation it compiles several times as fast.
  const options = { env: { ...process.env, CFLAGS: '-O0', CXXFLAGS: '-O0' }, stdio: 'pipe' } as const;
  try {
    writeFileSync(join(draft, 'package.json'), '{}');
    execFileSync('npm', ['install', '--no-audit', '--ignore-scripts', BETTER_SQLITE3], { ...options, cwd: draft });
    execFileSync('npm', ['run', 'build-release'], { ...options, cwd: join(draft, 'node_modules/better-sqlite3') });
    // Another test file may have finished the same work meanwhile.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}
