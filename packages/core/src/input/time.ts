import { show } from './check.js';

/** Whole milliseconds, or text such as `'500ms'`, `'1m'`, `'1 min'`, `'1.5h'`, `'hour'`, `'1h 30m'` or `'30 days'`. */
export type Duration = number | string;

export const DAY_MS = 86_400_000;
const MAX_DURATION_MS = 730 * DAY_MS;

const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(ms|msecs?|millis|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(m|mins?|minutes?)$/i, 60_000],
  [/^(h|hrs?|hours?)$/i, 3_600_000],
  [/^(d|days?)$/i, DAY_MS],
  [/^(w|wks?|weeks?)$/i, 7 * DAY_MS],
  [/^(y|yrs?|years?)$/i, 365 * DAY_MS],
];

const TERM = /(\d*)(?:\.(\d+))?\s*([a-z]*)\s*/giy;

/** A rule function that builds its rule for each call gives the same text each time. */
let last = { text: '0', ms: 0 };

/** Returns a duration in milliseconds, from `minMs` to 2 years. `option` names it in errors. */
export function parseDuration(option: string, value: unknown, minMs = 1): number {
  const refusal = (cause = ''): string =>
    `${option} must be whole milliseconds or text such as '500ms', '1m' or '30 days', ` +
    `from ${minMs} ms to 2 years, got ${show(value)}${cause && `: ${cause}`}`;
  if (typeof value !== 'number' && typeof value !== 'string') throw new TypeError(refusal());
  if (typeof value === 'string' && value !== last.text) last = { text: value, ms: parseText(value.trim(), refusal) };
  const ms = typeof value === 'number' ? value : last.ms;
  if (!Number.isInteger(ms) || ms < minMs || ms > MAX_DURATION_MS) throw new RangeError(refusal());
  // Adding 0 turns -0 into 0.
  return ms + 0;
}

function parseText(text: string, refusal: (cause: string) => string): number {
  if (text === '' || text.length > 64) return Number.NaN;
  if (text === '0') return 0;
  if (/^(second|minute|hour)$/i.test(text)) return parseText(`1${text}`, refusal);
  let total = 0;
  for (TERM.lastIndex = 0; TERM.lastIndex < text.length; ) {
    const [, whole, fraction = '', unit] = TERM.exec(text) as RegExpExecArray;
    const amount = whole + fraction;
    const unitMs = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
    if (amount === '' || unit === 'M' || unitMs === undefined) {
      throw new RangeError(refusal(whyUnreadable(text, amount, unit)));
    }
    // In floating point, 1.1 * 1000 is not 1100.
    const scaled = BigInt(amount) * BigInt(unitMs);
    const scale = 10n ** BigInt(fraction.length);
    total += scaled % scale === 0n ? Number(scaled / scale) : Number.NaN;
  }
  return total;
}

function whyUnreadable(text: string, amount: string, unit: string): string {
  if (/^(mos?|months?)$/i.test(unit)) {
    return "months differ in length; use '30 days', or the calendar period 'month' of fixedWindow";
  }
  if (unit === 'M') return "'M' is ambiguous; use 'm' for minutes, or the calendar period 'month' of fixedWindow";
  if (/^[\d.]+$/.test(text)) return `a bare number is ambiguous; write '${text}s' or '${text}ms'`;
  if (unit === '') return '';
  return amount === '' ? 'it needs a number before the unit' : `'${unit}' is not a unit`;
}

const ISO = /^(\d{4})-(\d\d)-(\d\d)[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+-]\d\d)(?::?(\d\d))?)$/i;
const LATEST = Date.UTC(9999, 0);

/** Returns a `Date`, epoch milliseconds or an ISO string with a zone as epoch milliseconds. */
export function parseInstant(option: string, value: unknown): number {
  const refusal = (cause: string): string =>
    `${option} must be a Date, epoch milliseconds or an ISO string with a zone, such as '2030-01-31T09:00:00Z', ` +
    `got ${value instanceof Date ? 'a Date' : show(value)}${cause}`;
  if (typeof value !== 'number' && typeof value !== 'string' && !(value instanceof Date))
    throw new TypeError(refusal(''));
  if (typeof value === 'number' && value >= 1e9 && value < 1e10) {
    // As milliseconds it would lie in the first months of 1970.
    throw new RangeError(refusal(': that looks like seconds; multiply it by 1000'));
  }
  const ms = typeof value === 'string' ? parseIso(value.trim()) : Number(value);
  // Adding 0 turns -0 into 0.
  if (Number.isInteger(ms) && ms >= 0 && ms < LATEST) return ms + 0;
  throw new RangeError(refusal(typeof value === 'string' ? '' : ', which is no whole millisecond from 1970 to 9998'));
}

/** `Date.parse` reads text without a zone as local time, and takes the 31st of any month. */
function parseIso(text: string): number {
  const [, year, month, day, time, hours = '+00', minutes = '00'] = ISO.exec(text.slice(0, 64)) ?? [];
  const isRealDay = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day))).getUTCDate() === Number(day);
  return isRealDay ? Date.parse(`${year}-${month}-${day}T${time}${hours}:${minutes}`) : Number.NaN;
}
