import { isSameTerms, type StoreRequest, type Terms } from '../model/request.js';
import { detach } from '../v8-layouts.js';
import { handedBackSince } from './hand-backs.js';

/** It is full at this many items. A long key counts as one more for each 64 characters. */
const MAX_WEIGHT = 32_768;

// A refusal is a row of these, and then a row for each item.
const [HEARD_AT, UNTIL, HAND_BACKS, AT] = [0, 1, 2, 3];
const [COST, USED, RESET_AFTER, RETRY_AFTER] = [0, 1, 2, 3];
const ROW = 4;

/** Requests that differ may share a name, and then take turns. */
function nameOf({ partition, items }: StoreRequest): string {
  let name = partition;
  for (let index = 0; index < items.length; index++) name += items[index].key;
  return name;
}

/** Refused requests and their answers, in flat arrays: objects that live this long would burden the collector. */
export class Refusals {
  readonly #firstRows = new Map<string, number>();
  readonly #numbers: number[] = [];
  /** For each row: a refusal's partition, or an item's key. */
  readonly #texts: string[] = [];
  /** For each row: an item's terms. */
  readonly #terms: (Terms | undefined)[] = [];
  #weight = 0;

  get isFull(): boolean {
    return this.#weight >= MAX_WEIGHT;
  }

  /** It may be repeated from `heardAt` to just before `until`, unless units are handed back after `handBacks`. */
  add(request: StoreRequest, heardAt: number, until: number, handBacks: number): void {
    const { partition, items, at } = request;
    const name = nameOf(request);
    let row = this.#firstRows.get(name);
    if (row === undefined || !this.#holds(row, request)) {
      row = this.#texts.length;
      this.#firstRows.set(detach(name), row);
      this.#weight += items.length + (name.length >> 6);
    }
    this.#write(row, partition, undefined, heardAt, until, handBacks, at);
    for (const { key, terms, cost, used, resetAfterMs, retryAfterMs } of items) {
      this.#write(++row, key, terms, cost, used, resetAfterMs, retryAfterMs);
    }
  }

  #write(row: number, text: string, terms: Terms | undefined, ...numbers: number[]): void {
    this.#texts[row] ??= detach(text);
    this.#terms[row] = terms;
    for (let field = 0; field < ROW; field++) this.#numbers[row * ROW + field] = numbers[field];
  }

  /** Whether the refusal at this row is of the same counts, under the same rules and at the same cost. */
  #holds(first: number, { partition, items }: StoreRequest): boolean {
    for (let index = 0; index < items.length; index++) {
      const { terms, key, cost } = items[index];
      const row = first + 1 + index;
      const known = this.#terms[row];
      if (known === undefined || !isSameTerms(known, terms)) return false;
      if (this.#texts[row] !== key || this.#numbers[row * ROW + COST] !== cost) return false;
    }
    return this.#texts[first] === partition && this.#terms.at(first + 1 + items.length) === undefined;
  }

  /** Gives the request a refusal's answer, as it stands now, if one still holds. `undefined` if it knows of none. */
  repeat(request: StoreRequest, time: number): boolean | undefined {
    const first = this.#firstRows.size === 0 ? undefined : this.#firstRows.get(nameOf(request));
    if (first === undefined) return undefined;
    const numbers = this.#numbers;
    let at = first * ROW;
    const age = Math.floor(time - numbers[at + HEARD_AT]);
    if (age < 0 || time >= numbers[at + UNTIL] || !this.#holds(first, request)) return false;
    if (handedBackSince(numbers[at + HAND_BACKS], request)) return false;
    request.at = numbers[at + AT] + age;
    request.admitted = false;
    for (let index = 0; index < request.items.length; index++) {
      const item = request.items[index];
      at += ROW;
      item.used = numbers[at + USED];
      item.resetAfterMs = Math.max(numbers[at + RESET_AFTER] - age, 0);
      item.retryAfterMs = Math.max(numbers[at + RETRY_AFTER] - age, 0);
    }
    return true;
  }
}
