import { type KeptReceipt, KeptReceipts } from '@sluicegate/core/internal';
import { receiptBytes, storeIsFull } from './sizes.js';
import type { Usage } from './table.js';

/** What receipts need of the store whose room they share. */
interface Room {
  readonly usage: Usage;
  reclaim(now: number, enough: () => boolean): void;
  expectDeathAt(time: number): void;
}

/** Receipts that count towards a store's `maxBytes`. */
export class BoundedReceipts extends KeptReceipts {
  readonly #room: Room;
  readonly #maxBytes: number;

  constructor(room: Room, maxBytes: number) {
    super();
    this.#room = room;
    this.#maxBytes = maxBytes;
  }

  override add(receipt: KeptReceipt, now: number): void {
    const room = this.#room;
    const bytes = receiptBytes(receipt);
    const fits = (): boolean => room.usage.bytes + bytes <= this.#maxBytes;
    room.reclaim(now, fits);
    if (!fits()) throw storeIsFull('maxBytes', this.#maxBytes);
    super.add(receipt, now);
    room.usage.bytes += bytes;
    room.expectDeathAt(receipt.expiresAt);
  }

  override delete(receipt: KeptReceipt): void {
    super.delete(receipt);
    this.#room.usage.bytes -= receiptBytes(receipt);
  }
}
