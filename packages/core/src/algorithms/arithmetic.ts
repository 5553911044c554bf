/** Running totals are kept modulo this, so that they never leave the integers that a double holds exactly. */
export const TOTAL_MODULUS: number = 2 ** 52;

/** Settling past the limit raises usage no further than this, which keeps differences of totals unambiguous. */
export const MAX_USED: number = 2 ** 51;

/** Reduces the sum or difference of two totals. The modulus is spelled out to keep it small enough to inline. */
export function wrap(total: number): number {
  return total < 0 ? total + 2 ** 52 : total < 2 ** 52 ? total : total - 2 ** 52;
}

/** Apart from the common case, which is then small enough to be inlined. */
function divideLarge(a: number, b: number, c: number, divisor: number): { quotient: number; remainder: number } {
  const dividend = BigInt(a) * BigInt(b) + BigInt(c);
  return { quotient: Number(dividend / BigInt(divisor)), remainder: Number(dividend % BigInt(divisor)) };
}

/** `floor((a * b + c) / divisor)` for whole numbers, exact whenever the result is below 2^53. */
export function quotient(a: number, b: number, c: number, divisor: number): number {
  return a * b < 2 ** 52 ? Math.floor((a * b + c) / divisor) : divideLarge(a, b, c, divisor).quotient;
}

/** What {@link quotient} leaves over, given its exact result. */
export function remainder(a: number, b: number, c: number, divisor: number, whole: number): number {
  return a * b < 2 ** 52 ? a * b + c - whole * divisor : divideLarge(a, b, c, divisor).remainder;
}

/** No wait is reported as longer than this, some 140,000 years, so that times stay exact. */
export const LONGEST_WAIT_MS: number = 2 ** 52;
