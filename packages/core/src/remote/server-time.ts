import { type Clock, readClock } from '../clock.js';
import type { Batch } from '../store.js';
import type { CountIndex } from './counts.js';
import { encode, type Program, type Reply } from './wire.js';

const NO_DEADLINE = 2 ** 52;
/** One try to learn the server's time, one to run, and a few for windows that end or loops that pause meanwhile. */
const MAX_TRIES = 6;

/** Sends a program. `now` is set when the store has a clock; otherwise the server reads its own. */
export type Send = (program: Program, now: number | undefined) => Promise<Reply>;

/**
 * Gives each batch a deadline in its server's time, so that a batch that the limiter has given up on cannot run later.
 * The time is learned from replies. Each gives a lower bound, so a deadline errs on the early side.
 */
export class ServerTime {
  readonly #clock: Clock | undefined;
  /** By lane: the server's time less `performance.now()`. */
  readonly #offsets = new Map<string, number>();

  constructor(clock: Clock | undefined) {
    this.#clock = clock;
  }

  /** Sends the batch until the server runs it or the limiter gives up, and returns the last reply. */
  async run(batch: Batch, index: CountIndex, send: Send): Promise<Reply> {
    const { route } = batch;
    if (this.#clock !== undefined) {
      const now = readClock(this.#clock);
      return send(encode(index, now, NO_DEADLINE), now);
    }
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const offset = this.#offsets.get(route.lane);
      const sentAt = performance.now();
      const now = offset === undefined ? Date.now() : sentAt + offset;
      const deadline = offset === undefined ? 0 : Math.floor(now + batch.timeLeft());
      const reply = await send(encode(index, Math.floor(now), deadline), undefined);
      if (reply === undefined) return reply;
      this.#learn(route.lane, reply[0], sentAt);
      if (reply[1] === 1 || batch.signal.aborted) return reply;
      batch.renew();
    }
    throw new Error(`the server's time had passed the deadline on ${MAX_TRIES} tries in a row`);
  }

  /** A reply that was read late says little, so what was known stands unless the reply rules it out. */
  #learn(lane: string, serverTime: number, sentAt: number): void {
    const least = serverTime - performance.now();
    const known = this.#offsets.get(lane) ?? least;
    this.#offsets.set(lane, known <= serverTime + 1 - sentAt ? Math.max(known, least) : least);
  }
}
