// Builds dist/ of the package in the current folder. It needs no pnpm, because a git install runs it under plain npm.
import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'rolldown';
import { writeDeclarations } from './declarations.mjs';
import { allInOne, hasEdgeBuild, holdsCore, MAIN_PARTS, published, root } from './workspace.mjs';

const target = published.find(({ folder }) => relative(folder, process.cwd()) === '');
const isAllInOne = target === allInOne;

const workerdRuntime = {
  name: 'workerd-runtime',
  async resolveId(source, importer) {
    const resolved = await this.resolve(source, importer);
    const isRuntime = resolved && /[\\/]src[\\/]runtime\.ts$/.test(resolved.id);
    return isRuntime ? resolved.id.replace(/\.ts$/, '.workerd.ts') : resolved;
  },
};

const builds = [
  { dir: 'dist', format: 'esm', extension: 'js' },
  { dir: 'dist', format: 'cjs', extension: 'cjs' },
  ...(hasEdgeBuild(target) ? [{ dir: 'dist/workerd', format: 'esm', extension: 'js', plugins: [workerdRuntime] }] : []),
];

// Every entry point shares this one file. Node's import time grows with the number of files more than with their size.
const coreChunk = { name: 'core', test: new RegExp(`packages[\\\\/](${MAIN_PARTS.join('|')})[\\\\/]src`) };

const isExternal = (id) => /^(@|[\w-]{2})/.test(id) && !(isAllInOne && id.startsWith('@sluicegate/'));

const bundle = ({ dir, format, extension, plugins }) =>
  build({
    input: Object.fromEntries(target.entries.map(({ name, source }) => [name, join(target.sources, `${source}.ts`)])),
    tsconfig: join(root, 'tsconfig.json'),
    platform: 'neutral',
    external: isExternal,
    plugins,
    // A warning, such as for an import that was not found, means a broken package.
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    checks: { pluginTimings: false },
    output: {
      dir,
      format,
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `chunks/[name].${extension}`,
      codeSplitting: { groups: holdsCore(target) ? [coreChunk] : [] },
      minifyInternalExports: false,
      // Plain properties in place of getters: they are quicker to call through, and a test can spy on them.
      externalLiveBindings: false,
      // Editors read doc comments from the declarations.
      comments: { jsdoc: false },
      strict: true,
    },
  });

rmSync('dist', { recursive: true, force: true });
await Promise.all(builds.map(bundle));
writeDeclarations(target, builds);
