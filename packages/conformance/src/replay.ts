import { type Cost, createLimiter, type Decision, type Limiter, type ManualClock, type Store } from '@sluicegate/core';
import { expectEqual } from './expect.js';
import {
  type Amounts,
  type Caller,
  costOf,
  distanceOf,
  type History,
  itemsOf,
  limiterOptions,
  type Step,
} from './history.js';
import { Model } from './model.js';
import type { ModelItem } from './model-buckets.js';
import type { Verdict } from './model-call.js';
import type { Right } from './model-charges.js';

/** Long enough that a busy test machine is never taken for an outage. */
export const PATIENT_MS = 30_000;

/** What the store answered to one step. */
export interface Outcome {
  readonly step: Step;
  result?: unknown;
}

type StepOf<Do extends Step['do']> = Step & { do: Do };

interface Made extends Verdict {
  readonly items: readonly ModelItem[];
  readonly charged: boolean;
  /** The limiter's own decision, once it has come. */
  actual?: Decision;
}

interface Receipt {
  readonly items: readonly ModelItem[];
  readonly right: Right;
  readonly text: string;
}

/** Plays a history on a store and on the model, and throws at the first answer that differs. */
class Replay {
  readonly outcomes: Outcome[] = [];
  readonly #history: History;
  readonly #clock: ManualClock;
  readonly #limiter: Limiter<Caller>;
  readonly #batchSize: number;
  readonly #model = new Model();
  readonly #inFlight: Promise<unknown>[] = [];
  readonly #receiptEnds: number[] = [];
  #made: Made[] = [];
  #receipts: Receipt[] = [];
  #earliest = 0;

  constructor(history: History, name: string, store: Store, clock: ManualClock) {
    this.#history = history;
    this.#clock = clock;
    this.#batchSize = 'batchSize' in store ? store.batchSize : Infinity;
    this.#limiter = createLimiter<Caller, string>({ name, store, timeout: PATIENT_MS, ...limiterOptions(history) });
  }

  async run(): Promise<void> {
    this.#clock.set(this.#history.start);
    for (const step of this.#history.steps) {
      if (!step.together || this.#inFlight.length >= this.#batchSize) await this.#land();
      this.outcomes.push({ step });
      // Only a step that must wait is awaited, so that the others stay in one batch.
      const waiting = this.#take(step);
      if (waiting) await waiting;
    }
    await this.#land();
  }

  async #land(): Promise<void> {
    await Promise.all(this.#inFlight.splice(0));
  }

  /** Holds the answer to the present step to the model's, whenever it comes. */
  #expect(answer: Promise<unknown>, expected: unknown): void {
    const index = this.outcomes.length - 1;
    const outcome = this.outcomes[index];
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
    this.#noteDeaths();
    this.#clock.set(Math.max(time, this.#earliest));
    this.#noteDeaths();
  }

