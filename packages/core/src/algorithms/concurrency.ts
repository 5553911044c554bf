// Slots: a list of leases in the order in which they were taken or last renewed, which is the order in which they end.
// Each has an id, so a release or a renewal that comes late or twice touches its own lease or nothing.

import { checkOptions, checkWhole } from '../input/check.js';
import { type Duration, parseDuration } from '../input/time.js';
import type { Algorithm, Growth, Mark, Reading } from '../model/algorithm.js';
import type { ConcurrencyRule } from '../model/rule.js';
import { LATEST_TIME, wrap } from './arithmetic.js';
import { defineRule } from './definition.js';
import { RuleCache } from './rule-cache.js';

/** A slot may be released at any moment, so the wait for one is a hint, of at most this. */
export const LONGEST_HINT_MS = 1000;

// A header: the time of the last take or renewal, the sum of the weights, the number of gaps, and how many cells of
// gaps lie at the front.
const [TIME, SUM, GAPS, FRONT, HEADER] = [0, 1, 2, 3, 4];
// Then each lease: its time, its id and its weight. One that has gone leaves a gap, which weighs 0. The last is never a gap.
const [ID, WEIGHT, LEASE] = [1, 2, 3];

/** 2^52 divided by the golden ratio, and odd. Its multiples lie evenly apart. */
const ID_STEP = 0x9e3779b97f4a7;
let lastId: number | undefined;

/** An id from 1 to 2^52. Ids lie far apart, so that the calls of a run can take the numbers after the first. */
export function newLeaseId(): number {
  lastId ??= Number(crypto.getRandomValues(new BigUint64Array(1))[0] >> 12n);
  lastId = wrap(lastId + ID_STEP);
  return lastId + 1;
}

export const leaseMark = (id: number, time: number, cost: number): Mark => ({ id, time, cost, total: 0, rate: 0 });

/** The place of the marked lease, or -1 if it has ended. It lies at the mark's time, or later if it was renewed since. */
function find(list: number[], { lease }: ConcurrencyRule, { time }: Reading, mark: Mark): number {
  const since = Math.max(mark.time, time - lease + 1);
  let [low, high] = [HEADER + list[FRONT], list.length];
  while (low < high) {
    const middle = low + Math.floor((high - low) / (2 * LEASE)) * LEASE;
    if (list[middle] < since) low = middle + LEASE;
    else high = middle;
  }
  for (let at = low; at < list.length; at += LEASE) if (list[at + ID] === mark.id && list[at + WEIGHT] > 0) return at;
  return -1;
}

function remove(list: number[], at: number): void {
  list[SUM] -= list[at + WEIGHT];
  list[at + WEIGHT] = 0;
  list[GAPS]++;
}

function compact(list: number[]): void {
  if (list[GAPS] === 0) return;
  let end = HEADER;
  for (let at = HEADER + list[FRONT]; at < list.length; at += LEASE) {
    if (list[at + WEIGHT] > 0) for (let cell = 0; cell < LEASE; cell++) list[end++] = list[at + cell];
  }
  list.length = end;
  list[GAPS] = list[FRONT] = 0;
}

/** Skips the gaps at both ends. Other gaps are removed once they are half of the list, which costs constant time each. */
function trim(list: number[]): void {
  if (list[SUM] === 0 || 2 * LEASE * list[GAPS] > list.length) {
    compact(list);
    return;
  }
  while (list[HEADER + list[FRONT] + WEIGHT] === 0) list[FRONT] += LEASE;
  for (; list[list.length - LEASE + WEIGHT] === 0; list[GAPS]--) list.length -= LEASE;
}

class LeaseList implements Algorithm<ConcurrencyRule> {
  readonly width: number = HEADER;
  readonly grows = true;
  readonly growth: Growth<ConcurrencyRule> = {
    entryWidth: LEASE,
    needsRoom: (list, _rule, { used }) => used === list[SUM],
    compact,
  };

  read(list: number[], _at: number, { lease }: ConcurrencyRule, now: number, target: number, reading: Reading): void {
    const time = Math.max(now, list[TIME]);
    let at = HEADER + list[FRONT];
    let used = list[SUM];
    for (; used > 0 && (list[at + WEIGHT] === 0 || list[at] + lease <= time); at += LEASE) used -= list[at + WEIGHT];
    reading.time = time;
    reading.used = used;
    reading.newest = list[list.length - LEASE];
    // A lease that ends after the longest hint gives the same wait as any later one.
    let excess = used - Math.max(target, 0);
    for (; excess > list[at + WEIGHT] && list[at] + lease < now + LONGEST_HINT_MS; at += LEASE)
      excess -= list[at + WEIGHT];
    reading.blocker = used === 0 ? time : list[at];
  }

