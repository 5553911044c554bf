import { show } from './check.js';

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
