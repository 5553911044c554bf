import { type GcraRule, LONGEST_WAIT_MS } from '../rules.js';
import type { Item, Reading } from '../store.js';
import type { Algorithm, Slot } from './algorithm.js';
import { quotient, remainder, wrap } from './arithmetic.js';

// The debt at TIME, the last charge, is USED - REPAID / period. `Reading` explains the rest.
const TIME = 0;
const USED = 1;
const REPAID = 2;
const RATE = 3;
const ERA = 4;
const TOTAL = 5;

/** Milliseconds until `units` more are back, rounded up. */
function drainTime(units: number, repaid: number, period: number, rate: number): number {
  return units === 0 ? 0 : Math.min(quotient(units, period, rate - 1 - repaid, rate), LONGEST_WAIT_MS);
}

export class Gcra implements Algorithm<GcraRule> {
  readonly width = 6;
  readonly grows = false;

  read({ cells, at }: Slot, rule: GcraRule, now: number, _cost: number, reading: Reading): void {
    const elapsed = Math.max(now - cells[at + TIME], 0);
    // The faster rate: an upgrade acts at once, and a downgrade does not lock the key out.
    const rate = Math.max(rule.limit, cells[at + RATE]);
    const used = cells[at + USED];
    const drained = used === 0 ? 0 : quotient(elapsed, rate, cells[at + REPAID], rule.period);
    const owing = drained < used;
    reading.time = cells[at + TIME] + elapsed;
    reading.rate = rate;
    reading.used = owing ? used - drained : 0;
    reading.repaid = owing ? remainder(elapsed, rate, cells[at + REPAID], rule.period, drained) : 0;
    reading.era = owing ? cells[at + ERA] : reading.time;
    reading.total = owing ? cells[at + TOTAL] : 0;
  }

  charge({ cells, at }: Slot, rule: GcraRule, reading: Reading, cost: number): void {
    cells[at + TIME] = reading.time;
    cells[at + USED] = reading.used + cost;
    cells[at + REPAID] = reading.repaid;
    cells[at + RATE] = rule.limit;
    cells[at + ERA] = reading.era;
    cells[at + TOTAL] = wrap(reading.total + cost);
  }

  refund({ cells, at }: Slot, rule: GcraRule, reading: Reading, item: Item): void {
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

  expiresAt({ cells, at }: Slot, rule: GcraRule): number {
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
