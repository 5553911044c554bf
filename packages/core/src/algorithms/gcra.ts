import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { GcraRule } from '../model/rule.js';
import { divideLarge, LONGEST_WAIT_MS, wrap } from './arithmetic.js';
import { checkLockout, defineRule, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';

// The debt at TIME, the last charge, is USED - REPAID / period. `Reading` explains the rest.
const TIME = 0;
const USED = 1;
const REPAID = 2;
const RATE = 3;
const DEBT_START = 4;
const TOTAL = 5;

/** Below this, a product and what is added to it are exact in a double. */
const EXACT = 2 ** 52;

/** Milliseconds until `units` more are back, rounded up. */
const drainTime = (units: number, repaid: number, period: number, rate: number): number =>
  units * period < EXACT ? Math.ceil((units * period - repaid) / rate) : longDrainTime(units, repaid, period, rate);

const longDrainTime = (units: number, repaid: number, period: number, rate: number): number =>
  Math.min(divideLarge(units, period, rate - 1 - repaid, rate)[0], LONGEST_WAIT_MS);

/** Whether stored numbers can be a debt: the repaid part of a unit is less than a whole unit. */
export const isDebt = (cells: number[], { period }: GcraRule): boolean => cells[REPAID] < period;

/** A count that a downgrade left over its limit keeps its faster rate, or one more charge would shut it for weeks. */
const rateAfterCharge = ({ limit, burst }: GcraRule, { used, rate }: Reading): number => (used > burst ? rate : limit);

const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b);
const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b);

class Gcra implements Algorithm<GcraRule> {
  readonly width = 6;
  readonly grows = false;

  read(cells: number[], at: number, { limit, period }: GcraRule, now: number, _target: number, reading: Reading): void {
    const last = cells[at + TIME];
    const time = Math.max(now, last);
    // The faster rate: an upgrade acts at once, and a downgrade does not lock the key out.
    const rate = Math.max(limit, cells[at + RATE]);
    let used = cells[at + USED];
    let repaid = (time - last) * rate + cells[at + REPAID];
    if (repaid >= EXACT && used > 0) {
      const division = divideLarge(time - last, rate, cells[at + REPAID], period);
      used -= division[0];
      repaid = division[1];
    } else if (repaid >= period) {
      const drained = Math.floor(repaid / period);
      used -= drained;
      repaid -= drained * period;
    }
    const owing = used > 0;
    reading.time = time;
    reading.rate = rate;
    reading.used = owing ? used : 0;
    reading.repaid = owing ? repaid : 0;
    reading.debtStart = owing ? cells[at + DEBT_START] : time;
    reading.total = owing ? cells[at + TOTAL] : 0;
  }

  charge(cells: number[], at: number, rule: GcraRule, reading: Reading, amount: number): Mark {
    const { time, debtStart } = reading;
    const total = wrap(reading.total + amount);
    const rate = rateAfterCharge(rule, reading);
    cells[at + TIME] = time;
    cells[at + USED] = reading.used + amount;
    cells[at + REPAID] = reading.repaid;
    cells[at + RATE] = rate;
    cells[at + DEBT_START] = debtStart;
    cells[at + TOTAL] = total;
    return { id: debtStart, time, cost: amount, total, rate };
  }

  /**
   * Part of the charge may have drained already, and must not come back twice. There are two lower bounds on what is left of
   * it, and the larger is used. All amounts are in 1/period of a unit.
   */
  refund(cells: number[], at: number, rule: GcraRule, reading: Reading, amount: number, mark: Mark): void {
    if (reading.debtStart !== mark.id) return;
    const unit = BigInt(rule.period);
    const debt = BigInt(reading.used) * unit - BigInt(reading.repaid);
    const debtWithoutLaterCharges = debt - BigInt(wrap(reading.total - mark.total)) * unit;
    const mostDrained = BigInt(Math.max(reading.time - mark.time, 0)) * BigInt(Math.max(mark.rate, reading.rate));
    const left = larger(debtWithoutLaterCharges, BigInt(mark.cost) * unit - mostDrained);
    const returned = smaller(BigInt(amount) * unit, smaller(left, debt));
    if (returned <= 0n) return;
    const storedDebt = BigInt(cells[at + USED]) * unit - BigInt(cells[at + REPAID]) - returned;
    const used = (storedDebt + unit - 1n) / unit;
    cells[at + USED] = Number(used);
    cells[at + REPAID] = Number(used * unit - storedDebt);
  }

  expiresAt(cells: number[], at: number, rule: GcraRule): number {
    const used = cells[at + USED];
    return cells[at + TIME] + (used === 0 ? 0 : drainTime(used, cells[at + REPAID], rule.period, cells[at + RATE]));
  }

  resetAt(rule: GcraRule, reading: Reading, charged: number, now: number): number {
    const used = reading.used + charged;
    if (used === 0) return now;
    const rate = charged > 0 ? rateAfterCharge(rule, reading) : reading.rate;
    return reading.time + drainTime(used, reading.repaid, rule.period, rate);
  }

  retryAt(rule: GcraRule, reading: Reading, target: number): number {
    return reading.time + drainTime(reading.used - target, reading.repaid, rule.period, reading.rate);
  }
}

/** Options of {@link gcra}. */
export interface GcraOptions extends RateOptions {
  /** The whole capacity: how many units pass at once. Default: `limit`. */
  burst?: number | undefined;
}

const OPTIONS = ['limit', 'period', 'burst', 'lockout'];
export const gcraAlgorithm: Algorithm = /* @__PURE__ */ new Gcra();

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenPeriod, givenBurst, givenLockout): GcraRule => {
  const limit = checkWhole('gcra: limit', givenLimit);
  const period = parseDuration('gcra: period', givenPeriod);
  const burst = givenBurst === undefined ? limit : checkWhole('gcra: burst', givenBurst);
  if (limit > 0 && burst > limit && BigInt(burst) * BigInt(period) >= BigInt(limit) * BigInt(LONGEST_WAIT_MS)) {
    throw new RangeError(`gcra: burst must refill in under 2^52 ms, got ${burst} at ${limit} every ${period} ms`);
  }
  const capacity = limit > 0 ? burst : 0;
  const lockout = checkLockout('gcra', givenLockout);
  return defineRule<GcraRule>(
    { algorithm: 'gcra', limit, period, burst, lockout },
    { shape: `gcra:${period}`, capacity, algorithm: gcraAlgorithm },
  );
});

/**
 * A steady rate with a burst: one unit comes back every `period / limit`.
 *
 * @example
 * gcra({ limit: 5, period: '1s', burst: 30 });
 */
export function gcra(options: GcraOptions): GcraRule {
  checkOptions('gcra', options, OPTIONS);
  return rules.get(options.limit, options.period, options.burst, options.lockout);
}
