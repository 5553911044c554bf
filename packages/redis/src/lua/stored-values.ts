// What the stored values of all algorithms share: the format byte, the hold, damage checks and the TTL.
import type { Hold } from '@sluicegate/core';
import { HOLD_WIDTH } from '@sluicegate/core/internal';

/** The first byte of a stored value. */
export const FORMAT = 1;
/** The first byte of a value with a hold or raises, which release 0.1 refuses. */
export const EXTENDED_FORMAT = 2;
/** The first byte of a sliding log or a list of leases, which releases 0.1 and 0.2 refuse. */
export const LIST_FORMAT = 3;

/** In a reply, the one byte that stands for a count that does not exist, or that the script cannot read. */
export const MISSING = 0;
export const UNREADABLE = 255;

/** Lua that says whether the numbers are all whole, at least 0, and of a size that a state can have. */
export const areWhole = (names: readonly string[]): string =>
  `${names.map((name) => `${name} >= 0`).join(' and ')}
    and ${names.map((name) => `${name} % 1`).join(' + ')} == 0
    and ${names.join(' + ')} < 2 ^ 55`;

/**
 * Lua that sets `expiryText` to the end of a key's TTL, as Redis takes it. Given a number, Redis would write some round
 * ones with an exponent, and then refuse them. Consecutive keys mostly expire together, and then share the text.
 */
export const formatExpiry = (expiry: string): string =>
  `if ${expiry} ~= lastExpiry then lastExpiry, expiryText = ${expiry}, sprintf('%.0f', ${expiry} + expiryShift) end`;

/** In the order stored. In Lua a hold is a table of these, or false. */
export const HOLD_FIELDS: readonly (keyof Hold)[] = ['blockedUntil', 'bookedUntil', 'strikes', 'strikesUntil'];
export const HOLD_BYTES: number = 8 * HOLD_WIDTH;
const HOLD_LAYOUT = `'<${'d'.repeat(HOLD_WIDTH)}'`;

/** Sets a variable to the hold that starts at `at` in `bytes`, or to false if the hold is damaged. */
export const unpackHold = (variable: string, bytes: string, at: number): string => `
  local ${HOLD_FIELDS.join(', ')} = unpackFrom(${HOLD_LAYOUT}, ${bytes}, ${at})
  ${variable} = ${areWhole(HOLD_FIELDS)}
    and { ${HOLD_FIELDS.map((field) => `${field} = ${field}`).join(', ')} }`;

export const packHold = (hold: string): string =>
  `pack(${HOLD_LAYOUT}, ${HOLD_FIELDS.map((field) => `${hold}.${field}`).join(', ')})`;

export const endOfHold = (hold: string): string =>
  `math.max(${hold}.blockedUntil, ${hold}.bookedUntil, ${hold}.strikesUntil)`;

/** For a count with a hold: extends `expiresAt` to the hold's end, or drops a hold that has ended. */
export const extendToHold: string = `
  local holdEnd = ${endOfHold('hold@')}
  if holdEnd > now then expiresAt = math.max(expiresAt, holdEnd) else hold@ = false end`;
