import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './shell.js';

export const packages = readdirSync(`${root}packages`).filter((name) => !name.includes('.'));

export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${root}docs`, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...packages.map((name) => `packages/${name}/README.md`),
];

export const read = (path: string) => readFileSync(root + path, 'utf8');

export const codeIn = (page: string) => [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);

const proseOf = (page: string) => read(page).replace(/^```.*?^```/gms, '');

/** The page's links within the repository, each as a path from the root and an optional anchor. */
export const linksIn = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    page,
    path: path === '' ? page : join(dirname(page), path),
    anchor,
  }));

/** The anchors that GitHub gives to the page's headings. */
export const anchorsIn = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** What an example says that it prints, in comments such as `// → true`. */
export const promisedOutput = (code: string) =>
  [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`).join('');
