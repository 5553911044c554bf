import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { type Server, startPostgres, startRedis } from '@sluicegate/servers';
import { afterAll, beforeAll, test } from 'vitest';
import { promisedOutput } from './markdown.js';
import { root, run, tsc } from './shell.js';

interface Example {
  name: string;
  code: string;
}

const pathOf = (folder: string) => `${root}tests/dist/${folder}`;

/** Compiles examples against the build. */
export function compile(folder: string, modules: Example[]) {
  const into = pathOf(folder);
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

/** Tests that the examples compile, and print what they say on servers of their own. */
export function testExamples(folder: string, examples: Example[]): void {
  let servers: Server[] = [];
  beforeAll(async () => {
    servers = await Promise.all([startRedis(), startPostgres()]);
    await compile(folder, examples);
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  // An example that declares something stands on the reader's own code, and can only be compiled.
  test.concurrent.for(examples.filter(({ code }) => !/^declare /m.test(code)))(
    '$name prints what it says',
    async ({ name, code }, { expect }) => {
      const [redis, postgres] = servers;
      const env = JSON.stringify({ REDIS_URL: redis.url, DATABASE_URL: postgres.url, PORT: '0' });
      const script = `Object.assign(process.env, ${env}); await import('./${name}.mjs'); process.exit();`;
      expect(await run('node', ['--input-type=module', '-e', script], pathOf(folder))).toBe(promisedOutput(code));
    },
  );
}
