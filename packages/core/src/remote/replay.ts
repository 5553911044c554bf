// A server decides and writes. Applying the same batch to the states that it found gives each call's answer.
import { MAX_USED } from '../algorithms/arithmetic.js';
import { applyRefreshing, countState } from '../algorithms/count-states.js';
import { fieldsOf } from '../algorithms/holds.js';
import { SlidingLog } from '../algorithms/sliding-log.js';
import { unreadableState } from '../errors.js';
import type { CountState, Reading } from '../model/algorithm.js';
import type { Batch, Reply, Run } from '../model/batch.js';
import type { StoreRequest } from '../model/request.js';
import type { SlidingLogRule } from '../model/rule.js';
import { isField, isSound } from './soundness.js';

const [USED, TIME, NEWEST, BLOCKER] = [0, 1, 2, 3];
const LOG_READING = 4;

/** A log whose entries stayed on the server. Its cells are the server's reading. */
class ReportedLog extends SlidingLog {
  override readonly width: number = LOG_READING;

  override read(cells: number[], _at: number, _rule: SlidingLogRule, _now: number, _target: number, to: Reading): void {
    to.used = cells[USED];
    to.time = cells[TIME];
    to.era = cells[TIME];
    to.total = 0;
    to.newest = cells[NEWEST];
    to.blocker = cells[BLOCKER];
  }

  override charge(cells: number[], _at: number, _rule: SlidingLogRule, { time }: Reading, amount: number): void {
    cells[USED] += amount;
    cells[NEWEST] = time;
  }

  override weightOf(cells: number[]): number {
    return cells[BLOCKER];
  }

  /** For a refund, `BLOCKER` holds the marked entry's weight. */
  override refund(cells: number[], _at: number, _rule: SlidingLogRule, _reading: Reading, amount: number): void {
    cells[BLOCKER] = Math.max(cells[BLOCKER] - amount, 0);
  }

  /** A server neither books nor locks out on a log that is damaged. */
  override retryAt(rule: SlidingLogRule, reading: Reading): number {
    return reading.used > MAX_USED ? Infinity : super.retryAt(rule, reading);
  }
}

const reportedLog = /* @__PURE__ */ new ReportedLog();

/** Applies a batch's runs, in order, to the states in a reply. It throws if the reply cannot be true. */
export class Replay {
  /** One for each count, or the reason why it has none. */
  readonly states: (CountState | 'unreadable' | 'busy')[];
  readonly #now: number;
  readonly #logReadings: readonly number[] | undefined;
  #readingsTaken = 0;
  #places: readonly number[] = [];
  readonly #current: CountState[] = [];
  #admittedSinceReading = false;
  /** Whether the last reading is as of a booking, and so no use to the run's next call. */
  #hasReadAhead = false;
  #damagedLog = -1;

  constructor({ counts }: Batch, { now, states, holds, logReadings }: Reply) {
    if (states.length !== counts.length)
      throw new Error(`the reply has ${states.length} states for ${counts.length} counts`);
    this.#now = now;
    this.#logReadings = logReadings;
    this.states = counts.map(({ terms }, place) => {
      const { algorithm, series } = terms;
      const state = states[place];
      if (state === 'unreadable' || state === 'busy') return state;
      const hold = holds?.[place];
      if (hold !== undefined && !fieldsOf(hold).every(isField)) throw unreadableState(series);
      if (algorithm.grows && logReadings !== undefined) return countState(reportedLog, undefined, hold);
      // The server has decided on it, so nothing that it did after that can be worked out.
      if (state !== undefined && !(Array.isArray(state) && isSound(terms, state))) throw unreadableState(series);
      return countState(algorithm, state, hold);
    });
  }

  /** Moves on to a run. Returns the place of a count that kept the server from running it, or else -1. */
  begin({ places }: Run): number {
    for (let index = 0; index < places.length; index++) {
      const state = this.states[places[index]];
      if (typeof state === 'string') return places[index];
      this.#current[index] = state;
    }
    this.#places = places;
    if (this.#logReadings !== undefined) this.#takeReadings(this.#logReadings);
    return -1;
  }

  /** Answers the run's next request. Returns the place of a log that the server found damaged, or else -1. */
  answer(request: StoreRequest): number {
    if (this.#hasReadAhead) this.#takeReadings(this.#logReadings as readonly number[]);
    applyRefreshing(request, this.#current, this.#now, this.#refresh);
    if (request.admitted) this.#admittedSinceReading = true;
    // Forgetting a log needs none of its entries.
    return request.items[0].role === 'clear' ? -1 : this.#damagedLog;
  }

  /** The server read the logs again if it refused what was left of a run, and for each booking. */
  readonly #refresh = (why: 'refused' | 'booked'): boolean => {
    if (this.#logReadings === undefined || (why === 'refused' && !this.#admittedSinceReading)) return false;
    this.#takeReadings(this.#logReadings);
    this.#hasReadAhead = why === 'booked';
    return true;
  };

  #takeReadings(readings: readonly number[]): void {
    this.#admittedSinceReading = false;
    this.#hasReadAhead = false;
    this.#damagedLog = -1;
    for (let index = 0; index < this.#places.length; index++) {
      const { algorithm, cells } = this.#current[index];
      if (algorithm !== reportedLog) continue;
      if (this.#readingsTaken + LOG_READING > readings.length) throw new Error("the reply lacks a log's reading");
      for (let cell = 0; cell < LOG_READING; cell++) cells[cell] = readings[this.#readingsTaken++];
      if (cells[USED] > MAX_USED || !cells.every(isField)) this.#damagedLog = this.#places[index];
    }
  }
}
