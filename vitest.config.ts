import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const inRepo = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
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
    include: ['{packages/*,benchmarks,examples,servers}/src/**/*.test.ts', 'tests/*.test.ts'],
    globalSetup: 'tests/global-setup.ts',
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
