import { isFromReplica, messageOf } from '../errors.js';
import type { ScriptCall } from './driver.js';
import { type Command, notConnected } from './node-redis-command.js';
import { newOneWorks } from './node-redis-connection.js';
import { type NodeRedisNode, sendOn } from './node-redis-node.js';
import { pause } from './reconnecting.js';

export interface NodeRedisPool {
  /** What a pool and its views have in common. */
  readonly _self: NodeRedisPool;
  readonly isOpen: boolean;
  readonly isClosing: boolean;
  readonly idleClients: number;
  /** Counts a client from the moment that it starts to connect. */
  readonly totalClients: number;
  readonly tasksQueueLength: number;
  /** Lends a client until the task's promise settles. If none is idle, it opens one unless it is full. */
  execute(task: (node: NodeRedisNode) => Promise<void> | void): Promise<void>;
  listenerCount(event: 'error'): number;
}

export interface Job {
  readonly command: Command;
  readonly batch: ScriptCall['batch'];
  /** A key that its store may write. */
  readonly trialKey: Buffer;
  resolve(reply: Uint8Array | Promise<Uint8Array>): void;
  reject(error: unknown): void;
}

interface Loan {
  readonly node: NodeRedisNode;
  readonly unanswered: Set<Job>;
  end(): void;
}

/** A request for which the pool had no idle connection. */
interface Request {
  readonly isPoolFull: boolean;
  /** Whether the pool may yet answer it in time. */
  isAwaited(): boolean;
}

const MOST_LOANS = 3;
/** The pool's default `acquireTimeout`. */
const TRIAL_MS = 3000;
const AFTER_TRIAL_MS = 1000;
/** The wait that stands in for a trial, until the store has seen a client that it can copy. */
const BLIND_RETRY_MS = 10_000;

const isSilent = ({ unanswered }: Loan): boolean => [...unanswered].some(({ batch }) => batch.abandoned);

/**
 * Sends all calls on one borrowed connection, and borrows another only when that is silent. A pool never shows a client
 * whose handshake is silent, and never times it out, so each one that it opens in an outage may be lost to it for good.
 */
export class Borrower {
  /** A client that refused a write as read-only, and has taken none since. */
  readOnly: NodeRedisNode | undefined;
  readonly #pool: NodeRedisPool;
  /** Oldest first. */
  readonly #loans: Loan[] = [];
  readonly #waiting: Job[] = [];
  #request: Request | undefined;
  #lastNode: NodeRedisNode | undefined;
  #isInTrial = false;

  constructor(pool: NodeRedisPool) {
    this.#pool = pool;
  }

  /** The borrowed clients on which a call has timed out. */
  get silent(): NodeRedisNode[] {
    return this.#loans.filter(isSilent).map(({ node }) => node);
  }

  get oldest(): NodeRedisNode | undefined {
    return this.#loans[0]?.node;
  }

  send(job: Job): void {
    this.#waiting.push(job);
    this.#serve();
  }

  /** While the store has a connection, the pool is not to blame for its silence. */
  causeOfWait(): string | undefined {
    if (this.#request === undefined || this.#loans.length > 0) return undefined;
    if (!this.#request.isPoolFull) return 'a new connection to Redis has not finished opening';
    return `the pool is full (all ${this.#pool.totalClients} connections are in use); give the store a client of its own`;
  }

  #serve(hasPassedTrial = false): void {
    const pool = this.#pool;
    this.#pruneWaiting();
    const [first] = this.#waiting;
    if (first === undefined) return;
    const loan = this.#loans.find((loan) => !isSilent(loan));
    if (loan !== undefined) {
      // Under steady traffic a loan would never end, so it takes no more once the application waits for the pool.
      if (loan.unanswered.size > 0 && pool.tasksQueueLength === 0 && !pool.isClosing) this.#sendWaiting(loan);
      return;
    }
    if (this.#loans.length >= MOST_LOANS) return;
    const request = this.#request;
    const hasIdle = pool.idleClients > 0;
    if (!hasIdle && request?.isAwaited()) return;
    // After a silent connection or a silent handshake, the pool may open another only once a trial has worked.
    const isInDoubt = this.#loans.length > 0 || request !== undefined;
    if (hasIdle || !isInDoubt || hasPassedTrial) void this.#ask(first);
    else if (!this.#isInTrial) void this.#tryNewOne(first);
  }

  #pruneWaiting(): void {
    for (const job of this.#waiting.splice(0)) {
      if (!this.#pool.isOpen) job.resolve(notConnected());
      else if (job.batch.abandoned) job.reject(new Error('it was given up before it had a connection'));
      else this.#waiting.push(job);
    }
  }

  async #tryNewOne({ trialKey }: Job): Promise<void> {
    this.#isInTrial = true;
    let works = true;
    if (this.#lastNode === undefined) await pause(BLIND_RETRY_MS);
    else works = await newOneWorks(this.#lastNode, trialKey, TRIAL_MS).catch(() => false);
    if (!works) await pause(AFTER_TRIAL_MS);
    this.#isInTrial = false;
    this.#serve(works);
  }

  async #ask(asker: Job): Promise<void> {
    const pool = this.#pool;
    const { totalClients } = pool;
    let loan: Loan | undefined;
    // The task never rejects, since the first releases of version 5 would leave that unhandled.
    const lending = pool.execute(
      (node) =>
        new Promise((end) => {
          loan = { node, unanswered: new Set(), end };
          this.#loans.push(loan);
          this.#lastNode = node;
          this.#request = undefined;
          this.#pruneWaiting();
          if (this.#waiting.length > 0) this.#sendWaiting(loan);
          else end();
        }),
    );
    const isPoolFull = pool.totalClients === totalClients;
    let isQueued = true;
    const request: Request = { isPoolFull, isAwaited: () => isQueued && (isPoolFull || !asker.batch.abandoned) };
    if (loan === undefined) this.#request = request;
    try {
      await lending;
    } catch (error) {
      isQueued = false;
      // The limiter's timeout applies, not the pool's. A connection that is still opening stays on record.
      const isTimeout = messageOf(error).startsWith('Timeout waiting for a client');
      if (!isTimeout) for (const job of this.#waiting.splice(0)) job.reject(error);
      if (this.#request === request && (isPoolFull || !isTimeout)) this.#request = undefined;
    }
    // The pool takes the client back a microtask after it answers. Asking sooner would make it open another.
    await undefined;
    if (loan !== undefined) this.#loans.splice(this.#loans.indexOf(loan), 1);
    this.#serve();
  }

  #sendWaiting(loan: Loan): void {
    for (const job of this.#waiting.splice(0)) void this.#sendOn(loan, job);
  }

  async #sendOn({ node, unanswered, end }: Loan, job: Job): Promise<void> {
    unanswered.add(job);
    try {
      job.resolve(await sendOn(node, job.command, job.batch));
      if (this.readOnly === node) this.readOnly = undefined;
    } catch (error) {
      if (isFromReplica(error, false) && !this.readOnly?.isOpen) this.readOnly = node;
      job.reject(error);
    }
    unanswered.delete(job);
    if (unanswered.size === 0) end();
  }
}
