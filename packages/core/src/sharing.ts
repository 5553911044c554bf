// Sharing between the two copies of this package that `import` and `require` can load, and between calls.
import { CALLS_SHARE_WORK } from './runtime.js';

/** Raise it when anything that is shared changes its shape, so that other releases keep their own. */
const SHAPE_VERSION = 2;

/** The value that the first copy to load gave under this name. */
export function sharedByCopies<T>(name: string, own: T): T {
  const all = globalThis as unknown as Record<symbol, T | undefined>;
  const key = Symbol.for(`sluicegate.${SHAPE_VERSION}.${name}`);
  all[key] ??= own;
  return all[key];
}

/** Makes `instanceof` true of this class's errors from any copy. A subclass keeps the usual test. */
export function recogniseAcrossCopies(type: new (...args: never[]) => Error, name: string): void {
  const brand = Symbol.for(`sluicegate.${name}`);
  Object.defineProperty(type.prototype, brand, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      return this === type ? brand in Object(value) : Function.prototype[Symbol.hasInstance].call(this, value);
    },
  });
}

/**
 * Gives the one value that `make` makes. Where calls may not share work, it gives a new one to each set of calls that
 * are made at once, since only those are sure to be of one request.
 */
export function sharedByCalls<T>(make: () => T): () => T {
  let value: T | undefined;
  const forget = (): void => {
    value = undefined;
  };
  return () => {
    if (!CALLS_SHARE_WORK && value === undefined) void Promise.resolve().then(forget);
    value ??= make();
    return value;
  };
}
