import { createLimiter, type Decision, type Limiter, type ManualClock, type Store } from '@sluicegate/core';
import { expectEqual } from './expect.js';
import { type Amount, type Caller, type History, periodOf, type Step, unitsOf } from './histories.js';
import { Model, type ModelItem, type Verdict } from './model.js';

/** Long enough that a busy test machine is never taken for an outage. */
export const PATIENT_MS = 30_000;

/** A limiter with only the first is a `rule:` limiter, which stores may treat in a way of their own. */
const BUCKETS = ['default', 'second', 'third'];

interface Made {
  readonly items: readonly ModelItem[];
  readonly verdict: Verdict;
  decision?: Decision;
}

/** Plays a history on a store and on the model, and throws at the first decision that differs. */
class Replay {
  readonly decisions: Decision[] = [];
  readonly #history: History;
  readonly #clock: ManualClock;
  readonly #limiter: Limiter<Caller>;
  readonly #batchSize: number;
  readonly #model = new Model();
  #made: Made[] = [];
  #inFlight: Promise<unknown>[] = [];
  #earliest = 0;

  constructor(history: History, name: string, store: Store, clock: ManualClock) {
    this.#history = history;
    this.#clock = clock;
    this.#batchSize = 'batchSize' in store ? store.batchSize : Infinity;
    const buckets = history.buckets.map((plans, index) => [
      BUCKETS[index],
      { key: (caller: Caller) => caller.keys[index], rule: (caller: Caller) => plans[caller.plan] },
    ]);
    this.#limiter = createLimiter<Caller, string>({
      name,
      store,
      timeout: PATIENT_MS,
      partition: history.partitioned ? (caller) => caller.tenant : undefined,
      buckets: Object.fromEntries(buckets),
    });
  }

  async run(): Promise<void> {
    this.#clock.set(this.#history.start);
    for (const [index, step] of this.#history.steps.entries()) {
      if (!('together' in step && step.together) || this.#inFlight.length >= this.#batchSize) await this.#land();
      this.#take(step, `step ${index} (${step.do}): decision`);
    }
    await this.#land();
  }

  async #land(): Promise<void> {
    await Promise.all(this.#inFlight.splice(0));
  }

  #items(caller: Caller, cost: readonly Amount[]): ModelItem[] {
    const tenant = this.#history.partitioned ? caller.tenant : '';
    return this.#history.buckets.map((plans, index) => ({
      bucket: BUCKETS[index],
      count: `${tenant}/${index}/${caller.keys[index]}`,
      rule: plans[caller.plan],
      cost: unitsOf(cost[index] ?? { units: 0 }, plans[caller.plan]),
    }));
  }

  #take(step: Step, label: string): void {
    const now = this.#clock.now();
    const { buckets } = this.#history;
    if (step.do === 'move') {
      this.#moveTo(now + step.ms + Math.round(step.periods * periodOf(buckets[step.bucket % buckets.length][0])));
    } else if (step.do === 'obey') {
      const last = this.decisions.at(-1);
      // A wait of centuries would leave the range of dates.
      if (last && 'retryAfterMs' in last && last.retryAfterMs < 2 ** 38) {
        this.#moveTo(last.at + last.retryAfterMs - step.early);
      }
    } else if (step.do === 'settle') this.#settle(step.callsAgo, step.cost);
    else if (step.do === 'reset') this.#reset(step.caller, step.bucket % buckets.length);
    else this.#decide(step.do, step.caller, step.cost, label);
  }

  #moveTo(time: number): void {
    this.#clock.set(Math.max(time, this.#earliest));
    this.#noteDeaths();
  }

  #noteDeaths(): void {
    this.#earliest = Math.max(this.#earliest, this.#model.lastDeath(this.#clock.now()));
  }

  #decide(call: 'consume' | 'peek', caller: Caller, amounts: readonly Amount[], label: string): void {
    const items = this.#items(caller, amounts);
    const made: Made = { items, verdict: this.#model.decide(items, this.#clock.now(), call === 'consume') };
    const place = this.decisions.push(made.verdict.decision) - 1;
    this.#made.push(made);
    const cost = items.length === 1 ? items[0].cost : Object.fromEntries(items.map((item) => [item.bucket, item.cost]));
    const checked = this.#limiter[call](caller, { cost }).then((decision) => {
      made.decision = decision;
      this.decisions[place] = decision;
      expectEqual(label, decision, made.verdict.decision);
    });
    this.#inFlight.push(checked);
  }

  #settle(callsAgo: number, amounts: readonly Amount[]): void {
    const made = this.#made.at(-1 - callsAgo);
    if (made?.decision === undefined) return;
    const costs = made.items.map(({ rule }, index) => unitsOf(amounts[index], rule));
    made.verdict.settle(costs, this.#clock.now());
    this.#noteDeaths();
    const cost = Object.fromEntries(made.items.map(({ bucket }, index) => [bucket, costs[index]]));
    this.#inFlight.push(this.#limiter.settle(made.decision, cost));
  }

  #reset(caller: Caller, index: number): void {
    const { bucket, count, rule } = this.#items(caller, [])[index];
    if (rule.algorithm !== 'unlimited') this.#model.reset(count);
    // What a refund does after a reset is left open.
    this.#made = this.#made.filter(({ items }) => items[index].count !== count);
    this.#inFlight.push(this.#limiter.reset(caller, [bucket]));
  }
}

/** Resolves with the store's decisions if the model agrees with all of them. */
export async function replay(history: History, name: string, store: Store, clock: ManualClock): Promise<Decision[]> {
  const play = new Replay(history, name, store, clock);
  await play.run();
  return play.decisions;
}
