// Each reader gives `undefined` for anything that is not strictly its form. `Date.parse` would take "5" for a date.

/** No real time is longer, so longer values are not parsed. */
const MAX_LENGTH = 64;
const DAY = '([ 0][1-9]|[12]\\d|3[01])';
const MONTH = '(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)';
const TIME = '\\d\\d:[0-5]\\d:[0-5]\\d';
/** "Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT" or "Sun Nov  6 08:49:37 1994". */
const HTTP_DATE = new RegExp(
  `^[A-Z][a-z]{2,8}(, ${DAY}( ${MONTH} \\d\\d|-${MONTH}-)\\d\\d ${TIME} GMT| ${MONTH} ${DAY} ${TIME} \\d{4})$`,
);
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1, us: 1e-3, µs: 1e-3, ns: 1e-6 };

/** As a countdown this would be 31 years, and as a Unix time it has passed. */
const LEAST_UNIX_MS = 1e12;

const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

/** Rounds up, but not for the noise in 1.1 * 1000. */
const wholeMs = (ms: number): number => Math.max(Math.ceil(ms - 1e-6), 0);

/** A number that is not negative. */
export function readNumber(text = ''): number | undefined {
  return /^\d{1,15}(\.\d{1,18})?$/.test(text) ? Number(text) : undefined;
}

/** Any of HTTP's three date forms, as epoch milliseconds. */
export function readHttpDate(text = ''): number | undefined {
  // Without a zone, the third form would be read as local time.
  return HTTP_DATE.test(text) ? finite(Date.parse(text.endsWith('GMT') ? text : `${text} GMT`)) : undefined;
}

/** Milliseconds until a time given as a countdown in units of `unitMs`, a Unix time, a Go duration or a date. */
export function readWait(text: string | undefined, now: number, unitMs = 1000): number | undefined {
  if (text === undefined || text.length > MAX_LENGTH) return undefined;
  const number = readNumber(text);
  if (number !== undefined) {
    if (number * unitMs < LEAST_UNIX_MS) return wholeMs(number * unitMs);
    return wholeMs(Math.round(number < LEAST_UNIX_MS ? number * 1000 : number) - now);
  }
  if (/^(\d{1,9}(\.\d+)?(h|ms|m|s|us|µs|ns))+$/.test(text)) {
    const parts = [...text.matchAll(/([\d.]+)(\D+)/g)];
    return wholeMs(parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNIT_MS[unit], 0));
  }
  const isIso = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i.test(text);
  const time = isIso ? finite(Date.parse(text)) : readHttpDate(text);
  return time === undefined ? undefined : wholeMs(time - now);
}
