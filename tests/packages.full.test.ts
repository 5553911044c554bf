import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { startPostgres, startRedis } from '@sluicegate/servers';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { node22 } from '../packages/sqlite/test/drivers.js';
import { allInOne, manifestIn, parts } from '../scripts/workspace.mjs';
import { codeIn, promisedOutput, read } from './markdown.js';
import { JESTS, runJest } from './packages/jest.js';
import { copyOfRepository, project } from './packages/scratch.js';
import { root, run, tsc } from './shell.js';

const [redis, postgres] = await Promise.all([startRedis(), startPostgres()]);
afterAll(() => Promise.all([redis.stop(), postgres.stop()]));
process.env.REDIS_URL = redis.url;

const { manifest } = allInOne;
const tested = manifestIn(`${root}tests`).dependencies;
const peers = Object.keys(manifest.peerDependencies);
const INSTALL_MS = 600_000;

/** Those that the repository tests come in the versions that it tests. */
const install = (app: string, names: string[]) =>
  run(
    'npm',
    ['install', '--no-audit', ...names.map((name) => (name in tested ? `${name}@${tested[name]}` : name))],
    app,
  );

const specifiersOf = (target) => target.entries.map(({ subpath }) => target.manifest.name + subpath.slice(1));

async function lint(tarball: string) {
  await run(`${root}tests/node_modules/.bin/publint`, ['--strict', tarball]);
  await run(`${root}tests/node_modules/.bin/attw`, [tarball, '--profile', 'strict', '--no-definitely-typed']);
}

/** The import statements of a smoke test as `require` calls, and the rest in a function that may await. */
function asCommonJs(code: string) {
  const required = code
    .replace(/^import (?:\* as )?(.*) from ('.*');/gm, 'const $1 = require($2);')
    .replace(/^export ((?:async )?function (\w+))/gm, 'exports.$2 = $2;\n$1')
    .replaceAll(".mjs'", ".cjs'");
  return `(async () => {\n${required}\n})();`;
}

/** The tests that each way of installing passes. `adapt` turns code for `sluicegate` into code for what is installed. */
function worksOnceInstalled(app: string, specifiers: string[], adapt = (code: string) => code) {
  test.each(['mjs', 'cjs'])('every store and framework decides, from a .%s file', async (extension) => {
    for (const name of ['installed', 'portable']) {
      const code = adapt(read(`tests/smoke/${name}.mjs`));
      writeFileSync(join(app, `${name}.${extension}`), extension === 'cjs' ? asCommonJs(code) : code);
    }
    expect(await run('node', [`installed.${extension}`, redis.url, postgres.url], app)).toBe('ok\n');
  });

  test("the SQLite page's script keeps its daily quota across runs", async () => {
    const [, script] = /^```js\n(.*?)^```/ms.exec(read('docs/operating/sqlite.md')) ?? [];
    // Noon, so that the day cannot end between the runs.
    writeFileSync(join(app, 'quota.mjs'), `Date.now = () => Date.UTC(2027, 0, 1, 12);\n${adapt(script)}`);
    const node = node22();
    for (const left of [99, 98]) expect(await run(node, ['quota.mjs'], app)).toBe(`true ${left}\n`);
  });

  test.each(JESTS)('every entry point loads in %s, with the exports that `import` gives', async (jest) => {
    const list = `console.log(JSON.stringify(await Promise.all(${JSON.stringify(specifiers)}.map(
      async (specifier) => [specifier, Object.keys(await import(specifier))]))))`;
    const imported = await run('node', ['--input-type=module', '--eval', list], app);
    writeFileSync(
      join(app, 'loading.test.js'),
      `test.each(${imported})('%s', (specifier, names) => expect(Object.keys(require(specifier)).sort()).toEqual(names));`,
    );
    expect(await runJest(jest, app, 'loading')).toBe(specifiers.length);
  });
}

