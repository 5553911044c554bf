import type { CallInfo } from '../call.js';
import type { Quota } from '../headers/quota.js';
import type { Settings } from '../options.js';
import { PROVIDERS, type Resources } from '../providers.js';
import { type Answer, Budget, type Permit } from './budget.js';
import { Queue, type Wait } from './queue.js';

/** One attempt's permits: from its scope's queue, and from its resource's if the provider has resources. */
export type Permits = ReadonlyMap<Queue, Permit>;

export function release(permits: Permits): void {
  for (const [queue, permit] of permits) queue.release(permit);
}

export function setPreemptible(permits: Permits, isPreemptible: boolean): void {
  for (const [queue, permit] of permits) queue.setPreemptible(permit, isPreemptible);
}

/** Paths contain names, so there is no end to them. A forgotten route costs one call to learn again. */
const MAX_ROUTES = 1000;

/** A part of a path that has a digit is taken for an id, as numbers, UUIDs and tokens do. */
const ID = /\/[^/\d]*\d[^/]*/g;

const routeOf = ({ method, url }: CallInfo): string => `${method} ${url.pathname.replace(ID, '/0')}`;

/** The calls that share what they learn. */
export class Scope {
  /** How many attempts have been sent. */
  sent = 0;
  readonly #settings: Settings;
  readonly #queue: Queue;
  readonly #resourceQueues = new SweptMap(() => this.#newQueue());
  /** The provider's rules, once a response has named a resource. */
  #resources: Resources | undefined;
  /** The resource of each route for which those rules would guess another. */
  readonly #routes = new Map<string, string>();

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#queue = this.#newQueue();
  }

  #newQueue(): Queue {
    return new Queue(new Budget(this.#settings), this.#settings.clock);
  }

  isStale(now: number): boolean {
    return this.#queue.isStale(now) && this.#resourceQueues.isStale(now);
  }

  #resourceQueueOf(call: CallInfo): Queue | undefined {
    if (this.#resources === undefined) return undefined;
    const route = routeOf(call);
    const name = this.#routes.get(route) ?? this.#resources.guess?.(call) ?? route;
    return this.#resourceQueues.get(`${name}\n${this.#resources.partOf?.(call) ?? ''}`, this.#settings.clock.now());
  }

  #queuesOf(call: CallInfo): Queue[] {
    return [this.#resourceQueueOf(call), this.#queue].filter((queue) => queue !== undefined);
  }

  /** Resolves with permits, which must be released, or with the wait that is left if that would pass the deadline. */
  async acquire(call: CallInfo, wait: Wait): Promise<Permits | number> {
    const permits = new Map<Queue, Permit>();
    try {
      for (const queue of this.#queuesOf(call)) {
        const permit = await queue.acquire(wait);
        if (typeof permit === 'number') {
          release(permits);
          return permit;
        }
        permits.set(queue, permit);
      }
      return permits;
    } catch (error) {
      release(permits);
      throw error;
    }
  }

  /** Whether the call may still go, after what other calls have learned since it asked for its permits. */
  areValid(call: CallInfo, permits: Permits): boolean {
    const now = this.#settings.clock.now();
    return this.#queuesOf(call).every((queue) => {
      const permit = permits.get(queue);
      return permit !== undefined && queue.budget.isValid(permit, now);
    });
  }

  /** Lets no call out until then, or until the next answer that is no success. */
  pauseUntil(time: number): void {
    this.#queue.budget.pausedUntil = time;
  }

  /** Records an answer. Its attempt still counts as in flight until the permits are released. */
  learn(call: CallInfo, permits: Permits, answer: Answer, onLow: (quota: Quota) => void): void {
    const namesResource = this.#learnRoute(call, answer);
    const resource = this.#resourceQueueOf(call);
    const isWait = answer.waitMs !== undefined;
    const isForResource = namesResource && !(isWait && this.#resources?.refusesAll?.(answer));
    const [target, other] = isForResource ? [resource, this.#queue] : [this.#queue, resource];
    target?.budget.learn(answer, onLow);
    // The call got past the other limit, unless the whole scope refused it, which says nothing of a resource.
    if (isForResource || !isWait) other?.budget.learn({ ...answer, quotas: [], waitMs: undefined }, onLow);
    // This call was sent to test the resource's wait, so the resource takes the new wait too.
    else if (resource && permits.get(resource)?.kind === 'probe') resource.budget.learn(answer, onLow);
    if (!answer.isSuccess) this.pauseUntil(-Infinity);
    // Releasing the permits wakes only the queues that gave them.
    if (resource && !permits.has(resource)) resource.dispatch();
  }

  /** Returns whether the response names its resource. */
  #learnRoute(call: CallInfo, answer: Answer): boolean {
    for (const { resources } of PROVIDERS) {
      const name = resources?.nameIn(answer, call);
      if (name === undefined) continue;
      this.#resources ??= resources;
      const route = routeOf(call);
      this.#routes.delete(route);
      if (name !== this.#resources?.guess?.(call)) this.#routes.set(route, name);
      if (this.#routes.size > MAX_ROUTES) this.#routes.delete(this.#routes.keys().next().value as string);
      return true;
    }
    return false;
  }
}

const FIRST_SWEEP_SIZE = 64;

/** Makes its values on demand, and drops the stale ones whenever their number has doubled. */
export class SweptMap<Value extends { isStale(now: number): boolean }> {
  readonly #values = new Map<string, Value>();
  readonly #make: () => Value;
  #sweepAtSize = FIRST_SWEEP_SIZE;

  constructor(make: () => Value) {
    this.#make = make;
  }

  get(key: string, now: number): Value {
    let value = this.#values.get(key);
    if (value !== undefined) return value;
    if (this.#values.size >= this.#sweepAtSize) this.#sweep(now);
    value = this.#make();
    this.#values.set(key, value);
    return value;
  }

  isStale(now: number): boolean {
    this.#sweep(now);
    return this.#values.size === 0;
  }

  #sweep(now: number): void {
    for (const [key, value] of this.#values) if (value.isStale(now)) this.#values.delete(key);
    this.#sweepAtSize = Math.max(this.#values.size * 2, FIRST_SWEEP_SIZE);
  }
}
