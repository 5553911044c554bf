/** Running totals are kept modulo this, so that they never leave the integers that a double holds exactly. */
export const TOTAL_MODULUS: number = 2 ** 52;

/** Settling past the limit raises usage no further than this, which keeps differences of totals unambiguous. */
export const MAX_USED: number = 2 ** 51;

/** No clock reads 2^52, and nothing is booked or held for decades after that. A later time in a log is damage. */
export const LATEST_TIME: number = 2 ** 52 + 2 ** 40;

/** What a server reports as the usage of a log whose entries are damaged. Nothing fits beside it. */
export const DAMAGED_USAGE: number = 2 ** 52;

/** Reduces the sum or difference of two totals. The modulus is spelled out to keep it small enough to inline. */
export function wrap(total: number): number {
  return total < 0 ? total + 2 ** 52 : total < 2 ** 52 ? total : total - 2 ** 52;
}

/** `(a * b + c) / divisor` for whole numbers whose product a double cannot hold. A quotient past 2^53 is rounded. */
export function divideLarge(a: number, b: number, c: number, divisor: number): [quotient: number, remainder: number] {
  const dividend = BigInt(a) * BigInt(b) + BigInt(c);
  return [Number(dividend / BigInt(divisor)), Number(dividend % BigInt(divisor))];
}

/** No wait is reported as longer than this, some 140,000 years, so that times stay exact. */
export const LONGEST_WAIT_MS: number = 2 ** 52;

/** The period of a window that never ends, since no clock reads this. */
export const ENDLESS_MS: number = 2 ** 52;
