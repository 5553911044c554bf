import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { startRedis } from '@sluicegate/servers';
import { expect, onTestFinished, test } from 'vitest';
import { commentExamples, entryPoints } from './doc-comments.js';
import { compile, testExamples } from './examples.js';
import { anchorsIn, codeIn, linksIn, packages, pages, read } from './markdown.js';
import { root, run } from './shell.js';

testExamples(
  'docs',
  pages.flatMap((page) =>
    codeIn(page).map((code, index) => ({ name: `${page.replace(/\W/g, '-')}-${index + 1}`, code })),
  ),
);

test('the examples in doc comments compile', async () => {
  expect(commentExamples.length).toBeGreaterThan(30);
  expect(await compile('comments', commentExamples)).toBe('');
});

test('every link leads to a file, and to a heading if it names one', () => {
  const broken = pages
    .flatMap(linksIn)
    .filter(({ path, anchor }) => !existsSync(root + path) || (anchor && !anchorsIn(path).includes(anchor)));
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.filter((page) => page.startsWith('docs/') && !read('README.md').includes(`](${page})`))).toEqual([]);
});

test('two processes of the server in "Getting started" share one limit', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const server = codeIn('docs/getting-started.md').find((code) => code.includes('redisStore'));
  const script = `
    Object.assign(process.env, { REDIS_URL: '${redis.url}', PORT: '0' });
    ${server}
    const listener = app.listen(0, '127.0.0.1', async () => {
      const { status, headers } = await fetch('http://127.0.0.1:' + listener.address().port + '/hello');
      console.log(status, headers.get('RateLimit-Policy'));
      process.exit();
    });`;
  const requestFromNewProcess = () => run('node', ['--input-type=module', '-e', script], `${root}tests`);
  const answers = await Promise.all([1, 2, 3].map(requestFromNewProcess));
  expect(answers.sort()).toEqual([200, 200, 429].map((status) => `${status} "default";q=2;w=60\n`));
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
  const figures = [
    'docs/guides/algorithms.svg',
    'docs/reference/benchmarks.svg',
    'docs/reference/benchmarks.md',
    'README.md',
  ];
  const before = figures.map(read);
  // Stale figures must fail again on the next run.
  onTestFinished(() => {
    for (const [index, file] of figures.entries()) writeFileSync(root + file, before[index]);
  });
  await run('node', ['examples/dist/draw-algorithms.js']);
  await run('node', ['benchmarks/dist/publish.js']);
  expect(figures.map(read)).toEqual(before);
});
