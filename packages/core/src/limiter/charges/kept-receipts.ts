import type { KeptReceipt, Receipts } from '../../model/store.js';
import { SortedSet } from '../../sorted-set.js';

/** One sweep drops at most this many, so that no call is held up for long. */
const MOST_SWEPT = 256;

const expiresBefore = (one: KeptReceipt, other: KeptReceipt): boolean =>
  one.expiresAt < other.expiresAt || (one.expiresAt === other.expiresAt && one.name < other.name);

/** The receipts of a store inside the process. It has no timer: each new one drops some that have expired. */
export class KeptReceipts implements Receipts {
  readonly #byName = new Map<string, KeptReceipt>();
  readonly #byExpiry = new SortedSet<KeptReceipt>(expiresBefore);

  get nextExpiry(): number {
    return this.#byExpiry.first?.expiresAt ?? Infinity;
  }

  add(receipt: KeptReceipt, now: number): void {
    this.sweep(now);
    this.#byName.set(receipt.name, receipt);
    this.#byExpiry.add(receipt);
  }

  get(name: string): KeptReceipt | undefined {
    return this.#byName.get(name);
  }

  delete(receipt: KeptReceipt): void {
    this.#byName.delete(receipt.name);
    this.#byExpiry.delete(receipt);
  }

  sweep(now: number): void {
    for (let swept = 0; swept < MOST_SWEPT && this.nextExpiry <= now; swept++) {
      this.delete(this.#byExpiry.first as KeptReceipt);
    }
  }

  clear(): void {
    for (const receipt of this.#byName.values()) this.delete(receipt);
  }
}
