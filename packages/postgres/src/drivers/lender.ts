import type { CauseOfSilence } from '@sluicegate/core';
import { type Cancellable, poolIsFull, type Query } from './driver.js';

/** A client that lends out its connections, each to one borrower at a time. */
export interface Pool<Connection> {
  /** What its users call it. */
  readonly name: string;
  /** Its setting that ends an attempt to connect. */
  readonly timeoutSetting: string;
  readonly size: number;
  readonly prepares: boolean;
  /** Whether a connection is idle, beyond those that its waiting list will take. */
  hasIdle(): boolean;
  isFull(): boolean;
  /** Whether it is opening a connection for one of the store's unanswered requests, of which there are this many. */
  isOpening(requests: number): boolean;
  request(): Promise<Connection>;
  send(connection: Connection, query: Query): Promise<string>;
  release(connection: Connection): void;
  /** Hands a connection back as broken. It returns a promise if its place in the pool is not free at once. */
  discard(connection: Connection): Promise<void> | undefined;
  /** A small pool with the same options, whose attempts to connect time out. There is none once this one has ended. */
  spare?(): Pool<Connection> | undefined;
}

/** A request to a pool cannot be withdrawn, and holds a place while it connects, so only a few are left open. */
const MOST_REQUESTS = 3;
/** Requests that have gone unanswered for this long may never be answered. */
const STUCK_MS = 2000;

interface Waiter<Connection> {
  readonly work: Cancellable;
  hasAsked: boolean;
  resolve(connection: Connection | Promise<Connection>): void;
  reject(error: unknown): void;
}

/** Lends a pool's connections to its stores, without letting an outage fill the pool or its waiting list. */
export class Lender<Connection> {
  readonly #pool: Pool<Connection>;
  readonly #mostRequests: number;
  /** In order of arrival. Work leaves as soon as it is abandoned. */
  readonly #waiters = new Set<Waiter<Connection>>();
  /** Requests that the pool has not answered. */
  #requests = 0;
  #lastAskedAt = 0;
  #lent = 0;

  constructor(pool: Pool<Connection>) {
    this.#pool = pool;
    // Half of a small pool stays with the application.
    this.#mostRequests = Math.min(MOST_REQUESTS, Math.max(Math.floor(pool.size / 2), 1));
  }

  /** Whether it may ask for no more, and the connections that it has asked for do not finish opening. */
  get isStuck(): boolean {
    if (this.#requests < this.#mostRequests || performance.now() - this.#lastAskedAt < STUCK_MS) return false;
    return !this.#pool.hasIdle() && this.#pool.isOpening(this.#requests);
  }

  borrow(work: Cancellable): Promise<Connection> {
    if (this.#waiters.size === 0 && this.#pool.hasIdle()) return this.#takeIdle();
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

  giveBack(connection: Connection, isBroken: boolean): void {
    const closing = isBroken ? this.#pool.discard(connection) : void this.#pool.release(connection);
    if (closing === undefined) this.#returned();
    else void closing.then(this.#returned);
  }

  readonly #returned = (): void => {
    this.#lent--;
    if (this.#waiters.size > 0) this.#serve();
  };

  /** Why work is waiting for a connection. A pool that is full of our own queries is not to blame for their silence. */
  causeOfWait(): CauseOfSilence | undefined {
    const pool = this.#pool;
    if (this.#waiters.size === 0 || this.#lent > 0) return undefined;
    if (!pool.isOpening(this.#requests)) return { overloaded: poolIsFull(pool.size, pool.name) };
    return `a new connection to Postgres has not finished opening; the ${pool.name}'s ${pool.timeoutSetting} limits that`;
  }

  #takeIdle(): Promise<Connection> {
    this.#lent++;
    const taking = this.#pool.request();
    taking.catch(this.#returned);
    return taking;
  }

  #remove(waiter: Waiter<Connection>): boolean {
    if (!this.#waiters.delete(waiter)) return false;
    waiter.work.onAbandon = undefined;
    return true;
  }

  #serve(): void {
    for (const waiter of this.#waiters) {
      if (this.#pool.hasIdle()) {
        this.#remove(waiter);
        waiter.resolve(this.#takeIdle());
      } else if (!waiter.hasAsked && this.#requests < this.#mostRequests) void this.#ask(waiter);
    }
  }

  async #ask(asker: Waiter<Connection>): Promise<void> {
    asker.hasAsked = true;
    this.#requests++;
    this.#lastAskedAt = performance.now();
    try {
      this.#handOver(await this.#pool.request(), asker);
    } catch (error) {
      if (this.#remove(asker)) asker.reject(error);
    }
    this.#requests--;
    this.#serve();
  }

  #handOver(connection: Connection, asker: Waiter<Connection>): void {
    const [waiter] = this.#waiters.has(asker) ? [asker] : this.#waiters;
    if (waiter === undefined) {
      this.#pool.release(connection);
      return;
    }
    this.#remove(waiter);
    this.#lent++;
    waiter.resolve(connection);
  }
}
