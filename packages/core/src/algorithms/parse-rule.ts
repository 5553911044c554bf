import { isRecord, show } from '../input/check.js';
import { parseDuration } from '../input/time.js';
import type { CalendarPeriod, Rule } from '../model/rule.js';
import { concurrency } from './concurrency.js';
import { definitionOf, unlimited } from './definition.js';
import { fixedWindow } from './fixed-window.js';
import { gcra } from './gcra.js';
import { lifetime } from './lifetime.js';
import { slidingLog } from './sliding-log.js';

const MAX_TEXT_LENGTH = 1000;
const FIELDS = ['limit', 'period', 'burst', 'offset', 'timeZone', 'anchor', 'lease', 'lockout'];

const CALENDAR_WORDS: readonly [RegExp, CalendarPeriod][] = [
  [/^(d|day|daily)$/i, 'day'],
  [/^(w|wk|week|weekly)$/i, 'week'],
  [/^(mo|month|monthly)$/i, 'month'],
  [/^(y|yr|year|yearly)$/i, 'year'],
];

const DURATIONS = ['period', 'offset', 'lease', 'lockout'];

/** An amount, perhaps words for what is counted, a separator, and a period. */
const RATE = /^(\d[\d.,_ ]*?)([kKM](?![a-z]))?(?: ?([a-zR][a-z -]*?))?? ?(?:\/| per | every | each | an? ) ?(.+)$/;

/** Any other word might change the amount, as `million` and `mb` do. */
const COUNTED =
  /^(?:(?:api|failed|login) )*(?:r|(?:req|request|call|token|unit|message|attempt|login|hit|event|job|email|op|operation|credit|point|upload|download|image|page|order|export|time)s?|sms|tr(?:y|ies)|quer(?:y|ies))$/i;

/** Requests, queries or tokens per second, minute, hour or day. */
const ABBREVIATED = / ?[rqt]p([smhd])$/;

/** A word, or numbers that each may have one. */
const PERIOD = /^(?:[a-z]+|(?: ?[\d.]+ ?[a-z]*)+)/i;

/** Digits that are more likely a year or a date than the first hours of 1970. */
const COMPACT_DATE = /^(?:19|20)(?:\d\d){1,3}$/;

/**
 * A rule from data: a rule's own JSON, a database row, or text as people type it. Text gives a sliding log, or a
 * calendar window for a bare day, week, month or year.
 *
 * @example
 * parseRule('100 per 15 minutes');
 * parseRule({ algorithm: 'gcra', limit: '600', period: '1m', burst: null });
 */
export function parseRule(input: unknown): Rule {
  if (definitionOf(input) !== undefined) return input as Rule;
  if (isRecord(input)) return fromRecord(input);
  if (typeof input !== 'string') {
    throw new TypeError(`parseRule takes text such as '100/min', or a rule's fields, got ${show(input)}`);
  }
  if (input.length > MAX_TEXT_LENGTH) throw unreadable(input, `it is longer than ${MAX_TEXT_LENGTH} characters`);
  const text = input.trim().replace(/\s+/g, ' ');
  return text.startsWith('{') ? fromJson(text) : fromText(text);
}

function unreadable(text: string, cause: string): RangeError {
  return new RangeError(`parseRule cannot read ${show(text)}: ${cause}`);
}

function fromJson(text: string): Rule {
  let fields: Record<string, unknown>;
  try {
    fields = JSON.parse(text);
  } catch (error) {
    throw unreadable(text, (error as Error).message);
  }
  return fromRecord(fields);
}

