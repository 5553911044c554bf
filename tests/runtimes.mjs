// Runs the portable smoke test on Bun, Deno and workerd, from their makers' npm packages.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'sluicegate-runtimes-'));
const run = (program, ...args) =>
  execFileSync(program, args, {
    cwd: folder,
    encoding: 'utf8',
    timeout: 300_000,
    env: { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' },
  });
const write = (name, text) => writeFileSync(join(folder, name), text);

try {
  console.log('Installing Bun, Deno and workerd...');
  write('package.json', '{ "type": "module" }');
  const [{ filename }] = JSON.parse(run('npm', 'pack', root, '--json', '--ignore-scripts'));
  run('npm', 'install', `./${filename}`, 'bun@1', 'deno@2', 'workerd@1');
  copyFileSync(join(root, 'tests/smoke/portable.mjs'), join(folder, 'portable.mjs'));
  write('main.mjs', "import { smoke } from './portable.mjs';\nawait smoke();");

  // workerd loads no packages, and gets no Node compatibility flag.
  const contents = "import { smoke } from './portable.mjs';\nexport default { test: smoke };";
  buildSync({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    format: 'esm',
    outfile: join(folder, 'worker.mjs'),
  });
  write(
    'config.capnp',
    `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (services = [(name = "smoke", worker = (
  modules = [(name = "worker", esModule = embed "worker.mjs")], compatibilityDate = "2025-01-01"))]);`,
  );

  for (const [name, ...args] of [
    ['bun', 'main.mjs'],
    ['deno', 'run', 'main.mjs'],
    ['workerd', 'test', 'config.capnp'],
  ]) {
    const program = join(folder, 'node_modules/.bin', name);
    run(program, ...args);
    console.log(`${name} passed: ${run(program, '--version').split('\n')[0]}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
