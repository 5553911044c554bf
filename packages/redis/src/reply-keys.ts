import { randomBytes } from 'node:crypto';
import { upsert } from '@sluicegate/core/internal';

/**
 * Names the keys in which Redis remembers a reply in case the driver resends the batch. A name is reused once its
 * batch is answered, with a higher serial, so a hash tag has only as many as it had batches in flight.
 */
export class ReplyKeys {
  /** Drawn on first use, since workerd allows no randomness while a module loads. */
  #owner: string | undefined;
  readonly #byTag = new Map<string, { readonly free: string[]; made: number }>();
  #serial = 0;

  nextSerial(): number {
    return ++this.#serial;
  }

  take(tag: string): string {
    this.#owner ??= randomBytes(12).toString('base64url');
    const names = upsert(this.#byTag, tag, () => ({ free: [], made: 0 }));
    return names.free.pop() ?? ['reply', this.#owner, names.made++].join('|');
  }

  release(tag: string, name: string): void {
    this.#byTag.get(tag)?.free.push(name);
  }
}
