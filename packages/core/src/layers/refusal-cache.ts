import { steadyTime } from '../clock.js';
import type { Clock } from '../model/clock.js';
import { copyAnswer, type Item, isSameTerms, newItem, type StoreRequest } from '../model/request.js';
import type { Apply } from '../model/store.js';
import { detach } from '../v8-layouts.js';
import { handBacksSoFar, handedBackSince } from './hand-backs.js';

/** A generation is full at this many items. A long key counts as one more for each 64 characters. */
const MAX_WEIGHT = 32_768;

/** It may be repeated from `heardAt` to just before `until`, unless units are handed back after `handBacks`. */
interface Refusal {
  readonly items: readonly Item[];
  /** The store's time. */
  readonly at: number;
  readonly heardAt: number;
  readonly until: number;
  readonly handBacks: number;
}

/** Requests that differ may share a name, and then take turns. */
function nameOf({ items }: StoreRequest): string {
  let name = '';
  for (const { partition, key } of items) name += partition + key;
  return name;
}

function copyOf(item: Item): Item {
  const copy = newItem(item.terms, detach(item.partition), detach(item.key), item.role, item.cost);
  copyAnswer(item, copy);
  // A repeat meets the lock-out, and does not start it.
  if (copy.status === 'locked-out') copy.status = 'blocked';
  return copy;
}

/** Whether it refused the same counts, rules and costs, and no units have come back to a count that refused. */
function stillAnswers({ items: refused, handBacks }: Refusal, { items }: StoreRequest): boolean {
  if (refused.length !== items.length) return false;
  for (let index = 0; index < items.length; index++) {
    const [old, { terms, partition, key, role, cost }] = [refused[index], items[index]];
    if (old.key !== key || old.partition !== partition || old.role !== role || old.cost !== cost) return false;
    if (!isSameTerms(old.terms, terms) || (old.retryAfterMs > 0 && handedBackSince(handBacks, old))) return false;
  }
  return true;
}

/** Gives the request the refusal's answer, as it stands at `time`. */
function repeat(refusal: Refusal, request: StoreRequest, time: number): StoreRequest {
  const age = Math.floor(time - refusal.heardAt);
  request.at = refusal.at + age;
  request.admitted = false;
  for (let index = 0; index < request.items.length; index++) {
    const [old, item] = [refusal.items[index], request.items[index]];
    item.used = old.used;
    item.resetAfterMs = Math.max(old.resetAfterMs - age, 0);
    item.retryAfterMs = Math.max(old.retryAfterMs - age, 0);
    item.status = item.retryAfterMs > 0 || item.role === 'report' ? old.status : 'open';
  }
  return request;
}

/** Answers a repeat of a refused request without asking the store, for up to `maxMs`. It only ever refuses. */
export function withRefusalCache(apply: Apply, maxMs: number, clock: Clock | undefined): Apply {
  // Two generations bound it: when the young one is full, the old one is dropped.
  let [young, old] = [new Map<string, Refusal>(), new Map<string, Refusal>()];
  let weight = 0;

  function remember(request: StoreRequest, name: string, askedAt: number, handBacks: number): StoreRequest {
    const { items, at, admitted } = request;
    if (admitted) return request;
    let waitMs = 0;
    for (const { role, retryAfterMs } of items) if (role === 'fit') waitMs = Math.max(waitMs, retryAfterMs);
    // A store rounds its time down, so up to a millisecond of the wait had passed when it decided.
    const until = askedAt + Math.min(maxMs, clock === undefined ? waitMs - 1 : waitMs);
    if (weight >= MAX_WEIGHT) [young, old, weight] = [new Map(), young, 0];
    if (!young.has(name)) weight += items.length + (name.length >> 6);
    young.set(detach(name), { items: items.map(copyOf), at, heardAt: steadyTime(clock), until, handBacks });
    return request;
  }

  return (request) => {
    const [name, time] = [nameOf(request), steadyTime(clock)];
    const known = young.get(name) ?? old.get(name);
    if (known !== undefined && time >= known.heardAt && time < known.until && stillAnswers(known, request))
      return repeat(known, request, time);
    const handBacks = handBacksSoFar();
    const answer = apply(request);
    return answer instanceof Promise
      ? answer.then((late) => remember(late, name, time, handBacks))
      : remember(answer, name, time, handBacks);
  };
}
