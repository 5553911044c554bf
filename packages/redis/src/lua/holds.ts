// Holds in Lua. An item's `hold@` is a table, or false, so that a count without one pays for a few tests and no more.
import type { Hold } from '@sluicegate/core';
import { HOLD_WIDTH, STRIKES_KEPT_MS } from '@sluicegate/core/internal';
import { INTENT } from '../protocol.js';
import { areWhole } from './stored-values.js';

/** In the order stored. */
const FIELDS: readonly (keyof Hold)[] = ['blockedUntil', 'bookedUntil', 'strikes', 'strikesUntil'];
const LAYOUT = `'<${'d'.repeat(HOLD_WIDTH)}'`;

/** Sets a variable to the hold that starts at a place in some bytes, or to false if that is damaged. */
export const unpackHold = (variable: string, bytes: string, at: number): string =>
  `
  local ${FIELDS.join(', ')} = unpackFrom(${LAYOUT}, ${bytes}, ${at})
  ${variable} = ${areWhole(FIELDS)}
    and { ${FIELDS.map((field) => `${field} = ${field}`).join(', ')} }`.trim();

export const packHold = (hold: string): string =>
  `pack(${LAYOUT}, ${FIELDS.map((field) => `${hold}.${field}`).join(', ')})`;

export const endOf = (hold: string): string =>
  `math.max(${hold}.blockedUntil, ${hold}.bookedUntil, ${hold}.strikesUntil)`;

export const isClosed: string = 'hold@ and (hold@.blockedUntil > now or hold@.bookedUntil > now)';

const makeHold = `hold@ = hold@ or { ${FIELDS.map((field) => `${field} = 0`).join(', ')} }`;

export const block: string = `
  ${makeHold}
  local blockMs = intentAt > 0 and select(2, unpackFrom('${INTENT}', program, intentAt)) or 0
  hold@.blockedUntil = math.max(hold@.blockedUntil, now + blockMs)`;

export const book: string = `${makeHold}\nhold@.bookedUntil = asOf`;

export const unblock: string = 'hold@.blockedUntil, hold@.strikes, hold@.strikesUntil = 0, 0, 0';

/** Adds a strike. It blocks for the next of the `durationCount` durations at `durationsAt`, or for `wait` if that is longer. */
export const lockOut: string = `
  ${makeHold}
  local strikes = now < hold@.strikesUntil and hold@.strikes or 0
  local duration = unpackFrom('<d', program, durationsAt + 8 * math.min(strikes, durationCount - 1))
  hold@.blockedUntil = now + math.max(duration, wait)
  hold@.strikes, hold@.strikesUntil = strikes + 1, hold@.blockedUntil + ${STRIKES_KEPT_MS}`;

/** For a count that has a hold: puts `expiresAt` off until its end, or drops it if it has ended. */
export const withHold: string = `
  local holdEnd = ${endOf('hold@')}
  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold@ = false end`;
