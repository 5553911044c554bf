import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const inRepo = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const filesEnding = (ending: string): string[] => [
  `{packages/*,benchmarks,examples,servers}/src/**/*${ending}`,
  `tests/*${ending}`,
];
const fullFiles = filesEnding('.full.test.ts');

export default defineConfig(({ mode }) => ({
  resolve: {
    // Tests run the source. Those that spawn processes or install packages run the build.
    alias: [
      { find: /^sluicegate$/, replacement: inRepo('packages/index.ts') },
      { find: /^sluicegate\/http\/(\w+)$/, replacement: inRepo('packages/http/src/$1.ts') },
      { find: '@sluicegate/core/internal', replacement: inRepo('packages/core/src/internal.ts') },
      { find: '@sluicegate/servers', replacement: inRepo('servers/src/index.ts') },
      { find: /^@?sluicegate\/(\w+)$/, replacement: inRepo('packages/$1/src/index.ts') },
    ],
  },
  test: {
    // `npm test` runs the first, and `npm run test:full` the second. A project does not inherit `--mode`.
    projects: [
      {
        extends: true,
        mode,
        test: { name: 'quick', include: filesEnding('.test.ts'), exclude: [...configDefaults.exclude, ...fullFiles] },
      },
      { extends: true, mode, test: { name: 'full', include: fullFiles } },
    ],
    globalSetup: 'tests/global-setup.ts',
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
}));
