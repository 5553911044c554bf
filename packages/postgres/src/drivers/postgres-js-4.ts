import { ignore, type Query } from './driver.js';
import type { Pool } from './lender.js';
import { firstValue, type PendingQuery, POOL_NAME, type PostgresJsSql, rawResult, type Sender } from './postgres-js.js';

interface Reserved extends Sender {
  release(): void;
  /** The store's own note of what it sent last. */
  lastQuery?: CancellableQuery;
}

interface Sql4 extends PostgresJsSql {
  readonly stats: Readonly<Record<'connections' | 'opening' | 'idle' | 'waiting', number>>;
  reserve(): Promise<Reserved>;
}

type CancellableQuery = PendingQuery & { cancel(): Promise<void> };

/** A connection that answers at all usually closes within this, and so needs no cancel request. */
const CLOSING_MS = 100;
/** The server infers the real type of such a parameter, and no serializer of the application's is for it. */
const UNKNOWN_TYPE = 705;

export const isVersion4 = (sql: PostgresJsSql): sql is Sql4 => 'stats' in sql;

async function send(reserved: Reserved, { text, values }: Query): Promise<string> {
  const parameters = values?.map((value) => reserved.typed(value, UNKNOWN_TYPE)) as never[] | undefined;
  const query = parameters ? reserved.unsafe(text, parameters, { prepare: true }) : reserved.unsafe(text);
  reserved.lastQuery = query as CancellableQuery;
  return firstValue(await rawResult(query));
}

/**
 * postgres.js has no call that closes one connection. It does close one that is released inside a transaction, and one
 * that stays silent for `cancel_timeout` after a cancel.
 */
async function discard(reserved: Reserved): Promise<void> {
  const begin = reserved.unsafe('BEGIN') as CancellableQuery;
  const timer = setTimeout(() => {
    for (const query of [reserved.lastQuery, begin]) query?.cancel().catch(ignore);
  }, CLOSING_MS).unref();
  await begin.then(ignore, ignore);
  clearTimeout(timer);
  reserved.release();
}

export function postgresJs4Pool(sql: Sql4): Pool<Reserved> {
  const { max: size, prepare } = sql.options;
  /** A request joins the waiting list only a moment after it is made. */
  let requests = 0;
  async function reserve(): Promise<Reserved> {
    requests++;
    try {
      return await sql.reserve();
    } finally {
      requests--;
    }
  }
  return {
    name: POOL_NAME,
    timeoutSetting: 'connect_timeout',
    size,
    prepares: prepare,
    hasIdle() {
      const { idle, waiting } = sql.stats;
      return idle > Math.max(waiting, requests);
    },
    isFull: () => sql.stats.connections >= size,
    isOpening: () => sql.stats.opening > 0,
    request: reserve,
    send,
    release: (reserved) => reserved.release(),
    discard,
  };
}
