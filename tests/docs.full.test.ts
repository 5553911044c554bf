import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commentExamples, entryPoints } from './doc-comments.js';
import { compile, testExamples } from './examples.js';
import { codeIn, packages, pages, read } from './markdown.js';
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
  const figures = ['docs/algorithms.svg', 'docs/benchmarks.svg', 'docs/benchmarks.md', 'README.md'];
  const before = figures.map(read);
  // Stale figures must fail again on the next run.
  onTestFinished(() => {
    for (const [index, file] of figures.entries()) writeFileSync(root + file, before[index]);
  });
  await run('node', ['examples/dist/draw-algorithms.js']);
  await run('node', ['benchmarks/dist/publish.js']);
  expect(figures.map(read)).toEqual(before);
});
