// Which batches each deciding function takes, its arguments, and the reply.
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
  type Terms,
  type Timing,
} from '@sluicegate/core';
import { ALGORITHM_CODES, hasMark, haveSameTerms, holdFrom, ROLE_CODES, writesTo } from '@sluicegate/core/internal';
import type { Arguments } from './function-caller.js';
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

/** How many fields a row has. */
const WIDTHS = { gcra: 6, fixedWindow: 2, slidingLog: 5, concurrency: 6 };

export function timingArguments({ clock, notBefore, deadline }: Timing, lockTimeoutMs: number): Arguments {
  return [clock === undefined ? null : `${clock}`, `${notBefore}`, `${deadline}`, `${lockTimeoutMs}`];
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

/** Whether the item's numbers are small enough for the functions that work in `bigint`. */
function isSmall({ cost, terms: { rule, capacity } }: Item, repeats: number): boolean {
  return cost * repeats < 2 ** 48 && (rule.algorithm !== 'gcra' || capacity * rule.period < 2 ** 60);
}

/** Whether the function for one count can take the batch. A lone shadow item is charged like an item that must fit. */
export function isOneCount({ runs }: Batch): boolean {
  const [{ items, repeats }] = runs;
  const { role } = items[0];
  return runs.length === 1 && items.length === 1 && (role === 'fit' || role === 'shadow') && isSmall(items[0], repeats);
}

export function oneArguments({ runs }: Batch, { ids }: Rows, timing: Timing): Arguments {
  const [{ items, intent, repeats, firstLeaseId }] = runs;
  const [item] = items;
  const { limit, capacity, period, offset } = serverTerms(item.terms, timing);
  const mayReserveOrLockOut = item.cost <= capacity && (intent.maxDelayMs > 0 || lockoutOf(item, intent) !== undefined);
  const values = [ids[0], repeats, item.cost, limit, capacity, period, offset, mayReserveOrLockOut];
  if (item.terms.rule.algorithm === 'concurrency') values.push(firstLeaseId);
  return values.map(String);
}

/** A batch's runs, in the groups that `decideAsSet` describes. */
export interface Groups {
  /** For each count, the number of its group, from 1. */
  readonly numbers: readonly number[];
  /** For each count, the cost of all its group's repeats. */
  readonly amounts: readonly number[];
  /** For each group. */
  readonly repeats: readonly number[];
  readonly hasShared: boolean;
}

const zoneOf = ({ rule }: Terms): string => (rule.algorithm === 'fixedWindow' ? rule.timeZone : '');

/** Whether charges to one count under both terms can be summed. */
const canSum = (one: Terms, other: Terms): boolean =>
  one.rule.limit === other.rule.limit && one.capacity === other.capacity && zoneOf(one) === zoneOf(other);

/** `undefined` if the batch cannot be decided as a set. */
export function groupsOf({ counts, runs }: Batch): Groups | undefined {
  const amounts = counts.map(() => 0);
  const chargedUnder = new Array<Terms | undefined>(counts.length);
  const isShared = counts.map(() => false);
  for (const { items, places, repeats } of runs) {
    // A set that admits a run waits for its commit, which a peek need not.
    if (!items.some(({ role }) => role === 'fit')) return undefined;
    for (let index = 0; index < items.length; index++) {
      const [item, place] = [items[index], places[index]];
      if (item.terms.algorithm.grows) return undefined;
      if (item.role === 'watch' || item.role === 'report') continue;
      amounts[place] += item.cost * repeats;
      if (item.role !== 'fit' || !isSmall(item, repeats) || amounts[place] >= 2 ** 48) return undefined;
      const earlier = chargedUnder[place];
      if (earlier !== undefined && !canSum(item.terms, earlier)) return undefined;
      isShared[place] = earlier !== undefined;
      chargedUnder[place] = item.terms;
    }
  }

  const hasShared = isShared.includes(true);
  const repeats = hasShared ? [1] : [];
  const numbers = counts.map(() => 1);
  for (const run of runs) {
    const charged = run.places.filter((_, index) => run.items[index].role === 'fit');
    if (charged.some((place) => isShared[place])) continue;
    repeats.push(run.repeats);
    for (const place of charged) numbers[place] = repeats.length;
  }
  return { numbers, amounts, repeats, hasShared };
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
  const [numbers, amounts, repeats] = [byRow(groups.numbers), byRow(groups.amounts), list(groups.repeats)];
  const { algorithm } = counts[0].terms.rule;
  const isOneAlgorithm = counts.every(({ terms }) => terms.rule.algorithm === algorithm);
  const algorithms = isOneAlgorithm ? ALGORITHM_CODES[algorithm] : SEVERAL_ALGORITHMS;
  return [idList(rows), numbers, byRow(termsRows), amounts, repeats, `${groups.hasShared}`, terms, `${algorithms}`];
}

export function orderArguments({ runs, counts }: Batch, rows: Rows, waits: boolean, timing: Timing): Arguments {
  const { terms, lockouts, firstRows } = termsOf(runs, timing);
  const rowOf = new Array<number>(counts.length);
  for (const [row, place] of rows.order.entries()) rowOf[place] = row + 1;
  const mayCharge = counts.map(() => 'f');
  const packedRuns: number[] = [];
  for (const [index, { items, places, repeats, firstLeaseId }] of runs.entries()) {
    packedRuns.push(repeats, items.length, firstRows[index], firstLeaseId);
    for (const [item, place] of places.entries()) {
      packedRuns.push(rowOf[place]);
      if (writesTo(items[item])) mayCharge[rowOf[place] - 1] = 't';
    }
  }
  const rules = rows.order.map((place) => counts[place].terms.rule);
  const algorithms = list(rules.map(({ algorithm }) => ALGORITHM_CODES[algorithm]));
  const widths = list(rules.map(({ algorithm }) => WIDTHS[algorithm]));
  const periods = list(rules.map((rule) => (rule.algorithm === 'gcra' ? rule.period : 0)));
  return [idList(rows), algorithms, widths, periods, list(mayCharge), list(packedRuns), terms, lockouts, `${waits}`];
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
