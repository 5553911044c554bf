import { readdirSync, readFileSync } from 'node:fs';
import { root } from './shell.js';

export const packages = readdirSync(`${root}packages`).filter((name) => !name.includes('.'));

export const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(`${root}docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...packages.map((name) => `packages/${name}/README.md`),
];

export const read = (path: string) => readFileSync(root + path, 'utf8');

export const codeIn = (page: string) => [...read(page).matchAll(/^```ts\n(.*?)^```/gms)].map(([, code]) => code);

/** What an example says that it prints, in comments such as `// → true`. */
export const promisedOutput = (code: string) =>
  [...code.matchAll(/\/\/ → (.*)/g)].map(([, line]) => `${line}\n`).join('');
