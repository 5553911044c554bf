import type { GcraRule } from '../rules.js';
import type { Item, Reading } from '../store.js';
import type { Algorithm } from './algorithm.js';
import { LONGEST_WAIT_MS, quotient, remainder, wrap } from './arithmetic.js';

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

export class Gcra implements Algorithm<GcraRule> {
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

  charge(cells: number[], at: number, rule: GcraRule, reading: Reading, cost: number): void {
    cells[at + TIME] = reading.time;
    cells[at + USED] = reading.used + cost;
    cells[at + REPAID] = reading.repaid;
    cells[at + RATE] = rule.limit;
    cells[at + ERA] = reading.era;
    cells[at + TOTAL] = wrap(reading.total + cost);
  }

  refund(cells: number[], at: number, rule: GcraRule, reading: Reading, item: Item): void {
    // What is left of the debt that stood after the charge is today's debt less the charges made since.
    const left = reading.used - wrap(reading.total - item.total);
    if (reading.era !== item.era || left <= 0) return;
    cells[at + USED] -= Math.min(-item.cost, left);
    if (-item.cost < left) return;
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