  /** Ended leases are dropped only here, where the list's time moves past them. A clock that goes back cannot revive them. */
  charge(list: number[], _at: number, { lease }: ConcurrencyRule, { time }: Reading, amount: number, id: number): Mark {
    for (let at = HEADER + list[FRONT]; at < list.length && list[at] + lease <= time; at += LEASE) {
      if (list[at + WEIGHT] > 0) remove(list, at);
    }
    const mark = leaseMark(id || newLeaseId(), time, amount);
    list.push(time, mark.id, amount);
    list[TIME] = time;
    list[SUM] += amount;
    trim(list);
    return mark;
  }

  isHeld(list: number[], rule: ConcurrencyRule, reading: Reading, mark: Mark): boolean {
    return find(list, rule, reading, mark) >= 0;
  }

  renew(list: number[], rule: ConcurrencyRule, reading: Reading, mark: Mark): Mark {
    remove(list, find(list, rule, reading, mark));
    return this.charge(list, 0, rule, reading, mark.cost, mark.id);
  }

  refund(list: number[], _at: number, rule: ConcurrencyRule, reading: Reading, _amount: number, mark: Mark): void {
    const at = find(list, rule, reading, mark);
    if (at < 0) return;
    remove(list, at);
    trim(list);
  }

  expiresAt(list: number[], _at: number, { lease }: ConcurrencyRule): number {
    return list[SUM] === 0 ? list[TIME] : Math.max(list[TIME], list[list.length - LEASE] + lease);
  }

  resetAt({ lease }: ConcurrencyRule, reading: Reading, charged: number, now: number): number {
    if (charged > 0) return reading.time + lease;
    return reading.used > 0 ? reading.newest + lease : now;
  }

  retryAt({ lease }: ConcurrencyRule, reading: Reading): number {
    return reading.blocker + lease;
  }
}

export const concurrencyAlgorithm: Algorithm = /* @__PURE__ */ new LeaseList();

/** A list as it is stored: its time, its sum, and its leases without gaps. */
export function storedLeases(list: number[]): number[] {
  compact(list);
  return list.toSpliced(GAPS, HEADER - GAPS);
}

/** The reverse of {@link storedLeases}. */
export const leaseListFrom = (stored: number[]): number[] => stored.toSpliced(GAPS, 0, 0, 0);

/** Whether whole numbers from outside the process can be a list. */
export function isLeaseList(list: number[]): boolean {
  if ((list.length - HEADER) % LEASE !== 0 || list[FRONT] % LEASE !== 0 || !(list[TIME] < LATEST_TIME)) return false;
  let [sum, gaps] = [0, list[FRONT] / LEASE];
  for (let at = HEADER + list[FRONT]; at < list.length; at += LEASE) {
    if (list[at] > (list[at + LEASE] ?? list[TIME])) return false;
    sum += list[at + WEIGHT];
    if (list[at + WEIGHT] === 0) gaps++;
  }
  return sum === list[SUM] && gaps === list[GAPS] && (list.length === HEADER || list[list.length - LEASE + WEIGHT] > 0);
}

/** Options of {@link concurrency}. */
export interface ConcurrencyOptions {
  /** Slots. 0 blocks the key. */
  limit: number;
  /** A slot that is neither released nor renewed comes back after this long. Default: `'1m'`. */
  lease?: Duration | undefined;
}

const OPTIONS = ['limit', 'lease'];

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenLease = '1m'): ConcurrencyRule => {
  const limit = checkWhole('concurrency: limit', givenLimit);
  const lease = parseDuration('concurrency: lease', givenLease);
  return defineRule<ConcurrencyRule>(
    { algorithm: 'concurrency', limit, lease },
    { shape: `slots:${lease}`, capacity: limit, algorithm: concurrencyAlgorithm },
  );
});

/**
 * At most `limit` slots held at once. A slot is held until it is released, or its lease ends.
 *
 * @example
 * concurrency({ limit: 4, lease: '30s' });
 */
export function concurrency(options: ConcurrencyOptions): ConcurrencyRule {
  checkOptions('concurrency', options, OPTIONS);
  return rules.get(options.limit, options.lease);
}
