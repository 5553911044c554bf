import { readClock } from '../clock.js';
import { StoreError } from '../errors.js';
import type { Item, Operation, Outcome, Store, Submit, SyncStore } from '../store.js';
import { Decider } from './decider.js';
import type { InPlaceStore } from './in-place.js';
import type { Planner } from './planner.js';
import { correction, type Issuer, marked, Receipt } from './receipt.js';
import type { Cost, Decision } from './types.js';

/** What a limiter's gates have in common. */
export interface GateContext {
  readonly planner: Planner;
  readonly timeoutMs: number;
  /** Takes an error that the caller will not see. `undefined` when store errors are thrown. */
  readonly absorb: ((error: StoreError) => void) | undefined;
  /** Hears that units may have come back for these keys. */
  readonly onRelease: (operation: Operation) => void;
}

/** A limiter's way to one store, and what happens when that store fails. */
export class Gate implements Issuer {
  readonly #context: GateContext;
  readonly #decider: Decider;
  readonly #store: Store;
  readonly #submit: Submit | undefined;
  readonly #next: 'throw' | 'allow' | 'deny' | Gate;
  readonly #degraded: boolean;
  readonly #inPlace: InPlaceStore | undefined;
  /** Whether this gate, and any behind it, can answer without a promise. */
  readonly synchronous: boolean;

  constructor(context: GateContext, store: Store, next: 'throw' | 'allow' | 'deny' | Gate, degraded: boolean) {
    this.#context = context;
    this.#decider = new Decider(context.planner.names);
    this.#store = store;
    this.#submit = 'runSync' in store ? undefined : store.open(context.timeoutMs);
    this.#inPlace = context.planner.sole && 'consumeInPlace' in store ? (store as Store & InPlaceStore) : undefined;
    this.#next = next;
    this.#degraded = degraded;
    this.synchronous = this.#submit === undefined && (typeof next === 'string' || next.synchronous);
  }

  consume(subject: unknown, cost: Cost): Decision | Promise<Decision> {
    const { planner } = this.#context;
    const store = this.#inPlace;
    if (store === undefined || typeof cost !== 'number') return this.decide(planner.plan('consume', subject, cost));
    const item = planner.soleItem(subject, cost);
    const decision = item !== undefined && cost > 0 && cost <= item.capacity ? store.consumeInPlace(item) : undefined;
    if (decision === undefined) return this.decide(planner.soleOperation(item));
    if (decision.allowed) new Receipt(decision, this, item as Item);
    return decision;
  }

  /** A consume or a peek. The answer is a promise only if a store outside the process is asked. */
  decide(operation: Operation): Decision | Promise<Decision> {
    if (operation.items.length === 0) {
      return this.#conclude(operation, { now: readClock(this.#store.clock), admitted: true, readings: [] });
    }
    if (this.#submit !== undefined) return this.#decideLater(operation, this.#submit);
    let outcome: Outcome;
    try {
      outcome = (this.#store as SyncStore).runSync(operation);
    } catch (error) {
      return this.#recover(operation, error);
    }
    return this.#conclude(operation, outcome);
  }

  checkCost(actualCost: unknown): Cost {
    return this.#context.planner.checkCost('actualCost', actualCost);
  }

  async correct(charged: Operation | Item, actualCost: Cost): Promise<void> {
    const charge = 'items' in charged ? charged : this.#context.planner.soleOperation(charged);
    const operation = correction(charge, actualCost);
    try {
      await this.#run(operation);
    } catch (error) {
      const { absorb } = this.#context;
      if (absorb === undefined || !(error instanceof StoreError)) throw error;
      absorb(error);
    }
    if (operation.items.some(({ cost }) => cost < 0)) this.#context.onRelease(charge);
  }

  async reset(operation: Operation): Promise<void> {
    await Promise.all([this.#run(operation), typeof this.#next === 'string' || this.#next.reset(operation)]);
    this.#context.onRelease(operation);
  }

  #run(operation: Operation): unknown {
    if (operation.items.length === 0) return undefined;
    return this.#submit ? this.#submit(operation) : (this.#store as SyncStore).runSync(operation);
  }

  #decideLater(operation: Operation, submit: Submit): Promise<Decision> {
    // A broken clock is bad input, which must not come back as a store's failure.
    if (this.#store.clock !== undefined) readClock(this.#store.clock);
    return submit(operation).then(
      (outcome) => this.#conclude(operation, outcome),
      (error) => this.#recover(operation, error),
    );
  }

  #conclude(operation: Operation, outcome: Outcome): Decision {
    const decision = this.#decider.decide(operation, outcome, this.#degraded);
    if (outcome.admitted && operation.kind === 'consume') new Receipt(decision, this, marked(operation, outcome));
    return decision;
  }

  #recover(operation: Operation, error: unknown): Decision | Promise<Decision> {
    const next = this.#next;
    if (next === 'throw' || !(error instanceof StoreError)) throw error;
    this.#context.absorb?.(error);
    if (typeof next !== 'string') return next.decide(operation);
    return this.#decider.decideBlind(operation, next === 'allow', readClock(this.#store.clock));
  }
}
