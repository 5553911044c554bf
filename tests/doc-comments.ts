// The exports of each entry point, and the `@example` blocks of doc comments as modules that can be compiled.
import { readdirSync } from 'node:fs';
import { MAIN_PARTS, parts } from '../scripts/workspace.mjs';
import { read } from './markdown.js';
import { root } from './shell.js';

function exportsIn(declarations: string): string[] {
  const text = read(declarations);
  const listed = [...text.matchAll(/^export (?:type )?\{(.*?)\}/gms)].flatMap(
    ([, names]) => names.replaceAll('type ', '').match(/\w+/g) ?? [],
  );
  const declared = [...text.matchAll(/^export (?:declare )?\w+ (\w+)/gm)].map(([, word]) => word);
  return [...listed, ...declared];
}

export const entryPoints = parts.flatMap((part) =>
  part.entries
    .filter(({ name }) => name !== 'internal')
    .map(({ subpath, source }) => ({
      part: part.name,
      source,
      specifier: MAIN_PARTS.includes(part.name) ? 'sluicegate' : `sluicegate/${part.name}${subpath.slice(1)}`,
      names: exportsIn(`packages/${part.name}/dist/types/${source}.d.ts`),
    })),
);

const ours = (type: string) => `import('sluicegate').${type}`;
const from = (specifier: string, ...names: string[]) =>
  Object.fromEntries(names.map((name) => [name, `import { ${name} } from '${specifier}';`]));
const values = (types: Record<string, string>) =>
  Object.fromEntries(Object.entries(types).map(([name, type]) => [name, `declare const ${name}: ${type};`]));

/** What an example may take for granted, besides the package's exports. Add a name here when an example needs it. */
const GIVEN: Record<string, string> = {
  ...from('@hono/node-server/conninfo', 'getConnInfo'),
  ...from('@nestjs/common', 'Get', 'Post'),
  ...from('ioredis', 'Redis'),
  ...from('node:crypto', 'hash'),
  ...from('node:http', 'createServer'),
  ...from('redis', 'createClient'),
  pg: "import pg from 'pg';",
  Caller: "type Caller = { token: string; workspace: string; plan: 'free' | 'pro'; internal: boolean };",
  StoreRequest: "import type { StoreRequest } from 'sluicegate';",
  Limits: `declare class Limits { api: ${ours('Limiter<string>')} }`,
  LimitsModule: 'declare class LimitsModule {}',
  ...values({
    adminPool: "import('pg').Pool",
    api: ours("Limiter<string, 'day'>"),
    apiKeyOf: '(request: Request) => string',
    app: "import('express').Express",
    authenticate: "(request: import('express').Request) => Promise<string>",
    batch: ours('Batch'),
    Bun: '{ redis: { send(command: string, args: string[]): Promise<unknown> } }',
    callerOf: '(request: unknown) => string',
    decision: ours('Decision'),
    greet: "(socket: import('ws').WebSocket) => void",
    item: ours('Item'),
    limiter: ours('Limiter<string>'),
    myStore: `(options: ${ours('StoreOptions')}) => ${ours('Store')}`,
    name: 'string',
    plans: `Record<string, ${ours('Rule')}>`,
    response: 'Response',
    server: "import('node:http').Server",
    sockets: "import('ws').WebSocketServer",
    stateOf: `(item: ${ours('Item')}) => ${ours('CountState')}`,
    states: `Map<string, ${ours('CountState')}>`,
    store: ours('Store'),
    timing: "Parameters<typeof import('sluicegate').serverTerms>[1]",
  }),
};

/** Names that mean something else in one file. */
const GIVEN_IN: Record<string, Record<string, string>> = {
  'client/src/charges.ts': values({
    body: 'string',
    limiter: ours("Limiter<string, 'tokens'>"),
    pacedFetch: 'typeof fetch',
    url: 'string',
  }),
  'core/src/remote/batch-store.ts': values({
    server: `{ decide(batch: ${ours('Batch')}): Promise<${ours('Reply')}> }`,
  }),
  'http/src/fastify.ts': values({ app: "import('fastify').FastifyInstance" }),
  'http/src/hono.ts': values({ app: "import('hono').Hono" }),
  'http/src/koa.ts': values({ app: "import('koa')" }),
  'http/src/mcp/fetch.ts': values({
    transport: "import('@modelcontextprotocol/server').WebStandardStreamableHTTPServerTransport",
  }),
  'http/src/mcp/node.ts': values({
    transport: "import('@modelcontextprotocol/sdk/server/streamableHttp.js').StreamableHTTPServerTransport",
  }),
  // The types of Node 20 have no node:sqlite.
  'sqlite/src/sqlite-store.ts': values({
    DatabaseSync: "new (path: string) => import('sluicegate/sqlite').SqliteDatabase",
  }),
};

/** Several entry points export a `rateLimit`. An example means the one that is nearest to its file. */
function importsFor(file: string): Record<string, string> {
  const nearness = ({ part, source }) =>
    Number(file.startsWith(`${part}/`)) + Number(file.startsWith(`${part}/src/${source}`));
  const nearestLast = entryPoints.toSorted((a, b) => nearness(a) - nearness(b));
  return Object.assign({}, ...nearestLast.map(({ specifier, names }) => from(specifier, ...names)));
}

function asModule(file: string, example: string): string {
  const given = { ...GIVEN, ...importsFor(file), ...GIVEN_IN[file] };
  const imported =
    example
      .match(/^import .*/gm)
      ?.join()
      .match(/\w+/g) ?? [];
  const used = [...new Set(example.match(/\w+/g))].filter(
    (word) => Object.hasOwn(given, word) && !imported.includes(word),
  );
  // Inside a function, an example may return, and may declare a name that is given.
  const body = /^(import|export) /m.test(example) ? example : `export async function example() {\n${example}\n}`;
  return [...used.map((word) => given[word]), body].join('\n');
}

export const commentExamples = parts
  .flatMap(({ name }) =>
    readdirSync(`${root}packages/${name}/src`, { recursive: true }).map((file) => `${name}/src/${file}`),
  )
  .filter((file) => file.endsWith('.ts') && !file.endsWith('.test.ts'))
  .flatMap((file) =>
    [...read(`packages/${file}`).matchAll(/@example(.*?)(?=\* @\w+(?![\w(])|\*\/)/gs)].map(([, text], index) => ({
      name: `${file.replace(/\W/g, '-')}-${index + 1}`,
      code: asModule(file, text.replace(/^ *\* ?/gm, '')),
    })),
  );
