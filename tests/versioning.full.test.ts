import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { manifestIn } from '../scripts/workspace.mjs';
import { packages } from './markdown.js';
import { copyOfRepository } from './packages/scratch.js';
import { root, run } from './shell.js';

test("a part's minor change gives every package the next minor version, and is in the root's changelog", async () => {
  const copy = await copyOfRepository();
  symlinkSync(`${root}node_modules`, join(copy, 'node_modules'));
  const changesets = join(copy, '.changeset');
  for (const name of readdirSync(changesets)) if (name.endsWith('.md')) rmSync(join(changesets, name));
  writeFileSync(join(changesets, 'test.md'), '---\n"@sluicegate/core": minor\n---\n\nCounts better.\n');

  await run('npm', ['run', 'release:version'], copy);

  const [major, minor] = manifestIn(root).version.split('.').map(Number);
  for (const folder of ['.', ...packages.map((name) => `packages/${name}`)]) {
    expect(manifestIn(join(copy, folder))).toEqual({
      ...manifestIn(root + folder),
      version: `${major}.${minor + 1}.0`,
    });
  }
  expect(readFileSync(join(copy, 'CHANGELOG.md'), 'utf8')).toMatch(/### Minor Changes\s+- Counts better\./);
});
