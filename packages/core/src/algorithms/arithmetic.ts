/** Running totals are kept modulo this, so that they never leave the integers that a double holds exactly. */
export const TOTAL_MODULUS: number = 2 ** 52;

/** Settling past the limit raises usage no further than this, which keeps differences of totals unambiguous. */
export const MAX_USED: number = 2 ** 51;

/** Reduces the sum or difference of two totals. */
export function wrap(total: number): number {
  return total < 0 ? total + TOTAL_MODULUS : total >= TOTAL_MODULUS ? total - TOTAL_MODULUS : total;
}

/** `floor((a * b + c) / divisor)` for whole numbers, exact whenever the result is below 2^53. */
export function quotient(a: number, b: number, c: number, divisor: number): number {
  const product = a * b;
  if (product < TOTAL_MODULUS) return Math.floor((product + c) / divisor);
  return Number((BigInt(a) * BigInt(b) + BigInt(c)) / BigInt(divisor));
}

/** What {@link quotient} leaves over, given its exact result. */
export function remainder(a: number, b: number, c: number, divisor: number, whole: number): number {
  const product = a * b;
  if (product < TOTAL_MODULUS) return product + c - whole * divisor;
  return Number((BigInt(a) * BigInt(b) + BigInt(c)) % BigInt(divisor));
}
