import { type Item, isSameTerms, type StoreRequest, type Terms } from '../model/request.js';
import { detach } from '../v8-layouts.js';
import { handedBackSince } from './hand-backs.js';

/** It is full at this many items. A long key counts as one more for each 64 characters. */
const MAX_WEIGHT = 32_768;

// A refusal is a row of these numbers, and then a row for each item.
const [HEARD_AT, UNTIL, HAND_BACKS, AT] = [0, 1, 2, 3];
const [COST, USED, RESET_AFTER, RETRY_AFTER] = [0, 1, 2, 3];
// An item's row also has these texts.
const [PARTITION, KEY, ROLE, STATUS] = [0, 1, 2, 3];
const ROW = 4;

/** Requests that differ may share a name, and then take turns. */
function nameOf({ items }: StoreRequest): string {
  let name = '';
  for (let index = 0; index < items.length; index++) name += items[index].partition + items[index].key;
  return name;
}

/** Refused requests and their answers, in flat arrays: objects that live this long would burden the collector. */
export class Refusals {
  readonly #firstRows = new Map<string, number>();
  readonly #numbers: number[] = [];
  readonly #texts: string[] = [];
  /** For each row: an item's terms. */
  readonly #terms: (Terms | undefined)[] = [];
  #weight = 0;

  get isFull(): boolean {
    return this.#weight >= MAX_WEIGHT;
  }

  /** It may be repeated from `heardAt` to just before `until`, unless units are handed back after `handBacks`. */
  add(request: StoreRequest, heardAt: number, until: number, handBacks: number): void {
    const { items, at } = request;
    const name = nameOf(request);
    let row = this.#firstRows.get(name);
    if (row === undefined || !this.#holds(row, request)) {
      row = this.#terms.length;
      this.#firstRows.set(detach(name), row);
      this.#weight += items.length + (name.length >> 6);
      this.#terms.push(undefined, ...items.map(({ terms }) => terms));
      this.#texts.push('', '', '', '');
      for (const { partition, key, role } of items) this.#texts.push(detach(partition), detach(key), role, '');
    }
    this.#write(row, heardAt, until, handBacks, at);
    for (const { cost, used, resetAfterMs, retryAfterMs, status } of items) {
      this.#write(++row, cost, used, resetAfterMs, retryAfterMs);
      // A repeat meets the lock-out, and does not start it.
      this.#texts[row * ROW + STATUS] = status === 'locked-out' ? 'blocked' : status;
    }
  }

  #write(row: number, ...numbers: number[]): void {
    for (let field = 0; field < ROW; field++) this.#numbers[row * ROW + field] = numbers[field];
  }

  /** Whether the refusal at this row is of the same counts, under the same rules and at the same cost. */
  #holds(first: number, { items }: StoreRequest): boolean {
    const texts = this.#texts;
    for (let index = 0; index < items.length; index++) {
      const { terms, partition, key, role, cost } = items[index];
      const known = this.#terms[first + 1 + index];
      const at = (first + 1 + index) * ROW;
      if (known === undefined || !isSameTerms(known, terms) || this.#numbers[at + COST] !== cost) return false;
      if (texts[at + KEY] !== key || texts[at + PARTITION] !== partition || texts[at + ROLE] !== role) return false;
    }
    return this.#terms.at(first + 1 + items.length) === undefined;
  }

  /** Units that come back to a count which had room change nothing. */
  #mayHaveEnded(first: number, { items }: StoreRequest): boolean {
    const soFar = this.#numbers[first * ROW + HAND_BACKS];
    for (let index = 0; index < items.length; index++) {
      const refused = this.#numbers[(first + 1 + index) * ROW + RETRY_AFTER] > 0;
      if (refused && handedBackSince(soFar, items[index])) return true;
    }
    return false;
  }

  /** Gives the request a refusal's answer, as it stands now, if one still holds. `undefined` if it knows of none. */
  repeat(request: StoreRequest, time: number): boolean | undefined {
    const first = this.#firstRows.size === 0 ? undefined : this.#firstRows.get(nameOf(request));
    if (first === undefined) return undefined;
    const numbers = this.#numbers;
    let at = first * ROW;
    const age = Math.floor(time - numbers[at + HEARD_AT]);
    if (age < 0 || time >= numbers[at + UNTIL] || !this.#holds(first, request)) return false;
    if (this.#mayHaveEnded(first, request)) return false;
    request.at = numbers[at + AT] + age;
    request.admitted = false;
    for (let index = 0; index < request.items.length; index++) {
      const item = request.items[index];
      at += ROW;
      item.used = numbers[at + USED];
      item.resetAfterMs = Math.max(numbers[at + RESET_AFTER] - age, 0);
      item.retryAfterMs = Math.max(numbers[at + RETRY_AFTER] - age, 0);
      item.status =
        item.retryAfterMs > 0 || item.role === 'report' ? (this.#texts[at + STATUS] as Item['status']) : 'open';
    }
    return true;
  }
}
