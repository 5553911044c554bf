// The plainest way to keep counts: each in an array of its own, which the caller has found.
import type { Algorithm, CountState, Hold } from '../model/algorithm.js';
import type { Item, StoreRequest } from '../model/request.js';
import { blankCells, blankReading } from '../v8-layouts.js';
import { apply, type Counts, type Cursor } from './apply.js';

interface StateCursor extends Cursor {
  state: CountState;
}

export class GivenStates implements Counts<StateCursor> {
  readonly cursors: StateCursor[] = [];
  states: readonly CountState[] = [];
  refresh?: (why: 'refused' | 'booked') => boolean;

  open(_request: StoreRequest, _item: Item, index: number): StateCursor {
    const state = this.states[index];
    const { algorithm, cells } = state;
    if (index === this.cursors.length)
      this.cursors.push({ algorithm, cells, at: 0, hold: undefined, reading: blankReading(), state });
    const cursor = this.cursors[index];
    cursor.algorithm = algorithm;
    cursor.cells = cells;
    cursor.hold = state.hold;
    cursor.state = state;
    return cursor;
  }

  prepare(): void {}

  changed({ state, hold }: StateCursor, expiresAt: number): void {
    state.hold = hold;
    state.expiresAt = expiresAt;
  }
}

const given = /* @__PURE__ */ new GivenStates();

/**
 * Applies a request to the states of its counts, one for each item, and fills in its answer. Its slots get
 * `leaseId`, or new ids.
 *
 * @example
 * const bind = () => (request: StoreRequest) => applyRequest(request, request.items.map(stateOf), Date.now());
 */
export function applyRequest(
  request: StoreRequest,
  states: readonly CountState[],
  now: number,
  leaseId = 0,
): StoreRequest {
  given.states = states;
  return apply(request, given, now, leaseId);
}

/**
 * The state of a count with these fields and this hold, or of one that does not exist.
 *
 * @example
 * const state = states.get(name) ?? countState(item.terms.algorithm);
 */
export function countState(
  algorithm: Algorithm,
  cells: number[] = blankCells(algorithm.width),
  hold?: Hold,
): CountState {
  return { algorithm, cells, hold, expiresAt: -1 };
}
