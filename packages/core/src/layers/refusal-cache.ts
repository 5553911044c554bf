import { steadyTime } from '../clock.js';
import { copyAnswer, type Item, isSameTerms, newItem, type StoreRequest } from '../model/request.js';
import type { Apply, Clock } from '../model/store.js';
import { detach } from '../v8-layouts.js';
import { refundsSoFar, wasRefundedSince } from './recent-refunds.js';

/** A generation is full at this many items. A long key counts as one more for each 64 characters. */
const MAX_WEIGHT = 32_768;

/** It may be repeated from `answeredAt` to just before `until`, unless its count gets a refund. */
interface CachedRefusal {
  readonly items: readonly Item[];
  /** The store's time. */
  readonly at: number;
  readonly answeredAt: number;
  readonly until: number;
  /** What `refundsSoFar` gave when the request was sent. */
  readonly refunds: number;
}

/** Different requests may share a name. The later refusal then replaces the earlier. */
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

/** Whether it refused the same counts, rules and costs, and no count that refused has had a refund since. */
function stillAnswers({ items: refused, refunds }: CachedRefusal, { items }: StoreRequest): boolean {
  if (refused.length !== items.length) return false;
  for (let index = 0; index < items.length; index++) {
    const [old, { terms, partition, key, role, cost }] = [refused[index], items[index]];
    if (old.key !== key || old.partition !== partition || old.role !== role || old.cost !== cost) return false;
    if (!isSameTerms(old.terms, terms) || (old.retryAfterMs > 0 && wasRefundedSince(refunds, old))) return false;
  }
  return true;
}

/** Gives the request the refusal's answer, as it stands at `time`. */
function repeat(refusal: CachedRefusal, request: StoreRequest, time: number): StoreRequest {
  const age = Math.floor(time - refusal.answeredAt);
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
  let [young, old] = [new Map<string, CachedRefusal>(), new Map<string, CachedRefusal>()];
  let weight = 0;

  function remember(request: StoreRequest, name: string, askedAt: number, refunds: number): StoreRequest {
    const { items, at, admitted } = request;
    if (admitted) return request;
    let waitMs = 0;
    for (const { role, retryAfterMs } of items) if (role === 'fit') waitMs = Math.max(waitMs, retryAfterMs);
    // A store rounds its time down, so up to a millisecond of the wait had passed when it decided.
    const until = askedAt + Math.min(maxMs, clock === undefined ? waitMs - 1 : waitMs);
    if (weight >= MAX_WEIGHT) [young, old, weight] = [new Map(), young, 0];
    if (!young.has(name)) weight += items.length + (name.length >> 6);
    young.set(detach(name), { items: items.map(copyOf), at, answeredAt: steadyTime(clock), until, refunds });
    return request;
  }

  return (request) => {
    const [name, time] = [nameOf(request), steadyTime(clock)];
    const known = young.get(name) ?? old.get(name);
    if (known !== undefined && time >= known.answeredAt && time < known.until && stillAnswers(known, request))
      return repeat(known, request, time);
    const refunds = refundsSoFar();
    const answer = apply(request);
    return answer instanceof Promise
      ? answer.then((late) => remember(late, name, time, refunds))
      : remember(answer, name, time, refunds);
  };
}
