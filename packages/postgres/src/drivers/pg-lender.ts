import type { Cancellable } from './driver.js';
import { type OnOpening, type PostgresConnection, type PostgresPool, sizeOf, watchedConnect } from './pg-pool.js';

/** A request to a pool cannot be withdrawn, and holds a slot while it connects, so only a few are left open. */
const MOST_REQUESTS = 3;
/** A connection may take this long to open, however short the limiter's timeout, or longer while its work waits. */
const OPENING_MS = 5000;
const RECHECK_MS = 1000;

interface Waiter {
  readonly work: Cancellable;
  hasAsked: boolean;
  resolve(connection: PostgresConnection | Promise<PostgresConnection>): void;
  reject(error: unknown): void;
}

/** Lends a pool's connections to its stores, without letting an outage fill the pool or its waiting list. */
export class Lender {
  readonly #pool: PostgresPool;
  readonly #connect: (onOpening: OnOpening) => Promise<PostgresConnection>;
  /** In order of arrival. Work leaves as soon as it is abandoned. */
  readonly #waiters = new Set<Waiter>();
  /** Requests that the pool has not answered, and those of them for which it is opening a connection. */
  #requests = 0;
  #opening = 0;
  #lent = 0;

  constructor(pool: PostgresPool) {
    this.#pool = pool;
    this.#connect = watchedConnect(pool);
  }

  /** Whether the next connection would be a new one. */
  get mustOpen(): boolean {
    return !this.#hasIdle() && !this.#isFull();
  }

  borrow(work: Cancellable): Promise<PostgresConnection> {
    if (this.#waiters.size === 0 && this.#hasIdle()) return this.#takeIdle();
    return new Promise((resolve, reject) => {
      const waiter = { work, hasAsked: false, resolve, reject };
      this.#waiters.add(waiter);
      work.onAbandon = () => {
        this.#remove(waiter);
        reject(new Error('it was given up before it had a connection'));
      };
      this.#serve();
    });
  }

  giveBack(connection: PostgresConnection, discard: boolean): void {
    this.#lent--;
    connection.release(discard);
    if (this.#waiters.size > 0) this.#serve();
  }

  async discardIdle(): Promise<void> {
    for (let left = this.#pool.idleCount; left > 0 && this.#hasIdle(); left--)
      this.giveBack(await this.#takeIdle(), true);
  }

  /** Why work is waiting for a connection. A pool that is full of our own queries is not to blame for their silence. */
  causeOfWait(): string | undefined {
    if (this.#waiters.size === 0 || this.#lent > 0) return undefined;
    if (this.#opening > 0 || !this.#isFull()) return 'a new connection to Postgres has not finished opening';
    return `the pool is full (all ${sizeOf(this.#pool)} connections are in use); give the store a pg.Pool of its own`;
  }

  /** The pool serves its waiting list first. */
  #hasIdle(): boolean {
    return this.#pool.idleCount > this.#pool.waitingCount;
  }

  #isFull(): boolean {
    return this.#pool.totalCount >= sizeOf(this.#pool);
  }

  #takeIdle(): Promise<PostgresConnection> {
    this.#lent++;
    return this.#pool.connect();
  }

  #remove(waiter: Waiter): boolean {
    if (!this.#waiters.delete(waiter)) return false;
    waiter.work.onAbandon = undefined;
    return true;
  }

  #serve(): void {
    // Half of a small pool stays with the application.
    const mostRequests = Math.min(MOST_REQUESTS, Math.max(Math.floor(sizeOf(this.#pool) / 2), 1));
    for (const waiter of this.#waiters) {
      if (this.#hasIdle()) {
        this.#remove(waiter);
        waiter.resolve(this.#takeIdle());
      } else if (!waiter.hasAsked && this.#requests < mostRequests) void this.#ask(waiter);
    }
  }

  async #ask(asker: Waiter): Promise<void> {
    asker.hasAsked = true;
    this.#requests++;
    let timer: NodeJS.Timeout | undefined;
    try {
      const connection = await this.#connect((end) => {
        const endIfUnwanted = (): void => {
          if (this.#waiters.has(asker)) timer = setTimeout(endIfUnwanted, RECHECK_MS).unref();
          else end(new Error(`a connection did not open within ${OPENING_MS} ms`));
        };
        this.#opening++;
        timer = setTimeout(endIfUnwanted, OPENING_MS).unref();
      });
      this.#handOver(connection, asker);
    } catch (error) {
      if (this.#remove(asker)) asker.reject(error);
    }
    if (timer !== undefined) this.#opening--;
    clearTimeout(timer);
    this.#requests--;
    this.#serve();
  }

  #handOver(connection: PostgresConnection, asker: Waiter): void {
    const [waiter] = this.#waiters.has(asker) ? [asker] : this.#waiters;
    if (waiter === undefined) {
      connection.release();
      return;
    }
    this.#remove(waiter);
    this.#lent++;
    waiter.resolve(connection);
  }
}
