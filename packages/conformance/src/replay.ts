import { type Cost, createLimiter, type Decision, type Limiter, type ManualClock, type Store } from '@sluicegate/core';
import fc from 'fast-check';
import { type Check, expectEqual, TIMEOUT_MS } from './harness.js';
import { histories } from './histories.js';
import {
  type Amounts,
  type Caller,
  costOf,
  distanceOf,
  fitToStore,
  type History,
  itemsOf,
  limiterOptions,
  type Step,
} from './history.js';
import { type Expected, Model } from './model.js';
import type { ModelItem } from './model-buckets.js';
import type { Settlement } from './model-charges.js';

/** What the store answered to one step. */
export interface Outcome {
  readonly step: Step;
  result?: unknown;
}

type StepOf<Do extends Step['do']> = Step & { do: Do };

interface PastCall extends Expected {
  readonly items: readonly ModelItem[];
  readonly charged: boolean;
  /** The limiter's own decision, once it has come. */
  actual?: Decision;
}

interface Receipt {
  readonly items: readonly ModelItem[];
  readonly settlement: Settlement;
  readonly text: string;
}

/** Plays a history on a store and on the model, and throws at the first answer that differs. */
class Replay {
  readonly #outcomes: Outcome[] = [];
  readonly #history: History;
  readonly #clock: ManualClock;
  readonly #limiter: Limiter<Caller>;
  readonly #batchSize: number;
  readonly #model = new Model();
  readonly #inFlight: Promise<unknown>[] = [];
  readonly #receiptEnds: number[] = [];
  #calls: PastCall[] = [];
  #receipts: Receipt[] = [];
  /** The clock never steps back past this, the latest expiry so far. Stores may differ on what has expired. */
  #earliest = 0;

  constructor(history: History, name: string, store: Store, clock: ManualClock) {
    this.#history = history;
    this.#clock = clock;
    this.#batchSize = 'batchSize' in store ? store.batchSize : Infinity;
    this.#limiter = createLimiter<Caller, string>({ name, store, timeout: TIMEOUT_MS, ...limiterOptions(history) });
  }

  async run(): Promise<Outcome[]> {
    this.#clock.set(this.#history.start);
    for (const step of this.#history.steps) {
      if (!step.together || this.#inFlight.length >= this.#batchSize) await this.#awaitAnswers();
      this.#outcomes.push({ step });
      // Only a step that must wait is awaited, so that the others stay in one batch.
      const waiting = this.#take(step);
      if (waiting) await waiting;
    }
    await this.#awaitAnswers();
    return this.#outcomes;
  }

  async #awaitAnswers(): Promise<void> {
    await Promise.all(this.#inFlight.splice(0));
  }

  /** Compares the answer to the present step with the model's, whenever that answer comes. */
  #expect(answer: Promise<unknown>, expected: unknown): void {
    const index = this.#outcomes.length - 1;
    const outcome = this.#outcomes[index];
    const checked = answer.then((result) => {
      outcome.result = result;
      expectEqual(`step ${index} (${outcome.step.do}): answer`, result, expected);
    });
    this.#inFlight.push(checked);
  }