  #noteDeaths(): void {
    const now = this.#clock.now();
    const expired = this.#receiptEnds.filter((end) => end <= now);
    this.#earliest = Math.max(this.#earliest, this.#model.lastDeath(now), ...expired);
  }

  #obey(early: number): void {
    const last = this.#made.at(-1)?.decision;
    const wait = last?.allowed ? last.delayMs : last?.retryAfterMs;
    // A wait of centuries would leave the range of dates.
    if (last && wait && wait < 2 ** 38) this.#moveTo(last.at + wait - early);
  }

  #decide({ do: call, caller, cost: amounts }: StepOf<'consume' | 'peek' | 'charge'>): void {
    const items = itemsOf(this.#history, caller);
    const cost = costOf(amounts, items);
    // What a refund does after a charge was cut short is left open.
    if (call === 'charge' && this.#model.overflows(items, cost, this.#clock.now())) return;
    this.#keep(items, this.#model[call](items, cost, this.#clock.now()), this.#limiter[call](caller, { cost }));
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
    const verdict = this.#model.reserve(items, cost, this.#clock.now(), maxWait);
    this.#keep(items, verdict, this.#limiter.reserve(caller, { cost, maxWait }));
  }

  /** Slots cannot be restored, so the record does not name them. */
  #restore({ caller, cost: amounts }: StepOf<'restore'>): void {
    const items = itemsOf(this.#history, caller);
    const each = items.map(({ rule }, index) =>
      rule.algorithm === 'concurrency' ? undefined : [amounts].flat()[index],
    );
    if (!each.some(Boolean)) return;
    const usage = costOf(items.length === 1 ? amounts : each, items);
    this.#expect(this.#limiter.restore(caller, usage), this.#model.restore(items, usage, this.#clock.now()));
  }

  #keep(items: readonly ModelItem[], verdict: Verdict, answer: Promise<Decision>): void {
    const made: Made = { ...verdict, items, charged: verdict.right.isOpen(this.#clock.now()) };
    this.#made.push(made);
    this.#expect(
      answer.then((decision) => (made.actual = decision)),
      verdict.decision,
    );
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
    const isUntouched = (charge: Made | Receipt): boolean => charge.items.every(({ count }) => count !== item.count);
    this.#made = this.#made.filter(isUntouched);
    this.#receipts = this.#receipts.filter(isUntouched);
  }

  #followUp(step: StepOf<'settle' | 'refund' | 'release' | 'renew' | 'receipt'>): Promise<void> | void {
    const made =
      step.callsAgo < 0 ? this.#made.at(-1) : this.#made.filter(({ charged }) => charged).at(-1 - step.callsAgo);
    if (made === undefined) return;
    const decision = made.actual;
    if (decision === undefined) return this.#land().then(() => this.#followUp(step));
    if (step.do === 'receipt') return this.#handOn(made, step.validFor);
    if (step.do === 'release' || step.do === 'renew') {
      this.#expect(this.#limiter[step.do](decision), made.slots[step.do](this.#clock.now()));
    } else this.#settle(decision, made, step.do === 'settle' ? step.cost : undefined);
    this.#noteDeaths();
  }

  async #handOn({ actual, decision, items, right }: Made, validFor: number): Promise<void> {
    // A receipt's marker is state too, so the clock must not go back to before the receipt was made.
    if (this.#clock.now() < decision.at) return;
    this.#earliest = this.#clock.now();
    const end = this.#clock.now() + validFor;
    this.#receiptEnds.push(end);
    const text = await this.#limiter.receipt(actual as Decision, { validFor });
    this.#receipts.push({ items, right: right.handOn(end), text });
  }

  /** It takes more than one request, so nothing goes together with it. */
  async #redeem({ receiptsAgo, cost }: StepOf<'redeem'>): Promise<void> {
    const receipt = this.#receipts.at(-1 - receiptsAgo);
    if (receipt !== undefined) this.#settle(receipt.text, receipt, cost);
    this.#noteDeaths();
    await this.#land();
  }

  /** Without amounts it is a refund. */
  #settle(charge: Decision | string, from: Made | Receipt, amounts: Amounts | undefined): void {
    const { items, right } = from;
    const now = this.#clock.now();
    const cost: Cost = amounts === undefined ? 0 : costOf(amounts, items);
    const namesNone = typeof cost !== 'number' && Object.values(cost).every((units) => units === undefined);
    if (namesNone || !right.suits(cost)) {
      // Once a right is spent or has expired, a store may have forgotten what would suit it.
      if (!namesNone && !right.isOpen(now)) return;
      const refusal = this.#limiter.settle(charge, cost).catch((error: Error) => error.name);
      this.#expect(refusal, 'TypeError');
      return;
    }
    if ('slots' in from) from.slots.release(now);
    const answer = amounts === undefined ? this.#limiter.refund(charge) : this.#limiter.settle(charge, cost);
    this.#expect(answer, right.settle(cost, now));
  }
}

/** Resolves with the store's answers if the model agrees with all of them. */
export async function replay(history: History, name: string, store: Store, clock: ManualClock): Promise<Outcome[]> {
  const play = new Replay(history, name, store, clock);
  await play.run();
  return play.outcomes;
}
