import { hash } from 'node:crypto';
import { type Batch, countNames, type Mistimed, type Reply, type Timing } from '@sluicegate/core';
import { codeOf, type PostgresDriver } from './drivers/driver.js';
import { type Arguments, FunctionCaller } from './function-caller.js';
import { groupsOf, isSmall } from './groups.js';
import { HeldRows } from './held-rows.js';
import { Installer } from './installer.js';
import { isLockedRow, type LockedRow, type LockedRows } from './locked-rows.js';
import { decode, oneArguments, orderArguments, type Rows, rowsOf, setArguments, timingArguments } from './protocol.js';
import { NEEDS_ORDER } from './sql/admission.js';
import { type Functions, functionsFor, type SqlFunction } from './sql/functions.js';
import { type Names, quoteText } from './sql/names.js';
import { Sweeper } from './sweeper.js';

/** How long a batch waits for a lock before it goes on without the calls that need it, unless the server is slow. */
const PATIENCE_MS = 100;
/** Calls that share a count and fitted only in part are likely to do so again, and would cost two round trips each. */
const STAY_IN_ORDER_MS = 1000;

const LOCK_NOT_AVAILABLE = '55P03';
const QUERY_CANCELED = '57014';
/** What a query gives when a lock did not come in time, in which case it changed nothing. */
const LOCKED = 'locked';

export const sha256 = (text: string): string => hash('sha256', text, 'base64url');

/** Takes a batch to the quickest function that can decide it, and around rows that are locked. */
export class PostgresEngine {
  readonly #names: Names;
  readonly #lockedRows: LockedRows;
  readonly #heldRows = new HeldRows();
  readonly #functions: Functions;
  readonly #caller: FunctionCaller;
  readonly #installer: Installer;
  readonly #sweeper: Sweeper;
  /** About how long the last few transactions took. */
  #recentMs = 0;
  #inOrderUntil = 0;

  constructor(driver: PostgresDriver, names: Names, lockedRows: LockedRows, mayInstall: boolean) {
    this.#names = names;
    this.#lockedRows = lockedRows;
    this.#functions = functionsFor(names);
    this.#caller = new FunctionCaller(driver);
    this.#installer = new Installer(this.#caller, names, mayInstall);
    this.#sweeper = new Sweeper(this.#caller, this.#functions.sweep);
  }

  async run(batch: Batch): Promise<Reply | Mistimed | 'busy'> {
    if (this.#sweeper.firstStep !== undefined) await this.#sweeper.firstStep;
    if (isLockedRow(batch.route)) return this.#probeLock(batch, batch.route);
    // A row may have been found locked while the batch was queued.
    if (this.#lockedRows.hasAnyOf(batch)) return 'busy';

    const rows = rowsOf(countNames(batch.counts, sha256));
    let text = await this.#decideQuickly(batch, rows);
    if (text === NEEDS_ORDER) text = await this.#decideInOrder(batch, rows, true);
    if (text === LOCKED) text = await this.#decideInOrder(batch, rows, false);
    if (text === LOCKED) return 'busy';

    const reply = decode(text, rows);
    if (reply.states === undefined) return reply;
    this.#heldRows.notice(rows.ids, reply);
    if (!this.#sweeper.hasStarted) {
      // The calls are charged by now, and must not time out for this.
      batch.renew();
      await this.#sweeper.start(batch.timeLeft());
    }
    this.#sweeper.notice(reply.rowsCreated);
    if (reply.states.includes('busy')) this.#suspectRows(batch, reply);
    return reply;
  }

  #decideQuickly(batch: Batch, rows: Rows): Promise<string> | string {
    if (this.#heldRows.hasAnyOf(rows.ids)) return NEEDS_ORDER;
    const [{ items, repeats }] = batch.runs;
    // Alone, a shadow item is charged just when one that must fit would be.
    const chargesIfRoom = items[0].role === 'fit' || items[0].role === 'shadow';
    if (batch.runs.length === 1 && items.length === 1 && chargesIfRoom && isSmall(items[0], repeats)) {
      const decideOne = this.#functions[items[0].terms.rule.algorithm];
      return this.#call(batch, decideOne, (timing) => oneArguments(batch, rows, timing));
    }
    const groups = groupsOf(batch);
    if (groups === undefined || (groups.merged > 0 && performance.now() < this.#inOrderUntil)) return NEEDS_ORDER;
    return this.#call(batch, this.#functions.asSet, (timing) => setArguments(batch, rows, groups, timing)).then(
      (text) => {
        if (text === NEEDS_ORDER && groups.merged > 0) this.#inOrderUntil = performance.now() + STAY_IN_ORDER_MS;
        return text;
      },
      (error) => {
        // The set's lock timeout is so short that it can fire just as a lock comes, which Postgres may report as a
        // cancel. Nothing has changed, and a statement timeout would show again on the next try.
        if (codeOf(error) === QUERY_CANCELED) return NEEDS_ORDER;
        throw error;
      },
    );
  }

  #decideInOrder(batch: Batch, rows: Rows, patient: boolean): Promise<string> {
    return this.#call(batch, this.#functions.inOrder, (timing) => orderArguments(batch, rows, patient, timing));
  }

  #call(batch: Batch, decide: SqlFunction, argumentsFor: (timing: Timing) => Arguments): Promise<string> {
    return this.#attempt(batch, (patienceMs) => {
      const timing = batch.timing();
      return this.#caller.call(decide, argumentsFor(timing).concat(timingArguments(timing, patienceMs)), batch);
    });
  }

  async #attempt(batch: Batch, query: (patienceMs: number) => Promise<string>): Promise<string> {
    // A batch gets another attempt only after one that applied nothing.
    batch.isUnsent = true;
    const installer = this.#installer;
    if (installer.isWaiting) await installer.lookAgain(batch);
    const { hasSeenTables } = installer;
    // Another process's turn takes about as long as one of ours, and is no sign of a stuck row.
    const patienceMs = Math.ceil(Math.min(Math.max(PATIENCE_MS, 3 * this.#recentMs), batch.timeLeft() / 3 + 1));
    const sentAt = performance.now();
    try {
      const text = await query(patienceMs).catch((error) =>
        installer.recover(error, hasSeenTables, batch, () => query(patienceMs)),
      );
      installer.hasSeenTables = true;
      this.#recentMs = Math.max(performance.now() - sentAt, this.#recentMs / 2);
      return text;
    } catch (error) {
      if (codeOf(error) === LOCK_NOT_AVAILABLE) return LOCKED;
      throw error;
    }
  }

  /** All rows of a run that was left out are suspects, as one may be locked only by a batch that waits for another. */
  #suspectRows({ runs, counts }: Batch, { states }: Reply): void {
    for (const { places } of runs) {
      if (places.some((place) => states[place] === 'busy'))
        for (const place of places) this.#lockedRows.add(counts[place]);
    }
  }

  /** Waits for the one row while locking no other, since other tenants may share those. */
  async #probeLock(batch: Batch, row: LockedRow): Promise<'busy'> {
    const [id] = countNames([row.count], sha256);
    const lock = `SELECT FROM ${this.#names.counts} WHERE id = ${quoteText(id)} FOR UPDATE`;
    const text = await this.#attempt(batch, (ms) =>
      this.#caller.send(`SET LOCAL lock_timeout = ${ms}; ${lock}`, batch),
    );
    if (text === LOCKED) this.#lockedRows.add(row.count);
    else this.#lockedRows.remove(row);
    return 'busy';
  }
}
