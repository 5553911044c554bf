import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startPostgres, startRedis } from '@sluicegate/servers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { commentExamples, entryPoints } from './doc-comments.js';
import { codeIn, packages, pages, promisedOutput, read } from './markdown.js';
import { root, run, tsc } from './shell.js';

const servers = await Promise.all([startRedis(), startPostgres(), startRedis(), startPostgres()]);
afterAll(() => Promise.all(servers.map((server) => server.stop())));

const folder = `${root}tests/dist`;
const released: Record<string, string> = JSON.parse(read('tests/fixtures/releases/examples-0.1.0.json'));
const examples = [
  ...pages.flatMap((page) =>
    codeIn(page).map((code, index) => ({ name: `${page.replace(/\W/g, '-')}-${index + 1}`, code })),
  ),
  // The last release's docs still hold. Their limiters have the names of today's, and so get servers of their own.
  ...Object.entries(released).map(([name, code]) => ({ name: `released-${name}`, code })),
];

async function compile(into: string, modules: typeof examples) {
  rmSync(into, { recursive: true, force: true });
  mkdirSync(into, { recursive: true });
  for (const { name, code } of modules) writeFileSync(`${into}/${name}.mts`, code);
  const compilerOptions = {
    strict: true,
    skipLibCheck: true,
    module: 'nodenext',
    target: 'es2023',
    types: ['node'],
    experimentalDecorators: true,
  };
  writeFileSync(`${into}/tsconfig.json`, JSON.stringify({ compilerOptions, include: ['*.mts'] }));
  return run(tsc, ['-p', into]);
}

beforeAll(async () => {
  await compile(folder, examples);
});

test('the examples in doc comments compile', async () => {
  expect(commentExamples.length).toBeGreaterThan(30);
  expect(await compile(`${folder}/comments`, commentExamples)).toBe('');
});

// An example that declares something stands on the reader's own code, and can only be compiled.
test.concurrent.for(examples.filter(({ code }) => !/^declare /m.test(code)))(
  '$name prints what it says',
  async ({ name, code }, { expect }) => {
    const [redis, postgres] = servers.slice(name.startsWith('released-') ? 2 : 0);
    const urls = JSON.stringify({ REDIS_URL: redis.url, DATABASE_URL: postgres.url });
    const output = await run(
      'node',
      [
        '--input-type=module',
        '-e',
        `Object.assign(process.env, ${urls}); await import('./${name}.mjs'); process.exit();`,
      ],
      folder,
    );
    expect(output).toBe(promisedOutput(code));
  },
);

test('every link leads somewhere, and the README lists every page', () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, path]) => join(dirname(page), path)),
  );
  expect(links.filter((path) => !existsSync(root + path))).toEqual([]);
  expect(pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`](${page})`))).toEqual([]);
});

test('every export has a doc comment', () => {
  const undocumented = packages.flatMap((name) => {
    const dist = `packages/${name}/dist/types`;
    const files = readdirSync(root + dist, { recursive: true })
      .map(String)
      .filter((file) => file.endsWith('.d.ts'));
    const all = files.map((file) => read(`${dist}/${file}`)).join('\n');
    const exported = entryPoints.filter(({ part }) => part === name).flatMap(({ names }) => names);
    return exported.filter((word) => !new RegExp(`\\*/\\nexport (declare )?\\w+ ${word}\\b`).test(all));
  });
  expect(undocumented).toEqual([]);
});

test('the figures are those that the library and the recorded results give', async () => {
  const figures = ['docs/algorithms.svg', 'docs/benchmarks.svg', 'docs/benchmarks.md'];
  const before = figures.map(read);
  // Stale figures must fail again on the next run.
  onTestFinished(() => {
    for (const [index, file] of figures.entries()) writeFileSync(root + file, before[index]);
  });
  await run('node', ['examples/dist/draw-algorithms.js']);
  await run('node', ['benchmarks/dist/publish.js']);
  expect(figures.map(read)).toEqual(before);
});
