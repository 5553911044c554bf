import { upsert } from '@sluicegate/core/internal';
import { randomName } from './runtime.js';

/** A key in which Redis remembers a reply, in case the driver resends the batch. */
export interface ReplyKey {
  readonly name: string;
  /** Cleared once its batch is answered. */
  isInUse: boolean;
}

/** A name is reused, with a higher serial, so a hash tag has only as many as it had batches in flight. */
export class ReplyKeys {
  /** Drawn on first use, since workerd allows no randomness while a module loads. */
  #owner: string | undefined;
  readonly #byTag = new Map<string, ReplyKey[]>();
  #serial = 0;

  nextSerial(): number {
    return ++this.#serial;
  }

  take(tag: string): ReplyKey {
    this.#owner ??= randomName();
    const keys = upsert(this.#byTag, tag, () => []);
    let key = keys.find(({ isInUse }) => !isInUse);
    if (key === undefined) {
      key = { name: ['reply', this.#owner, keys.length].join('|'), isInUse: false };
      keys.push(key);
    }
    key.isInUse = true;
    return key;
  }
}
