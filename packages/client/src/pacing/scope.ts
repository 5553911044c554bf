import type { Clock } from '@sluicegate/core';
import type { CallInfo } from '../call.js';
import type { Quota } from '../headers/quota.js';
import { PROVIDERS, type Reply } from '../providers.js';
import { Budget, type Thresholds, type Turn } from './budget.js';
import { Queue, type TurnRequest } from './queue.js';
import { Routes } from './routes.js';
import { SweptMap } from './swept-map.js';

/** The turns that one attempt holds: in its whole scope, and in its pool if the provider has pools. */
export interface Pass {
  readonly call: CallInfo;
  readonly turn: Turn;
  readonly pool: Queue | undefined;
  readonly poolTurn: Turn | undefined;
}

/** What a response teaches. */
export interface Answer extends Reply {
  readonly now: number;
  /** What `countSend` gave for its attempt. */
  readonly serial: number;
  readonly isSuccess: boolean;
  /** How long later calls must wait, if it was a refusal or asked for that. */
  readonly waitMs: number | undefined;
}

const NO_QUOTAS: readonly Quota[] = [];

/** The calls that share what they learn. */
export class Scope {
  readonly #clock: Clock;
  readonly #whole: Queue;
  readonly #makeQueue: () => Queue;
  /** Both are made when a response first names a pool. */
  #routes: Routes | undefined;
  #pools: SweptMap<Queue> | undefined;
  #sent = 0;

  constructor(thresholds: Thresholds, clock: Clock) {
    this.#clock = clock;
    this.#makeQueue = () => new Queue(new Budget(thresholds), clock);
    this.#whole = this.#makeQueue();
  }

  isStale(now: number): boolean {
    return this.#whole.isStale(now) && (this.#pools?.isStale(now) ?? true);
  }

  #poolOf(call: CallInfo): Queue | undefined {
    return this.#routes && this.#pools?.get(this.#routes.poolOf(call), this.#clock.now());
  }

  /** Resolves with a pass, which must go to `leave`, or with the wait that is left if that would pass the deadline. */
  async enter(call: CallInfo, request: TurnRequest): Promise<Pass | number> {
    const pool = this.#poolOf(call);
    const poolTurn = pool && (await pool.take(request));
    if (typeof poolTurn === 'number') return poolTurn;
    let turn: Turn | number | undefined;
    try {
      turn = await this.#whole.take(request);
      return typeof turn === 'number' ? turn : { call, turn, pool, poolTurn };
    } finally {
      if (poolTurn && typeof turn !== 'object') pool?.handBack(poolTurn);
    }
  }

  /** Whether a pass is still good, after what other calls have learned since it was asked for. */
  honours({ call, turn, pool, poolTurn }: Pass): boolean {
    const now = this.#clock.now();
    if (!this.#whole.budget.honours(turn, now) || pool !== this.#poolOf(call)) return false;
    return pool === undefined || pool.budget.honours(poolTurn as Turn, now);
  }

  /** As {@link Queue.lend}, for both turns of a pass. */
  lend({ turn, pool, poolTurn }: Pass, priority: number): () => boolean {
    const ends = [this.#whole.lend(turn, priority), pool?.lend(poolTurn as Turn, priority)];
    return () => !ends.map((end) => end?.()).includes(false);
  }

  leave({ turn, pool, poolTurn }: Pass): void {
    this.#whole.handBack(turn);
    pool?.handBack(poolTurn as Turn);
  }

  /** Returns the attempt's place in the order of sending. */
  countSend(): number {
    return ++this.#sent;
  }

  /** Lets no call out until then, or until the next answer that is no success. */
  pauseUntil(time: number): void {
    this.#whole.budget.pausedUntil = time;
  }

  /** The pass stays in flight until it goes to `leave`. */
  learn(pass: Pass, answer: Answer, onLow: (quota: Quota) => void): void {
    const { call } = pass;
    const { now, serial, quotas, isSuccess, waitMs } = answer;
    const arrival = { now, serial, sentSoFar: this.#sent };
    const namesPool = this.#learnRoute(call, answer);
    const pool = this.#poolOf(call);
    const isForPool = namesPool && (waitMs === undefined || !this.#routes?.pools.holdsAll?.(answer));
    const [subject, other] = isForPool ? [pool as Queue, this.#whole] : [this.#whole, pool];
    if (waitMs === undefined) subject.budget.answered(quotas, isSuccess, arrival, onLow);
    else subject.budget.block(waitMs, arrival);
    // A refusal for the whole scope says nothing of a pool, but one for a pool has got past the scope.
    if (waitMs === undefined || isForPool) other?.budget.answered(NO_QUOTAS, isSuccess, arrival, onLow);
    // The pool's own wait was in doubt, and this answer to its probe has not repeated it.
    else if (pass.poolTurn?.isProbe) other?.budget.block(waitMs, arrival);
    if (!isSuccess) this.pauseUntil(-Infinity);
    if (pool !== pass.pool) pool?.review();
  }

  /** Returns whether the response names its pool. */
  #learnRoute(call: CallInfo, reply: Reply): boolean {
    for (const { pools } of PROVIDERS) {
      const name = pools?.nameIn(reply, call);
      if (pools === undefined || name === undefined) continue;
      this.#routes ??= new Routes(pools);
      this.#pools ??= new SweptMap(this.#makeQueue);
      this.#routes.learn(call, name);
      return true;
    }
    return false;
  }
}
