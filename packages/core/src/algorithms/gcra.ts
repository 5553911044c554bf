import { checkOptions, checkWhole } from '../input/check.js';
import { parseDuration } from '../input/duration.js';
import type { Algorithm, Mark, Reading } from '../model/algorithm.js';
import type { GcraRule } from '../model/rule.js';
import { LONGEST_WAIT_MS, quotient, remainder, wrap } from './arithmetic.js';
import { defineRule, type RateOptions } from './definition.js';
import { RuleCache } from './rule-cache.js';

// The debt at TIME, the last charge, is USED - REPAID / period. `Reading` explains the rest.
const TIME = 0;
const USED = 1;
const REPAID = 2;
const RATE = 3;
const ERA = 4;
const TOTAL = 5;

/** Milliseconds until `units` more are back, rounded up. */
function drainTime(units: number, repaid: number, period: number, rate: number): number {
  const time = units === 0 ? 0 : quotient(units, period, rate - 1 - repaid, rate);
  return Math.min(time, LONGEST_WAIT_MS);
}

class Gcra implements Algorithm<GcraRule> {
  readonly width = 6;
  readonly grows = false;

  read(cells: number[], at: number, rule: GcraRule, now: number, _cost: number, reading: Reading): void {
    const last = cells[at + TIME];
    const time = Math.max(now, last);
    // The faster rate: an upgrade acts at once, and a downgrade does not lock the key out.
    const lastRate = cells[at + RATE];
    const rate = Math.max(rule.limit, lastRate);
    const used = cells[at + USED];
    const repaid = cells[at + REPAID];
    const drained = used === 0 ? 0 : quotient(time - last, rate, repaid, rule.period);
    const owing = drained < used;
    reading.time = time;
    reading.rate = rate;
    reading.used = owing ? used - drained : 0;
    reading.repaid = owing ? remainder(time - last, rate, repaid, rule.period, drained) : 0;
    reading.era = owing ? cells[at + ERA] : time;
    reading.total = owing ? cells[at + TOTAL] : 0;
  }

  charge(cells: number[], at: number, rule: GcraRule, reading: Reading, amount: number): void {
    cells[at + TIME] = reading.time;
    cells[at + USED] = reading.used + amount;
    cells[at + REPAID] = reading.repaid;
    cells[at + RATE] = rule.limit;
    cells[at + ERA] = reading.era;
    cells[at + TOTAL] = wrap(reading.total + amount);
  }

  refund(cells: number[], at: number, rule: GcraRule, reading: Reading, amount: number, mark: Mark): void {
    // What is left of the debt that stood after the charge is today's debt less the charges made since.
    const left = reading.used - wrap(reading.total - mark.total);
    if (reading.era !== mark.era || left <= 0) return;
    cells[at + USED] -= Math.min(amount, left);
    if (amount < left) return;
    // Part of the last unit had come back by itself, and must not come back twice.
    cells[at + REPAID] -= reading.repaid;
    if (cells[at + REPAID] < 0) {
      cells[at + REPAID] += rule.period;
      cells[at + USED] += 1;
    }
  }

  expiresAt(cells: number[], at: number, rule: GcraRule): number {
    return cells[at + TIME] + drainTime(cells[at + USED], cells[at + REPAID], rule.period, cells[at + RATE]);
  }

  resetAt(rule: GcraRule, reading: Reading, charged: number, now: number): number {
    const used = reading.used + charged;
    if (used === 0) return now;
    return reading.time + drainTime(used, reading.repaid, rule.period, charged > 0 ? rule.limit : reading.rate);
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

const OPTIONS = ['limit', 'period', 'burst'];
const algorithm = /* @__PURE__ */ new Gcra();

const rules = /* @__PURE__ */ new RuleCache((givenLimit, givenPeriod, givenBurst): GcraRule => {
  const limit = checkWhole('gcra: limit', givenLimit);
  const period = parseDuration('gcra: period', givenPeriod);
  const burst = givenBurst === undefined ? limit : checkWhole('gcra: burst', givenBurst);
  if (limit > 0 && burst > limit && BigInt(burst) * BigInt(period) >= BigInt(limit) * BigInt(LONGEST_WAIT_MS)) {
    throw new RangeError(`gcra: burst must refill in under 2^52 ms, got ${burst} at ${limit} every ${period} ms`);
  }
  const capacity = limit > 0 ? burst : 0;
  return defineRule({ algorithm: 'gcra', limit, period, burst }, { shape: `gcra:${period}`, capacity, algorithm });
});

/**
 * A steady rate with a burst: one unit comes back every `period / limit`.
 *
 * @example
 * gcra({ limit: 5, period: '1s', burst: 30 });
 */
export function gcra(options: GcraOptions): GcraRule {
  checkOptions('gcra', options, OPTIONS);
  return rules.get(options.limit, options.period, options.burst);
}