describe('from the git URL', () => {
  const app = project('from-git');
  const [example] = codeIn('README.md');
  beforeAll(async () => {
    await install(app, [`git+file://${await copyOfRepository()}`]);
  }, INSTALL_MS);

  test('it brings only its build, and no driver, framework or types of theirs', () => {
    expect(readdirSync(join(app, 'node_modules/sluicegate')).sort()).toEqual([
      'LICENSE',
      'README.md',
      'dist',
      'package.json',
    ]);
    expect(
      [...peers, 'better-sqlite3', '@types'].filter((name) => existsSync(join(app, 'node_modules', name))),
    ).toEqual([]);
  });

  test.each([
    ['first.mjs', example],
    ['first.cjs', asCommonJs(example)],
  ])("the README's first example runs as %s", async (file, code) => {
    writeFileSync(join(app, file), code);
    expect(await run('node', [file], app)).toBe(promisedOutput(example));
  });

  test.each(['import', 'require'])('%s of the conformance suite names fast-check, which is missing', async (load) => {
    const loading = run('node', ['--eval', `${load}('sluicegate/conformance')`], app);
    await expect(loading).rejects.toThrow(/Cannot find (package|module) 'fast-check'/);
  });

  const tsc5 = `${root}tests/node_modules/typescript5/bin/tsc`;
  test.each([
    { version: 5, file: 'typed.ts', module: 'commonjs', resolution: 'node10' },
    { version: 5, file: 'typed.cts', module: 'node16', resolution: 'node16' },
    { version: 7, file: 'typed.mts', module: 'node16', resolution: 'node16' },
    { version: 7, file: 'typed.cts', module: 'nodenext', resolution: 'nodenext' },
    { version: 7, file: 'typed.mts', module: 'nodenext', resolution: 'nodenext' },
    { version: 7, file: 'typed.ts', module: 'esnext', resolution: 'bundler' },
  ])('TypeScript $version checks $file with module $module and resolution $resolution', async (setting) => {
    cpSync(`${root}tests/smoke/typed.ts`, join(app, setting.file));
    const options = `--strict --noEmit --target es2022 --skipDefaultLibCheck --module ${setting.module} --moduleResolution ${setting.resolution}`;
    expect(await run(setting.version === 5 ? tsc5 : tsc, [...options.split(' '), setting.file], app)).toBe('');
  });

  test('it passes publint and are-the-types-wrong', async () => {
    await run('tar', ['-czf', 'sluicegate.tgz', '-C', 'node_modules', 'sluicegate'], app);
    await lint(join(app, 'sluicegate.tgz'));
  });

  describe('with its peers', () => {
    beforeAll(
      () => install(app, [...new Set([...peers, '@nestjs/platform-express', 'redis', '@types/express'])]),
      INSTALL_MS,
    );
    worksOnceInstalled(app, specifiersOf(allInOne));

    test('a CommonJS NestJS project limits a route on node-redis in Jest', async () => {
      cpSync(`${root}tests/smoke/nest`, app, { recursive: true });
      const options =
        '--strict --target es2023 --module commonjs --skipLibCheck --declaration --experimentalDecorators --emitDecoratorMetadata';
      await run(tsc5, [...options.split(' '), 'app.ts'], app);
      expect(await runJest('jest30', app, 'app.test')).toBe(1);
    });
  });
});

describe('from the tarballs of the parts', () => {
  const app = project('from-tarballs');
  const tarballOf = ({ name }) => join(app, `sluicegate-${name}-${manifest.version}.tgz`);
  const installed = ({ name }) => manifestIn(join(app, 'node_modules/@sluicegate', name));
  beforeAll(async () => {
    await run('npx', ['--yes', manifest.packageManager, '--filter', './packages/*', 'pack', '--pack-destination', app]);
    await install(app, [...parts.map(tarballOf), ...peers]);
    writeFileSync(join(app, 'all.mjs'), "export * from '@sluicegate/core';\nexport * from '@sluicegate/memory';");
    writeFileSync(
      join(app, 'all.cjs'),
      "Object.assign(exports, require('@sluicegate/core'), require('@sluicegate/memory'));",
    );
  }, INSTALL_MS);

  test.concurrent.each(parts)('$name passes publint and are-the-types-wrong', (part) => lint(tarballOf(part)));

  test('core needs nothing', () => {
    expect(installed({ name: 'core' }).dependencies).toBeUndefined();
    expect(installed({ name: 'core' }).peerDependencies).toBeUndefined();
  });

  test.each(parts.filter(({ name }) => name !== 'core'))('$name takes only the core of its own version', (part) => {
    expect(installed(part).peerDependencies['@sluicegate/core']).toBe(manifest.version);
  });

  worksOnceInstalled(app, parts.flatMap(specifiersOf), (code) =>
    code.replaceAll("'sluicegate'", "'./all.mjs'").replaceAll("'sluicegate/", "'@sluicegate/"),
  );
});

const bundle = (contents: string, options = {}) =>
  buildSync({
    stdin: { contents, resolveDir: root },
    absWorkingDir: root,
    bundle: true,
    format: 'esm',
    platform: 'neutral',
    write: false,
    ...options,
  });

test.each([
  ['a limiter on memory', 'export { createLimiter, gcra, memoryStore }', 26_500],
  ['every export of core and memory', 'export *', 40_000],
])('%s bundles with no Node API, minified and gzipped, within its budget', (_, exports, bytes) => {
  const { outputFiles } = bundle(`${exports} from './dist/index.js'`, { minify: true });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(bytes);
});

describe.each(['js', 'cjs'])('the .%s build', (extension) => {
  const core = `dist/chunks/core.${extension}`;
  function filesLoadedBy(names: string[]) {
    const imports = names.map((name, index) => `export * as entry${index} from './dist/${name}.${extension}';`);
    const { metafile } = bundle(imports.join('\n'), { metafile: true, packages: 'external' });
    return Object.keys(metafile.inputs).filter((file) => file !== '<stdin>');
  }

  test('loads `sluicegate` from two files', () => {
    expect(filesLoadedBy(['index'])).toEqual([core, `dist/index.${extension}`]);
  });

  test('has one copy of core for all its entry points', () => {
    const files = filesLoadedBy(allInOne.entries.map(({ name }) => name));
    expect(files.filter((file) => read(file).includes('function checkOptions('))).toEqual([core]);
  });
});
