// A server decides and writes. Applying the same batch to the states that it found gives each call's answer.
import { applyRequest, countState } from '../algorithms/count-states.js';
import { SlidingLog } from '../algorithms/sliding-log.js';
import type { CountState, Reading } from '../model/algorithm.js';
import type { Batch, Reply, Run } from '../model/batch.js';
import type { StoreRequest } from '../model/request.js';
import type { SlidingLogRule } from '../model/rule.js';

const [USED, TIME, NEWEST, BLOCKER] = [0, 1, 2, 3];
const LOG_READING = 4;

/** A log whose entries stayed on the server. Its cells are the server's reading. */
class ReportedLog extends SlidingLog {
  override readonly width: number = LOG_READING;

  override read(cells: number[], _at: number, _rule: SlidingLogRule, _now: number, _cost: number, to: Reading): void {
    to.used = cells[USED];
    to.time = cells[TIME];
    to.era = cells[TIME];
    to.newest = cells[NEWEST];
    to.blocker = cells[BLOCKER];
  }

  override charge(cells: number[], _at: number, _rule: SlidingLogRule, _reading: Reading, amount: number): void {
    cells[USED] += amount;
  }

  override refund(): void {}
}

const reportedLog = /* @__PURE__ */ new ReportedLog();

/** Applies a batch's runs, in order, to the states in a reply. */
export class Replay {
  /** One for each count, or the reason why it has none. */
  readonly states: (CountState | 'unreadable' | 'busy')[];
  readonly #now: number;
  readonly #logReadings: readonly number[] | undefined;
  #readingsTaken = 0;
  readonly #current: CountState[] = [];
  #admittedSinceReading = false;

  constructor({ counts }: Batch, { now, states, logReadings }: Reply) {
    if (states.length !== counts.length) throw new Error(`${states.length} states for ${counts.length} counts`);
    this.#now = now;
    this.#logReadings = logReadings;
    this.states = counts.map(({ terms: { algorithm } }, place) => {
      const state = states[place];
      if (typeof state === 'string') return state;
      if (algorithm.grows && logReadings !== undefined) return countState(reportedLog);
      if (state === undefined) return countState(algorithm);
      const whole = algorithm.grows ? state.length >= algorithm.width : state.length === algorithm.width;
      return whole ? countState(algorithm, state) : 'unreadable';
    });
  }

  /** Moves on to a run. Returns the place of a count that kept the server from running it, or else -1. */
  begin({ places }: Run): number {
    for (let index = 0; index < places.length; index++) {
      const state = this.states[places[index]];
      if (typeof state === 'string') return places[index];
      this.#current[index] = state;
    }
    if (this.#logReadings !== undefined) this.#takeReadings(this.#logReadings, places.length);
    return -1;
  }

  /** Answers the run's next request. */
  answer(request: StoreRequest): StoreRequest {
    applyRequest(request, this.#current, this.#now);
    if (request.admitted) this.#admittedSinceReading = true;
    else if (this.#admittedSinceReading && this.#logReadings !== undefined) {
      this.#takeReadings(this.#logReadings, request.items.length);
      applyRequest(request, this.#current, this.#now);
    }
    return request;
  }

  #takeReadings(readings: readonly number[], itemCount: number): void {
    this.#admittedSinceReading = false;
    for (let index = 0; index < itemCount; index++) {
      const { algorithm, cells } = this.#current[index];
      if (algorithm !== reportedLog) continue;
      if (this.#readingsTaken + LOG_READING > readings.length) throw new Error("a log's reading is missing");
      for (let cell = 0; cell < LOG_READING; cell++) cells[cell] = readings[this.#readingsTaken++];
    }
  }
}
