import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DEBIAN_PACKAGES = { 'redis-server': 'redis-server', initdb: 'postgresql', pgbouncer: 'pgbouncer' } as const;
export type ProgramName = keyof typeof DEBIAN_PACKAGES;

const CACHE = fileURLToPath(new URL('../../.servers', import.meta.url));

/** A program, and the root of the tree that it was unpacked into: `''` for an installed one. */
export interface Program {
  readonly path: string;
  readonly root: string;
}

function children(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder)
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(folder, name));
}

function locate(name: ProgramName): Program | undefined {
  for (const root of ['', join(CACHE, name)]) {
    const folders = [
      ...children(`${root}/usr/lib/postgresql`).map((version) => join(version, 'bin')),
      ...(root === '' ? (process.env.PATH ?? '').split(delimiter) : []),
      `${root}/usr/bin`,
      `${root}/usr/sbin`,
    ];
    const path = folders.map((folder) => join(folder, name)).find(existsSync);
    if (path !== undefined) return { path, root };
  }
  return undefined;
}

/** Unpacks Debian's package, and whatever it needs that this machine lacks, without root or any change to the system. */
function fetchFromDebian(name: ProgramName): void {
  console.error(`Fetching ${DEBIAN_PACKAGES[name]} into .servers/ ...`);
  const [lists, cache, root] = ['apt-lists', 'apt-cache', name].map((folder) => join(CACHE, folder));
  for (const folder of [join(lists, 'partial'), join(cache, 'archives', 'partial')])
    mkdirSync(folder, { recursive: true });
  const settings = [
    `Dir::State::lists=${lists}`,
    `Dir::Cache=${cache}`,
    'Debug::NoLocking=1',
    'APT::Sandbox::User=root',
  ];
  const apt = (...args: string[]): unknown =>
    execFileSync('apt-get', [...settings.flatMap((setting) => ['-o', setting]), ...args], { stdio: 'pipe' });
  try {
    apt('update');
    apt('install', '--download-only', '--no-install-recommends', '--yes', DEBIAN_PACKAGES[name]);
    for (const file of children(join(cache, 'archives'))) {
      if (file.endsWith('.deb')) execFileSync('dpkg', ['-x', file, root]);
    }
  } catch (error) {
    rmSync(root, { recursive: true, force: true });
    throw error;
  } finally {
    rmSync(cache, { recursive: true, force: true });
  }
}

/** Finds an installed program, or else fetches it. */
export function findProgram(name: ProgramName): Program {
  let cause: unknown;
  try {
    if (locate(name) === undefined) fetchFromDebian(name);
  } catch (error) {
    cause = error;
  }
  const program = locate(name);
  if (program !== undefined) return program;
  throw new Error(
    `${name} is not on PATH, and could not be fetched with apt-get. Install Redis 6.2 or later, PostgreSQL and PgBouncer:
  Debian, Ubuntu: sudo apt-get install redis-server postgresql pgbouncer
  Fedora:         sudo dnf install redis postgresql-server pgbouncer
  macOS:          brew install redis postgresql@17 pgbouncer && brew link --force postgresql@17`,
    { cause },
  );
}

/** Fetches whatever is missing, before several test processes try to at once. */
export function findAllPrograms(): void {
  for (const name of Object.keys(DEBIAN_PACKAGES)) findProgram(name as ProgramName);
}

/** The folder that holds a program's siblings. */
export function folderOf({ path }: Program): string {
  return dirname(realpathSync(path));
}

/** The environment in which a program finds the libraries unpacked beside it. */
export function environmentFor({ root }: Program): NodeJS.ProcessEnv {
  const libraries = root === '' ? [] : [...children(`${root}/usr/lib`), ...children(`${root}/lib`)];
  const path = [...libraries.filter((folder) => folder.includes('-linux-')), process.env.LD_LIBRARY_PATH ?? []].flat();
  return { ...process.env, LC_ALL: 'C', LD_LIBRARY_PATH: path.join(delimiter) };
}
