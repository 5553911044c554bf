// A server decides and writes. Applying the same batch to the states that it found gives each call's answer.
import { apply } from '../algorithms/apply.js';
import { countState, GivenStates } from '../algorithms/count-states.js';
import { fieldsOf } from '../algorithms/holds.js';
import { type StoreError, unreadableState } from '../errors.js';
import type { CountState } from '../model/algorithm.js';
import type { Batch, Reply, Run } from '../model/batch.js';
import type { StoreRequest } from '../model/request.js';
import type { CallRun, PendingBatch } from './pending-batch.js';
import { REPORTED, ReportedCount } from './reported-counts.js';
import { isField, isValidState } from './stored-states.js';

/** Applies a batch's runs, in order, to the states in a reply. It throws if the reply cannot be true. */
export class Replay {
  /** One for each count, or the reason why it has none. */
  readonly states: (CountState | 'unreadable' | 'busy')[];
  readonly #now: number;
  readonly #logReadings: readonly number[] | undefined;
  #readingsTaken = 0;
  #places: readonly number[] = [];
  #leaseId = 0;
  /** The states of the present run. */
  readonly #current: CountState[] = [];
  readonly #counts = new GivenStates();
  #admittedSinceReading = false;
  /** Whether the last reading is as of a booking, and so no use to the run's next call. */
  #hasReadAhead = false;
  /** Which of the run's items has a count that the server found damaged, or -1. */
  #damagedItem = -1;

  constructor({ counts }: Batch, { now, states, holds, logReadings }: Reply) {
    if (states.length !== counts.length)
      throw new Error(`the reply has ${states.length} states for ${counts.length} counts`);
    this.#now = now;
    this.#counts.states = this.#current;
    this.#counts.refresh = this.#refresh;
    this.#logReadings = logReadings;
    this.states = counts.map(({ terms }, place) => {
      const { algorithm, series, rule } = terms;
      const state = states[place];
      if (state === 'unreadable' || state === 'busy') return state;
      const hold = holds?.[place];
      if (hold !== undefined && !fieldsOf(hold).every(isField)) throw unreadableState(series);
      const reported = logReadings && REPORTED[rule.algorithm];
      if (reported !== undefined) return countState(reported, undefined, hold);
      // The server has decided on this state, so the rest of the batch cannot be replayed either.
      if (state !== undefined && !(Array.isArray(state) && isValidState(terms, state))) throw unreadableState(series);
      return countState(algorithm, state, hold);
    });
  }

  /** Moves on to a run. Returns the place of a count that kept the server from running it, or else -1. */
  begin({ places, firstLeaseId }: Run): number {
    for (let index = 0; index < places.length; index++) {
      const state = this.states[places[index]];
      if (typeof state === 'string') return places[index];
      this.#current[index] = state;
    }
    this.#places = places;
    this.#leaseId = firstLeaseId;
    if (this.#logReadings !== undefined) this.#takeReadings(this.#logReadings);
    return -1;
  }

  /** Answers the run's next request. Returns the place of a count that the server found damaged, or else -1. */
  answer(request: StoreRequest): number {
    if (this.#hasReadAhead) this.#takeReadings(this.#logReadings as readonly number[]);
    apply(request, this.#counts, this.#now, this.#leaseId++);
    if (request.admitted) this.#admittedSinceReading = true;
    const damaged = this.#damagedItem;
    // Forgetting a count needs none of its entries.
    return damaged < 0 || request.items[damaged].role === 'clear' ? -1 : this.#places[damaged];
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
    this.#damagedItem = -1;
    for (let index = 0; index < this.#places.length; index++) {
      const { algorithm, cells } = this.#current[index];
      if (!(algorithm instanceof ReportedCount)) continue;
      if (this.#readingsTaken + algorithm.width > readings.length) throw new Error("the reply lacks a log's reading");
      for (let cell = 0; cell < algorithm.width; cell++) cells[cell] = readings[this.#readingsTaken++];
      if (algorithm.isDamaged(cells)) this.#damagedItem = index;
    }
  }
}

/** Answers a batch's calls from a reply. Returns the runs that the server left out as busy. */
export function deliver(batch: PendingBatch, reply: Reply): CallRun[] {
  const replay = new Replay(batch, reply);
  const busy: CallRun[] = [];
  for (const run of batch.runs) {
    const obstacle = replay.begin(run);
    if (obstacle >= 0 && replay.states[obstacle] === 'busy') {
      busy.push(run);
      continue;
    }
    let error: StoreError | undefined;
    for (const call of run.calls) {
      const damaged = obstacle >= 0 ? obstacle : replay.answer(call.request);
      if (damaged < 0) call.resolve(call.request);
      else {
        error ??= unreadableState(batch.counts[damaged].terms.series);
        call.reject(error);
      }
    }
  }
  return busy;
}
