// Compiled against an installed package, with no driver, framework or Node types beside it.
import { createLimiter, gcra, memoryStore, type Store } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { testStore } from 'sluicegate/conformance';
import { limitFetch } from 'sluicegate/http';
import { limitMcp } from 'sluicegate/http/mcp';
import type { postgresStore } from 'sluicegate/postgres';
import type { redisStore } from 'sluicegate/redis';
import type { sqliteStore } from 'sluicegate/sqlite';

declare const store: ReturnType<typeof redisStore | typeof postgresStore | typeof sqliteStore>;
export const stores: Store[] = [store, memoryStore()];

const limiter = createLimiter({ name: 'typed', store, rule: gcra({ limit: 5, period: '1m' }) });
export const remaining: Promise<number> = limiter.consume('key').then((decision) => decision.remaining);

limitFetch({ limiter, subject: (request) => request.url }, () => new Response());
limitMcp({ limiter, subject: (request) => request.url }, () => new Response());
createFetch({ limiter });
testStore(() => {}, memoryStore);

// @ts-expect-error A subject is text, which proves that the types were found.
limiter.consume({});
