// The arguments of the deciding functions, and their replies.
import {
  type Batch,
  type Item,
  type Mistimed,
  type OldState,
  type Reply,
  type Run,
  serverTerms,
  type Timing,
} from '@sluicegate/core';
import { ALGORITHM_CODES, haveSameTerms, ROLE_CODES } from '@sluicegate/core/internal';
import type { Arguments } from './function-caller.js';
import type { Groups } from './groups.js';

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

export function timingArguments({ clock, notBefore, deadline }: Timing, patienceMs: number): Arguments {
  return [clock === undefined ? null : `${clock}`, `${notBefore}`, `${deadline}`, `${patienceMs}`];
}

/** The argument `terms`, and each run's first row in it. */
function termsOf(runs: readonly Run[], timing: Timing): { terms: string; firstRows: number[] } {
  const rows: string[] = [];
  const firstRows: number[] = [];
  const row = ({ terms, role, cost, era, total }: Item): string => {
    const { limit, capacity, period, offset } = serverTerms(terms, timing);
    const marks = role === 'refund' ? `${era},${total}` : '0,0';
    return `{${ALGORITHM_CODES[terms.rule.algorithm]},${ROLE_CODES[role]},${limit},${capacity},${period},${offset},${cost},${marks}}`;
  };
  for (const [index, { items }] of runs.entries()) {
    const same = index > 0 && haveSameTerms(runs[index - 1].items, items);
    firstRows.push(same ? firstRows[index - 1] : rows.length + 1);
    if (!same) rows.push(...items.map(row));
  }
  return { terms: list(rows), firstRows };
}

export function oneArguments({ runs: [{ items, repeats }] }: Batch, { ids }: Rows, timing: Timing): Arguments {
  const { limit, capacity, period, offset } = serverTerms(items[0].terms, timing);
  return [ids[0], `${repeats}`, `${items[0].cost}`, `${limit}`, `${capacity}`, `${period}`, `${offset}`];
}

export function setArguments({ runs }: Batch, rows: Rows, groups: Groups, timing: Timing): Arguments {
  const { terms, firstRows } = termsOf(runs, timing);
  const termsRows = new Array<number>(rows.ids.length);
  for (const [index, { places }] of runs.entries()) {
    for (let item = 0; item < places.length; item++) termsRows[places[item]] = firstRows[index] + item;
  }
  const byRow = (values: readonly number[]): string => list(rows.order.map((place) => values[place]));
  const { numbers, costs, repeats, merged } = groups;
  return [idList(rows), byRow(numbers), byRow(termsRows), byRow(costs), list(repeats), `${merged}`, terms];
}

export function orderArguments({ runs, counts }: Batch, rows: Rows, patient: boolean, timing: Timing): Arguments {
  const { terms, firstRows } = termsOf(runs, timing);
  const rowOf = new Array<number>(counts.length);
  for (const [row, place] of rows.order.entries()) rowOf[place] = row + 1;
  const mayCharge = counts.map(() => 'f');
  const steps: number[] = [];
  for (const [index, { items, places, repeats }] of runs.entries()) {
    steps.push(repeats, items.length, firstRows[index]);
    for (const [item, { role, cost }] of items.entries()) {
      steps.push(rowOf[places[item]]);
      if (cost > 0 && (role === 'fit' || role === 'force')) mayCharge[rowOf[places[item]] - 1] = 't';
    }
  }
  // A log's row holds five fields, and its entries are elsewhere.
  const widths = rows.order
    .map((place) => counts[place].terms.algorithm)
    .map(({ grows, width }) => (grows ? 5 : width));
  return [idList(rows), list(widths), list(mayCharge), list(steps), terms, `${patient}`];
}

export function decode(text: string, { order }: Rows): Mistimed | (Reply & { readonly rowsCreated: number }) {
  const [now, rowsCreated, logReadings, ...byRow] = JSON.parse(`[${text.replaceAll('{', '[').replaceAll('}', ']')}]`);
  if (rowsCreated === undefined) return { now };
  if (byRow.length !== order.length) throw new Error(`the reply has ${byRow.length} rows, not ${order.length}`);
  const states = new Array<OldState>(order.length);
  for (let row = 0; row < order.length; row++) states[order[row]] = byRow[row].length === 0 ? undefined : byRow[row];
  return { now, states, logReadings, rowsCreated };
}