  #take(step: Step): Promise<void> | void {
    switch (step.do) {
      case 'move':
        return this.#moveTo(this.#clock.now() + distanceOf(this.#history, step));
      case 'obey':
        return this.#obey(step.early);
      case 'consume':
      case 'peek':
      case 'charge':
        return this.#decide(step);
      case 'reserve':
        return this.#reserve(step);
      case 'restore':
        return this.#restore(step);
      case 'reset':
      case 'block':
      case 'unblock':
        return this.#administer(step);
      case 'redeem':
        return this.#redeem(step);
      default:
        return this.#followUp(step);
    }
  }

  #moveTo(time: number): void {
    this.#noteExpiries();
    this.#clock.set(Math.max(time, this.#earliest));
    this.#noteExpiries();
  }

  #noteExpiries(): void {
    const now = this.#clock.now();
    const passed = [...this.#model.expiries(), ...this.#receiptEnds].filter((time) => time <= now);
    this.#earliest = Math.max(this.#earliest, ...passed);
  }

  #obey(early: number): void {
    const last = this.#calls.at(-1)?.decision;
    const wait = last?.allowed ? last.delayMs : last?.retryAfterMs;
    // A wait of centuries would leave the range of dates.
    if (last && wait && wait < 2 ** 38) this.#moveTo(last.at + wait - early);
  }

  #decide({ do: method, caller, cost: amounts }: StepOf<'consume' | 'peek' | 'charge'>): void {
    const items = itemsOf(this.#history, caller);
    const cost = costOf(amounts, items);
    const call = this.#model.call(items, cost, this.#clock.now());
    // What a refund does after a charge was cut short is left open.
    if (method === 'charge' && call.overflows()) return;
    this.#keep(items, call[method](), this.#limiter[method](caller, { cost }));
  }

  /** Buckets that cannot be booked, or not together with the first that can, are given 0. */
  #reserve({ caller: { plan, tenant, keys }, cost: amounts, maxWait }: StepOf<'reserve'>): void {
    const caller = { plan, tenant, keys: keys.map(() => keys[0]) };
    const items = itemsOf(this.#history, caller);
    const owners = this.#history.buckets.map(({ keyless, global }, index) => {
      const { rule, shadow } = items[index];
      const calendar = rule.algorithm === 'fixedWindow' && typeof rule.period === 'string';
      if (shadow || calendar || rule.algorithm === 'concurrency') return undefined;
      return `${keyless}/${global && this.#history.partitioned}`;
    });
    const first = owners.find((owner) => owner !== undefined);
    const mayJoin = items.map(({ shadow }, index) => shadow || (first !== undefined && owners[index] === first));
    const each = mayJoin.map((joins, index) => (joins ? ([amounts].flat()[index] ?? { units: 1 }) : { units: 0 }));
    const cost = costOf(mayJoin.every(Boolean) ? amounts : each, items);
    const expected = this.#model.call(items, cost, this.#clock.now()).reserve(maxWait);
    this.#keep(items, expected, this.#limiter.reserve(caller, { cost, maxWait }));
  }

  /** Slots cannot be restored, so the record does not name them. */
  #restore({ caller, cost: amounts }: StepOf<'restore'>): void {
    const items = itemsOf(this.#history, caller);
    const each = items.map(({ rule }, index) =>
      rule.algorithm === 'concurrency' ? undefined : [amounts].flat()[index],
    );
    if (!each.some(Boolean)) return;
    const usage = costOf(items.length === 1 ? amounts : each, items);
    this.#expect(this.#limiter.restore(caller, usage), this.#model.call(items, usage, this.#clock.now()).restore());
  }

  #keep(items: readonly ModelItem[], expected: Expected, answer: Promise<Decision>): void {
    const call: PastCall = { ...expected, items, charged: expected.settlement.isOpen(this.#clock.now()) };
    this.#calls.push(call);
    const kept = answer.then((decision) => (call.actual = decision));
    this.#expect(kept, expected.decision);
  }

  #administer(step: StepOf<'reset' | 'block' | 'unblock'>): void {
    const items = itemsOf(this.#history, step.caller);
    const item = items[step.bucket % items.length];
    if (step.do === 'block') {
      if (item.rule.algorithm === 'unlimited') return;
      this.#model.block(item, this.#clock.now() + step.ms);
      this.#expect(this.#limiter.block(step.caller, step.ms, [item.bucket]), undefined);
      return;
    }
    this.#expect(this.#limiter[step.do](step.caller, [item.bucket]), this.#model[step.do](item, this.#clock.now()));
    if (step.do === 'unblock' || item.rule.algorithm === 'concurrency') return;
    // What a refund of a rate does after a reset is left open.
    const isUntouched = (charge: PastCall | Receipt): boolean =>
      charge.items.every(({ count }) => count !== item.count);
    this.#calls = this.#calls.filter(isUntouched);
    this.#receipts = this.#receipts.filter(isUntouched);
  }

  #followUp(step: StepOf<'settle' | 'refund' | 'release' | 'renew' | 'receipt'>): Promise<void> | void {
    const call =
      step.callsAgo < 0 ? this.#calls.at(-1) : this.#calls.filter(({ charged }) => charged).at(-1 - step.callsAgo);
    if (call === undefined) return;
    const decision = call.actual;
    if (decision === undefined) return this.#awaitAnswers().then(() => this.#followUp(step));
    if (step.do === 'receipt') return this.#makeReceipt(call, step.validFor);
    if (step.do === 'release' || step.do === 'renew') {
      this.#expect(this.#limiter[step.do](decision), call.slots[step.do](this.#clock.now()));
    } else this.#settle(decision, call, step.do === 'settle' ? step.cost : undefined);
    this.#noteExpiries();
  }

  async #makeReceipt({ actual, decision, items, settlement }: PastCall, validFor: number): Promise<void> {
    // A receipt's marker is state too, so the clock must not go back to before the receipt was created.
    if (this.#clock.now() < decision.at) return;
    this.#earliest = this.#clock.now();
    const end = this.#clock.now() + validFor;
    this.#receiptEnds.push(end);
    const text = await this.#limiter.receipt(actual as Decision, { validFor });
    this.#receipts.push({ items, settlement: settlement.toReceipt(end), text });
  }

  /** Settling by a receipt takes more than one request, so no step goes together with it. */
  async #redeem({ receiptsAgo, cost }: StepOf<'redeem'>): Promise<void> {
    const receipt = this.#receipts.at(-1 - receiptsAgo);
    if (receipt !== undefined) this.#settle(receipt.text, receipt, cost);
    this.#noteExpiries();
    await this.#awaitAnswers();
  }

  /** Without amounts, this is a refund. */
  #settle(charge: Decision | string, from: PastCall | Receipt, amounts: Amounts | undefined): void {
    const { items, settlement } = from;
    const now = this.#clock.now();
    const cost: Cost = amounts === undefined ? 0 : costOf(amounts, items);
    const namesNone = typeof cost !== 'number' && Object.values(cost).every((units) => units === undefined);
    if (namesNone || !settlement.accepts(cost)) {
      // Once a charge is settled or its receipt has expired, a store may have forgotten which costs it accepts.
      if (!namesNone && !settlement.isOpen(now)) return;
      const refusal = this.#limiter.settle(charge, cost).catch((error: Error) => error.name);
      this.#expect(refusal, 'TypeError');
      return;
    }
    if ('slots' in from) from.slots.release(now);
    const answer = amounts === undefined ? this.#limiter.refund(charge) : this.#limiter.settle(charge, cost);
    this.#expect(answer, settlement.settle(cost, now));
  }
}

/** Resolves with the store's answers if the model agrees with all of them. */
export function replay(history: History, name: string, store: Store, clock: ManualClock): Promise<Outcome[]> {
  return new Replay(history, name, store, clock).run();
}

/** Random histories against the model. A failure is shrunk to a short one. */
export function randomCheck(numRuns: number, seed: number): Check {
  return {
    name: 'agrees with the model on random histories',
    advice: 'A decision is wrong. The store must hand back exactly what was last written for each key, in order.',
    async run({ name, stores, clock }) {
      let played = 0;
      const property = fc.asyncProperty(histories, async (history) => {
        await replay(fitToStore(history, stores[0]), `${name}-${played++}`, stores[0], clock);
      });
      const { failed, errorInstance, counterexample } = await fc.check(property, { numRuns, seed });
      if (!failed) return;
      const problem = errorInstance instanceof Error ? errorInstance.message : String(errorInstance);
      throw new Error(`${problem}\nSeed ${seed}, history ${JSON.stringify(counterexample?.[0])}`, {
        cause: errorInstance,
      });
    },
  };
}
