import type { CauseOfSilence } from '@sluicegate/core';
import {
  type Cancellable,
  codeOf,
  noteSent,
  type PostgresDriver,
  poolIsFull,
  type Query,
  READ_ONLY,
  TakesOnlyText,
  throwIfAbandoned,
} from './driver.js';

/** A client's pool of connections. */
export interface Pool<Connection> {
  /** What its users call it. */
  readonly name: string;
  /** The name of its setting that limits an attempt to connect. */
  readonly timeoutSetting: string;
  readonly size: number;
  readonly prepares: boolean;
  /** Whether a connection is idle, beyond those that the pool's own waiting list will take. */
  hasIdle(): boolean;
  isFull(): boolean;
  /** Whether it is opening a connection for the store, given how many of the store's `acquire` calls are pending. */
  isOpening(pending: number): boolean;
  acquire(): Promise<Connection>;
  send(connection: Connection, query: Query): Promise<string>;
  release(connection: Connection): void;
  /** Closes a broken connection. It returns a promise if the connection's place in the pool is not free at once. */
  discard(connection: Connection): Promise<void> | undefined;
  /** A small pool with the same options, whose attempts to connect time out. There is none once this one has ended. */
  spare?(): Pool<Connection> | undefined;
}

/** An `acquire` cannot be withdrawn, and takes a place in the pool while it connects, so only a few may be pending. */
const MAX_PENDING = 3;
/** An `acquire` that has been pending for this long may never finish. */
const STUCK_MS = 2000;

interface Waiter<Connection> {
  readonly work: Cancellable;
  /** Whether `acquire` has been called for it. */
  hasAsked: boolean;
  resolve(connection: Connection | Promise<Connection>): void;
  reject(error: unknown): void;
}

/** Whether only the statement was refused, and the connection would take the next. */
function leavesUsable(error: unknown): boolean {
  if (error instanceof TakesOnlyText) return true;
  return error instanceof Error && 'severity' in error && error.severity === 'ERROR' && codeOf(error) !== READ_ONLY;
}

/**
 * Gives each query a connection to itself, and discards connections that are silent or read-only. Queries wait for a
 * connection here, where they can give up, so that an outage fills neither the pool nor its waiting list.
 */
export class PooledDriver<Connection> implements PostgresDriver {
  readonly prepares: boolean;
  readonly #pool: Pool<Connection>;
  readonly #maxPending: number;
  /** In order of arrival. */
  readonly #waiters = new Set<Waiter<Connection>>();
  #pending = 0;
  #lastAskedAt = 0;
  #inUse = 0;
  #spare: PostgresDriver | undefined;

  constructor(pool: Pool<Connection>) {
    this.prepares = pool.prepares;
    this.#pool = pool;
    // Half of a small pool stays with the application.
    this.#maxPending = Math.min(MAX_PENDING, Math.max(Math.floor(pool.size / 2), 1));
  }

  query(query: Query, work: Cancellable): Promise<string> {
    const spare = this.#isStuck() ? this.#pool.spare?.() : undefined;
    if (spare === undefined) return this.#send(query, work);
    this.#spare ??= new PooledDriver(spare);
    return this.#spare.query(query, work);
  }

  causeOfSilence(): CauseOfSilence | undefined {
    const pool = this.#pool;
    // A pool that is full of the store's own queries is not to blame for their silence.
    if (this.#waiters.size === 0 || this.#inUse > 0) return this.#spare?.causeOfSilence();
    if (!pool.isOpening(this.#pending)) return { overloaded: poolIsFull(pool.size, pool.name) };
    return `a new connection to Postgres has not finished opening; the ${pool.name}'s ${pool.timeoutSetting} limits that`;
  }

  /** Whether the driver may ask for no more connections, and those that it has asked for do not finish opening. */
  #isStuck(): boolean {
    if (this.#pending < this.#maxPending || performance.now() - this.#lastAskedAt < STUCK_MS) return false;
    return !this.#pool.hasIdle() && this.#pool.isOpening(this.#pending);
  }

  async #send(query: Query, work: Cancellable): Promise<string> {
    for (let discarded = 0; ; discarded++) {
      throwIfAbandoned(work);
      const isNew = !this.#pool.hasIdle() && !this.#pool.isFull();
      const connection = await this.#acquire(work);
      let isReleased = false;
      const release = (isBroken: boolean): void => {
        if (!isReleased) this.#release(connection, isBroken);
        isReleased = true;
      };
      try {
        throwIfAbandoned(work);
        // A connection that has gone silent may never answer, and would be lost to the pool.
        work.onAbandon = () => release(true);
        noteSent(query, true);
        return await this.#pool.send(connection, query);
      } catch (error) {
        if (!work.abandoned && !leavesUsable(error)) release(true);
        // A read-only server has changed nothing. The pool's other connections may lead there too, so only a new
        // connection shows where the address points now.
        if (codeOf(error) !== READ_ONLY || isNew || discarded >= this.#pool.size) throw error;
        noteSent(query, false);
        work.renew?.();
      } finally {
        work.onAbandon = undefined;
        release(false);
      }
    }
  }

  #acquire(work: Cancellable): Promise<Connection> {
    if (this.#waiters.size === 0 && this.#pool.hasIdle()) return this.#takeIdle();
    return new Promise((resolve, reject) => {
      const waiter = { work, hasAsked: false, resolve, reject };
      this.#waiters.add(waiter);
      work.onAbandon = () => {
        this.#remove(waiter);
        reject(new Error('it was given up before it had a connection'));
      };
      this.#serveWaiters();
    });
  }

  #release(connection: Connection, isBroken: boolean): void {
    const closing = isBroken ? this.#pool.discard(connection) : void this.#pool.release(connection);
    if (closing === undefined) this.#onReleased();
    else void closing.then(this.#onReleased);
  }

  readonly #onReleased = (): void => {
    this.#inUse--;
    this.#serveWaiters();
  };

  #remove(waiter: Waiter<Connection>): boolean {
    if (!this.#waiters.delete(waiter)) return false;
    waiter.work.onAbandon = undefined;
    return true;
  }

  #serveWaiters(): void {
    for (const waiter of this.#waiters) {
      if (this.#pool.hasIdle()) {
        this.#remove(waiter);
        waiter.resolve(this.#takeIdle());
      } else if (!waiter.hasAsked && this.#pending < this.#maxPending) void this.#askPool(waiter);
    }
  }

  #takeIdle(): Promise<Connection> {
    this.#inUse++;
    const idle = this.#pool.acquire();
    idle.catch(this.#onReleased);
    return idle;
  }

  /** Waits for a connection. If the asker has left by then, the connection goes to the first waiter. */
  async #askPool(asker: Waiter<Connection>): Promise<void> {
    asker.hasAsked = true;
    this.#pending++;
    this.#lastAskedAt = performance.now();
    try {
      const connection = await this.#pool.acquire();
      const [waiter] = this.#waiters.has(asker) ? [asker] : this.#waiters;
      if (waiter === undefined) this.#pool.release(connection);
      else {
        this.#remove(waiter);
        this.#inUse++;
        waiter.resolve(connection);
      }
    } catch (error) {
      if (this.#remove(asker)) asker.reject(error);
    }
    this.#pending--;
    this.#serveWaiters();
  }
}
