// The arguments of the deciding functions, and their replies.
import {
  type Batch,
  type Hold,
  type Intent,
  type Item,
  type Mistimed,
  type OldState,
  type Reply,
  type Run,
  serverTerms,
  type Timing,
} from '@sluicegate/core';
import { ALGORITHM_CODES, hasMark, haveSameTerms, holdFrom, ROLE_CODES, writesTo } from '@sluicegate/core/internal';
import type { Arguments } from './function-caller.js';
import type { Groups } from './groups.js';
import { SEVERAL_ALGORITHMS } from './sql/decide-as-set.js';

/** A batch's rows. Every process locks them in the order of their ids, so that none can deadlock. */
export interface Rows {
  readonly ids: readonly string[];
  /** The places of the batch's counts, in that order. */
  readonly order: readonly number[];
}

export function rowsOf(ids: readonly string[]): Rows {
  return { ids, order: ids.map((_, place) => place).sort((a, b) => (ids[a] < ids[b] ? -1 : 1)) };
}

const list = (values: readonly unknown[]): string => `{${values.join()}}`;
const idList = ({ ids, order }: Rows): string => `{"${order.map((place) => ids[place]).join('","')}"}`;

/** The rows of a log and of slots have fields of their own, since their entries are elsewhere. */
const WIDTHS = { gcra: 6, fixedWindow: 2, slidingLog: 5, concurrency: 6 };

export function timingArguments({ clock, notBefore, deadline }: Timing, patienceMs: number): Arguments {
  return [clock === undefined ? null : `${clock}`, `${notBefore}`, `${deadline}`, `${patienceMs}`];
}

/** The durations for which a refusal by this item might lock its count out. */
const lockoutOf = ({ role, terms }: Item, { locksOut }: Intent): readonly number[] | undefined =>
  locksOut && role === 'fit' ? terms.rule.lockout : undefined;

/** The arguments `terms` and `lockouts`, and each run's first row in `terms`. */
function termsOf(
  runs: readonly Run[],
  timing: Timing,
): { terms: string; lockouts: string | null; firstRows: number[] } {
  const rows: string[] = [];
  const firstRows: number[] = [];
  const lockouts: number[] = [];
  const row = (item: Item, intent: Intent): string => {
    const { terms, role, cost, mark } = item;
    const { limit, capacity, period, offset } = serverTerms(terms, timing);
    const marks =
      hasMark(role) && mark ? `${mark.id},${mark.time},${mark.cost},${mark.total},${mark.rate}` : '0,0,0,0,0';
    const lockout = lockoutOf(item, intent);
    const durations = lockout === undefined ? '0,0' : `${lockouts.length + 1},${lockouts.push(...lockout)}`;
    const maxDelayMs = Math.min(intent.maxDelayMs, Number.MAX_SAFE_INTEGER);
    const codes = `${ALGORITHM_CODES[terms.rule.algorithm]},${WIDTHS[terms.rule.algorithm]},${ROLE_CODES[role]}`;
    const rule = `${limit},${capacity},${period},${offset}`;
    return `{${codes},${rule},${cost},${marks},${intent.blockMs},${maxDelayMs},${durations}}`;
  };
  for (const [index, { items, intent }] of runs.entries()) {
    const same = index > 0 && runs[index - 1].intent === intent && haveSameTerms(runs[index - 1].items, items);
    firstRows.push(same ? firstRows[index - 1] : rows.length + 1);
    if (!same) for (const item of items) rows.push(row(item, intent));
  }
  return { terms: list(rows), lockouts: lockouts.length === 0 ? null : list(lockouts), firstRows };
}

export function oneArguments({ runs }: Batch, { ids }: Rows, timing: Timing): Arguments {
  const [{ items, intent, repeats, firstLeaseId }] = runs;
  const [item] = items;
  const { limit, capacity, period, offset } = serverTerms(item.terms, timing);
  const reconsiders = item.cost <= capacity && (intent.maxDelayMs > 0 || lockoutOf(item, intent) !== undefined);
  const values = [
    ids[0],
    `${repeats}`,
    `${item.cost}`,
    `${limit}`,
    `${capacity}`,
    `${period}`,
    `${offset}`,
    `${reconsiders}`,
  ];
  if (item.terms.rule.algorithm === 'concurrency') values.push(`${firstLeaseId}`);
  return values;
}

export function setArguments({ runs, counts }: Batch, rows: Rows, groups: Groups, timing: Timing): Arguments {
  const { terms, firstRows } = termsOf(runs, timing);
  const termsRows = new Array<number>(rows.ids.length);
  for (const [index, { items, places }] of runs.entries()) {
    for (let item = 0; item < places.length; item++) {
      if (items[item].role === 'fit') termsRows[places[item]] = firstRows[index] + item;
      else termsRows[places[item]] ??= firstRows[index] + item;
    }
  }
  const byRow = (values: readonly number[]): string => list(rows.order.map((place) => values[place]));
  const { numbers, amounts, repeats, merged } = groups;
  const { algorithm } = counts[0].terms.rule;
  const algorithms = counts.every(({ terms }) => terms.rule.algorithm === algorithm)
    ? ALGORITHM_CODES[algorithm]
    : SEVERAL_ALGORITHMS;
  return [
    idList(rows),
    byRow(numbers),
    byRow(termsRows),
    byRow(amounts),
    list(repeats),
    `${merged}`,
    terms,
    `${algorithms}`,
  ];
}

export function orderArguments({ runs, counts }: Batch, rows: Rows, patient: boolean, timing: Timing): Arguments {
  const { terms, lockouts, firstRows } = termsOf(runs, timing);
  const rowOf = new Array<number>(counts.length);
  for (const [row, place] of rows.order.entries()) rowOf[place] = row + 1;
  const mayCharge = counts.map(() => 'f');
  const steps: number[] = [];
  for (const [index, { items, places, repeats, firstLeaseId }] of runs.entries()) {
    steps.push(repeats, items.length, firstRows[index], firstLeaseId);
    for (const [item, place] of places.entries()) {
      steps.push(rowOf[place]);
      if (writesTo(items[item])) mayCharge[rowOf[place] - 1] = 't';
    }
  }
  const rules = rows.order.map((place) => counts[place].terms.rule);
  const algorithms = list(rules.map(({ algorithm }) => ALGORITHM_CODES[algorithm]));
  const widths = list(rules.map(({ algorithm }) => WIDTHS[algorithm]));
  const periods = list(rules.map((rule) => (rule.algorithm === 'gcra' ? rule.period : 0)));
  return [idList(rows), algorithms, widths, periods, list(mayCharge), list(steps), terms, lockouts, `${patient}`];
}

export function decode(text: string, { order }: Rows): Mistimed | (Reply & { readonly rowsCreated: number }) {
  const [now, rowsCreated, logReadings, ...byRow] = JSON.parse(`[${text.replaceAll('{', '[').replaceAll('}', ']')}]`);
  if (rowsCreated === undefined) return { now };
  if (byRow.length !== order.length) throw new Error(`the reply has ${byRow.length} rows, not ${order.length}`);
  const states = new Array<OldState>(order.length);
  let holds: (Hold | undefined)[] | undefined;
  for (let row = 0; row < order.length; row++) {
    let state = byRow[row];
    if (Array.isArray(state[0])) {
      holds ??= new Array<Hold | undefined>(order.length);
      holds[order[row]] = holdFrom(state[1]);
      state = state[0];
    }
    states[order[row]] = state.length === 0 ? undefined : state;
  }
  return { now, states, holds, logReadings, rowsCreated };
}
