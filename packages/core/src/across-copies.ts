// A process may load this package twice, by `import` and by `require`, and mix what the two copies make.

/** Raise it when anything that is shared changes its shape, so that other releases keep their own. */
const LAYOUT = 2;

/** The value that the first copy to load gave under this name. */
export function sharedByCopies<T>(name: string, own: T): T {
  const all = globalThis as unknown as Record<symbol, T | undefined>;
  const key = Symbol.for(`sluicegate.${LAYOUT}.${name}`);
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
