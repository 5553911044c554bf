import { sharedByCopies } from '../../across-copies.js';
import { isRecord, show } from '../../input/check.js';
import type { StoreRequest } from '../../model/request.js';
import { Charge } from './charge.js';
import type { Issuer } from './issuer.js';

/** Makes a subclass put its private fields on an object that exists already. */
class ExistingObject {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: that is this class's job
    return target;
  }
}

/**
 * Hides a charge on its allowed decision. A decision stays plain data, a copy of it cannot settle, and unlike an entry
 * in a WeakMap this costs next to nothing.
 */
class OwnStamp extends ExistingObject {
  /** Most decisions are never settled, so the request becomes a `Charge` only on demand. */
  #charge: StoreRequest | Charge | undefined;
  readonly #issuer: Issuer;

  constructor(decision: object, issuer: Issuer, charge: StoreRequest | undefined) {
    super(decision);
    this.#charge = charge;
    this.#issuer = issuer;
  }

  /** The charge of a decision that was given to `call` on the limiter with this issuer. A denial's is empty. */
  static chargeOf(decision: unknown, call: string, asked: Issuer): Charge {
    const { limiter } = asked.planner.plan;
    if (!isRecord(decision) || typeof decision.allowed !== 'boolean') {
      const got = typeof decision === 'object' ? show(decision) : typeof decision;
      throw new TypeError(`${limiter}: ${call} takes a decision that the limiter returned, got ${got}`);
    }
    const charge = OwnStamp.find(decision);
    if (charge !== undefined) return charge;
    if (!decision.allowed) return new Charge(asked, undefined);
    throw new TypeError(
      `${limiter}: ${call} takes the very decision that the limiter returned, got a copy of one; ` +
        'to settle in another process, pass on the string from receipt(decision)',
    );
  }

  static issuerOf(decision: object): Issuer | undefined {
    return #issuer in decision ? decision.#issuer : undefined;
  }

  static find(decision: object): Charge | undefined {
    if (!(#charge in decision)) return undefined;
    if (!(decision.#charge instanceof Charge)) decision.#charge = new Charge(decision.#issuer, decision.#charge);
    return decision.#charge;
  }
}

/** Private fields are a class's own, and another copy's middleware must find this copy's slots. */
export const Stamp: typeof OwnStamp = sharedByCopies('Stamp', OwnStamp);