function fromText(text: string): Rule {
  if (text === '') throw unreadable(text, "it is empty; write 'unlimited' for no limit");
  if (/^unlimited$/i.test(text)) return unlimited;
  // Only a lone M keeps its case, since it may mean a million, or a month.
  const plain = text.replace(/[a-z]{2,}/gi, (word) => word.toLowerCase()).replace(ABBREVIATED, '/$1');
  const [, digits, multiple, counted, period] = RATE.exec(plain) ?? [];
  if (period === undefined)
    throw unreadable(text, "it needs an amount and a period, as in '100/min' or '100 per 15 minutes'");
  if (counted !== undefined && !COUNTED.test(counted))
    throw unreadable(text, `${show(counted)} may change the amount; leave it out, and write the number in full`);
  const amount = amountOf(text, digits.trim(), multiple);
  const rest = period.replace(PERIOD, '').trim();
  if (rest !== '') throw unreadable(text, `a rule is one amount and one period, and ${show(rest)} is left over`);
  const calendar = CALENDAR_WORDS.find(([spelling]) => spelling.test(period))?.[1];
  if (calendar !== undefined && Number.isInteger(amount)) return fixedWindow({ limit: amount, period: calendar });
  const duration = calendar ?? period.replace(/^hourly$/, 'h');
  const periodMs = parseDuration('parseRule: the period', /^[a-z]+$/i.test(duration) ? `1${duration}` : duration);
  if (Number.isInteger(amount)) return slidingLog({ limit: amount, period: periodMs });
  // Whole units in the time that they take at that rate, so that neither the rate nor the burst passes what was written.
  const limit = Math.max(Math.floor(amount), 1);
  return slidingLog({ limit, period: Math.ceil(Number(((periodMs * limit) / amount).toFixed(3))) });
}

function amountOf(text: string, digits: string, multiple: string | undefined): number {
  const isGrouped = /^[1-9]\d{0,2}([,_ ])\d{3}(\1\d{3})*$/.test(digits);
  // In much of the world, 1.500 is one and a half thousand.
  const isDecimal = /^\d+(\.\d{1,6})?$/.test(digits) && !/^[1-9]\d{0,2}\.\d{3}$/.test(digits);
  if (!isGrouped && !isDecimal)
    throw unreadable(text, `'${digits}' is ambiguous; write a number such as 5000, 5,000 or 0.5`);
  return Number(`${digits.replace(/[,_ ]/g, '')}e${multiple === undefined ? 0 : multiple === 'M' ? 6 : 3}`);
}

/** Drivers give a large integer as digits or as a BigInt. Digits alone stay text in a duration, where they are ambiguous. */
function fieldValue(field: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((one) => fieldValue(field, one));
  if (typeof value !== 'string') return typeof value === 'bigint' ? Number(value) : value;
  if (/^\d+$/.test(value) && (value === '0' || !DURATIONS.includes(field))) return Number(value);
  return field === 'period' && /^\s*(day|week|month|year)\s*$/i.test(value) ? value.trim().toLowerCase() : value;
}

const plainName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

function isOwnJson({ algorithm, offset, timeZone, ...others }: Record<string, unknown>): boolean {
  const hasOwnFields = Object.entries(others).every(([name, value]) => FIELDS.includes(name) && value !== null);
  return algorithm === 'fixedWindow' && offset === 0 && typeof timeZone === 'string' && hasOwnFields;
}

/** A row's other columns are ignored. */
function fromRecord(record: Record<string, unknown>): Rule {
  const options: Record<string, unknown> = {};
  for (const [column, value] of Object.entries(record)) {
    const field = FIELDS.find((name) => name.toLowerCase() === plainName(column));
    if (field !== undefined && value !== null && value !== undefined) options[field] = fieldValue(field, value);
  }
  // In a window's own JSON an anchor is in milliseconds, however much it may look like seconds.
  const { anchor } = record;
  if (typeof anchor === 'number' && isOwnJson(record)) options.anchor = new Date(anchor);
  if (typeof anchor === 'string' && COMPACT_DATE.test(anchor)) options.anchor = anchor;
  // A window's own JSON spells these defaults out, even where they could not be given.
  if (options.offset === 0) delete options.offset;
  if (options.timeZone === 'UTC') delete options.timeZone;
  const { algorithm } = record;
  const name = typeof algorithm === 'string' ? plainName(algorithm) : '';
  if (name === 'gcra') return gcra(options as never);
  if (name === 'slidinglog') return slidingLog(options as never);
  if (name === 'fixedwindow') return fixedWindow(options as never);
  if (name === 'concurrency') return concurrency(options as never);
  if (name === 'lifetime') return lifetime(options as never);
  if (name === 'unlimited' && (options.limit ?? Infinity) === Infinity) return unlimited;
  if (name === 'unlimited')
    throw new RangeError(`parseRule: an unlimited rule has no limit, got ${show(options.limit)}`);
  throw new TypeError(
    `parseRule: algorithm must be 'gcra', 'slidingLog', 'fixedWindow', 'concurrency', 'lifetime' or 'unlimited', got ${show(algorithm)}`,
  );
}
