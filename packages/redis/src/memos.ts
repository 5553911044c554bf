import { randomBytes } from 'node:crypto';

/**
 * Names the keys in which Redis remembers a reply in case the driver resends the batch. A name is reused once its
 * batch is answered, with a higher serial, so there are only as many as there were batches in flight.
 */
export class Memos {
  readonly #owner = randomBytes(12).toString('base64url');
  readonly #free: string[] = [];
  #made = 0;
  #serial = 0;

  take(): { name: string; serial: number } {
    return { name: this.#free.pop() ?? `reply|${this.#owner}|${this.#made++}`, serial: ++this.#serial };
  }

  release(name: string): void {
    this.#free.push(name);
  }
}
