/** Limits, bursts and costs stay below this. */
const MAX_UNITS = 2 ** 48;

const MAX_KEY_LENGTH = 8192;

/** A value as an error message shows it. Never pass a key: keys are often secrets. */
export function show(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 80 ? `${value.slice(0, 80)}...` : value}'`;
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : value instanceof Promise ? 'a promise' : 'an object';
}

/** Whether the value can hold named options. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Promise);
}

/** Whether `await` would wait for the value. Query builders and other libraries' promises are not `Promise`s. */
export function isThenable(value: unknown): value is PromiseLike<unknown> {
  // Most subjects are strings, on which the search for `then` is slow.
  return typeof value !== 'string' && typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

/** Refuses anything but an object of known options, so that a typo cannot switch a limit off. */
export function checkOptions(owner: string, options: unknown, known: readonly string[]): void {
  if (!isRecord(options)) {
    throw new TypeError(`${owner} takes an options object { ${known.join(', ')} }, got ${show(options)}`);
  }
  for (const name in options) {
    if (!known.includes(name)) {
      throw new TypeError(`${owner} has no option ${show(name)}; it takes ${known.join(', ')}`);
    }
  }
}

/** Returns the value if it is a whole number from `min` to 2^48 - 1. */
export function checkWhole(option: string, value: unknown, min = 0): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) < MAX_UNITS) {
    return (value as number) + 0; // turns -0 into 0
  }
  const Failure = typeof value === 'number' ? RangeError : TypeError;
  throw new Failure(`${option} must be a whole number from ${min} to 2^48 - 1, got ${show(value)}`);
}

/** Refuses anything but a function or `undefined`. */
export function checkCallback(option: string, value: unknown): void {
  if (value !== undefined && typeof value !== 'function') {
    throw new TypeError(`${option} must be a function, got ${show(value)}`);
  }
}

/** Returns the value if it can name a limiter or a bucket. */
export function checkName(option: string, value: unknown): string {
  if (typeof value === 'string' && /^[\w.:/-]{1,64}$/.test(value)) return value;
  const Failure = typeof value === 'string' ? RangeError : TypeError;
  throw new Failure(`${option} must be 1 to 64 of letters, digits and _ . : / -, got ${show(value)}`);
}

/** Returns a key as text. */
export function checkKey(option: string, value: unknown): string {
  if (typeof value === 'string' && value.length > 0 && value.length <= MAX_KEY_LENGTH) return value;
  if (Number.isFinite(value)) return String(value);
  throw badKey(option, value);
}

function badKey(option: string, value: unknown): Error {
  const accepted = `${option} must be a finite number or a string of 1 to ${MAX_KEY_LENGTH} characters, got`;
  if (value === '') return new TypeError(`${accepted} an empty string`);
  if (typeof value === 'string') return new RangeError(`${accepted} ${value.length} characters`);
  const mayHoldSecret = typeof value === 'bigint' || typeof value === 'symbol';
  return new TypeError(`${accepted} ${mayHoldSecret ? `a ${typeof value}` : show(value)}`);
}
