// What all stored values have in common.
import { HOLD_WIDTH } from '@sluicegate/core/internal';

/** The first byte of a stored value. */
export const FORMAT = 1;
/** The first byte of one that has a hold or raises, which release 0.1 refuses. */
export const EXTENDED_FORMAT = 2;
/** The first byte of a sliding log or a list of leases, which releases 0.1 and 0.2 refuse. */
export const LIST_FORMAT = 3;

export const HOLD_BYTES: number = 8 * HOLD_WIDTH;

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
 * ones with an exponent, and then refuse them. Keys in a row mostly end together, and then share the text.
 */
export const spellExpiry = (expiry: string): string =>
  `if ${expiry} ~= lastExpiry then lastExpiry, expiryText = ${expiry}, digits('%.0f', ${expiry} + expiryShift) end`;
