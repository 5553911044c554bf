import { startTimer } from '../../clock.js';
import type { Clock } from '../../model/clock.js';
import { upsert } from '../../upsert.js';
import { Line } from './line.js';
import { OpenQuestions } from './open-questions.js';
import { Ranks } from './ranks.js';
import { SlotQueue } from './slot-queue.js';
import type { SharedCount } from './standing.js';

/** Up to this many lines are woken by every hand-back. */
const FEW_LINES = 100;
/** More are left to sleep this long for each of them after a waking, which is several times what their attempts cost. */
const REST_MS_A_LINE = 0.25;

/** The lines that need one count. A stream of small refunds must not have a crowd of them ask again for each. */
export class LinesOnCount {
  /** By the count's full name, since counts that share a fingerprint must not hold each other up. */
  readonly #counts = new Map<string, SharedCount>();
  readonly #lines = new Set<Line>();
  readonly #bucket: string;
  readonly #clock: Clock | undefined;
  #cancelRest: (() => void) | undefined;
  #isWakingOwed = false;

  constructor(bucket: string, clock: Clock | undefined) {
    this.#bucket = bucket;
    this.#clock = clock;
  }

  countNamed(name: string): SharedCount {
    return upsert(this.#counts, name, () => ({
      ranks: new Ranks((below) => this.wake(below)),
      questions: new OpenQuestions(),
      slotQueue: new SlotQueue(this.#bucket),
    }));
  }

  add(line: Line): void {
    this.#lines.add(line);
  }

  /** Returns whether any line is left. */
  remove(line: Line): boolean {
    this.#lines.delete(line);
    if (this.#lines.size === 0) this.#cancelRest?.();
    return this.#lines.size > 0;
  }

  /** Wakes the lines whose priority is `below` this. Those that queue for a slot are woken in turn, and never rest. */
  wake(below: number = Infinity): void {
    for (const { slotQueue } of this.#counts.values()) slotQueue.offer(below);
    this.#wakeOthers(below);
  }

  #wakeOthers(below: number): void {
    this.#isWakingOwed = this.#cancelRest !== undefined;
    if (this.#isWakingOwed) return;
    const others = [...this.#lines].filter((line) => !line.isQueuedFor(this.#bucket));
    for (const line of others.sort(Line.bySeniority)) line.wake(this.#bucket, below);
    if (this.#lines.size <= FEW_LINES) return;
    const endRest = (): void => {
      this.#cancelRest = undefined;
      if (this.#isWakingOwed) this.#wakeOthers(Infinity);
    };
    this.#cancelRest = startTimer(this.#clock, Math.ceil(this.#lines.size * REST_MS_A_LINE), endRest, endRest);
  }
}
