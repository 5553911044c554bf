import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { packages, read } from './markdown.js';
import { root } from './shell.js';

const files = packages.flatMap((name) =>
  readdirSync(`${root}packages/${name}/src`, { recursive: true })
    .map((file) => `packages/${name}/src/${file}`)
    .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts')),
);
const importsOf = (file: string) =>
  [...read(file).matchAll(/ from '(\.[^']*)\.js'/g)].map(([, path]) => `${join(dirname(file), path)}.ts`);

test('no import goes round in a circle, not even one of types', () => {
  const done = new Set<string>();
  const circles: string[] = [];
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path, file].join(' -> '));
    else if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...path, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  expect(done.size).toBeGreaterThan(80);
  expect(circles).toEqual([]);
});

test.each([
  ['model', ['algorithms', 'input', 'layers', 'limiter', 'remote']],
  ['algorithms', ['layers', 'limiter', 'remote']],
  ['layers', ['limiter', 'remote']],
  ['remote', ['layers', 'limiter']],
  ['limiter', ['remote']],
])("core's %s imports nothing from %j", (folder, others) => {
  const imported = files.filter((file) => file.includes(`core/src/${folder}/`)).flatMap(importsOf);
  expect(imported).not.toEqual([]);
  expect(imported.filter((file) => others.includes(file.split('/')[3]))).toEqual([]);
});
