import { readClock } from '../clock.js';
import type { Clock } from '../model/clock.js';
import { isSameRequest, type StoreRequest } from '../model/request.js';
import type { Apply } from '../model/store.js';
import { handBacksSoFar, handedBackSince } from './hand-backs.js';

/** A generation of refusals holds this many items, and a long key counts as one for each 64 characters. */
const GENERATION_WEIGHT = 32_768;

interface Refusal {
  readonly request: StoreRequest;
  /** The store decided between these two times, which are on this process's clock. */
  readonly askedAt: number;
  readonly heardAt: number;
  /** For how long after `askedAt` it may be repeated. */
  readonly lifeMs: number;
  readonly handBacks: number;
}

/** Two generations bound it: when the young one is full, the old one is dropped. */
class Refusals {
  #young = new Map<string, Refusal>();
  #old = new Map<string, Refusal>();
  #weight = 0;

  get isEmpty(): boolean {
    return this.#young.size === 0;
  }

  get(name: string): Refusal | undefined {
    return this.#young.get(name) ?? this.#old.get(name);
  }

  set(name: string, refusal: Refusal): void {
    if (!this.#young.has(name)) this.#weight += refusal.request.items.length + (name.length >> 6);
    if (this.#weight > GENERATION_WEIGHT) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#weight = 0;
    }
    this.#young.set(name, refusal);
  }
}

/** Requests that differ may share a name, and then take turns in the cache. */
function nameOf({ partition, items }: StoreRequest): string {
  let name = partition;
  for (const { key } of items) name += key;
  return name;
}

/** Gives the request the refusal's answer, as it stands `age` milliseconds later. */
function repeat({ request: refused }: Refusal, request: StoreRequest, age: number): StoreRequest {
  for (let index = 0; index < request.items.length; index++) {
    const item = request.items[index];
    const { used, resetAfterMs, retryAfterMs } = refused.items[index];
    item.used = used;
    item.resetAfterMs = Math.max(resetAfterMs - age, 0);
    item.retryAfterMs = Math.max(retryAfterMs - age, 0);
  }
  request.at = refused.at + age;
  request.admitted = false;
  return request;
}

/** Answers a repeat of a refused request without asking the store, for up to `maxMs`. It only ever refuses. */
export function withRefusalCache(apply: Apply, maxMs: number, clock: Clock | undefined): Apply {
  const refusals = new Refusals();
  const now = (): number => (clock === undefined ? performance.now() : readClock(clock));

  function remember(request: StoreRequest, askedAt: number, handBacks: number): StoreRequest {
    if (request.admitted) return request;
    let waitMs = 0;
    for (const { retryAfterMs } of request.items) waitMs = Math.max(waitMs, retryAfterMs);
    // A store rounds its time down, so up to a millisecond of the wait had passed when it decided.
    const lifeMs = Math.min(maxMs, clock === undefined ? waitMs - 1 : waitMs);
    refusals.set(nameOf(request), { request, askedAt, heardAt: now(), lifeMs, handBacks });
    return request;
  }

  return (request) => {
    if (request.items[0].role !== 'fit') return apply(request);
    const time = now();
    const known = refusals.isEmpty ? undefined : refusals.get(nameOf(request));
    if (
      known !== undefined &&
      time >= known.heardAt &&
      time < known.askedAt + known.lifeMs &&
      isSameRequest(known.request, request) &&
      !handedBackSince(known.handBacks, request)
    ) {
      return repeat(known, request, Math.floor(time - known.heardAt));
    }
    const handBacks = handBacksSoFar();
    const answer = apply(request);
    return answer instanceof Promise
      ? answer.then((late) => remember(late, time, handBacks))
      : remember(answer, time, handBacks);
  };
}
