import { DAY_MS } from '../input/time.js';
import type { Hold } from '../model/algorithm.js';

/** Strikes are forgotten this long after the last lock-out ends. */
export const STRIKES_KEPT_MS: number = DAY_MS;

/** How many numbers a stored hold is. */
export const HOLD_WIDTH = 4;

const NONE: Hold = { blockedUntil: 0, bookedUntil: 0, strikes: 0, strikesUntil: 0 };

/** From when a hold means nothing. */
export const endOf = (hold: Hold): number => Math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil);

export const closedUntil = (hold: Hold = NONE): number => Math.max(hold.blockedUntil, hold.bookedUntil);

/** A block never ends an earlier one sooner. */
export function blocked({ blockedUntil, bookedUntil, strikes, strikesUntil }: Hold = NONE, until: number): Hold {
  return { blockedUntil: Math.max(blockedUntil, until), bookedUntil, strikes, strikesUntil };
}

export function booked({ blockedUntil, strikes, strikesUntil }: Hold = NONE, bookedUntil: number): Hold {
  return { blockedUntil, bookedUntil, strikes, strikesUntil };
}

export const unblocked = (hold: Hold = NONE): Hold => booked(NONE, hold.bookedUntil);

/** The hold after one more strike. It blocks for the next of `durations`, or for the count's own wait if that is longer. */
export function lockedOut(hold: Hold = NONE, durations: readonly number[], waitMs: number, now: number): Hold {
  const { bookedUntil } = hold;
  const strikes = now < hold.strikesUntil ? hold.strikes : 0;
  const blockedUntil = now + Math.max(durations[Math.min(strikes, durations.length - 1)], waitMs);
  return { blockedUntil, bookedUntil, strikes: strikes + 1, strikesUntil: blockedUntil + STRIKES_KEPT_MS };
}

export const fieldsOf = (hold: Hold = NONE): number[] => [
  hold.blockedUntil,
  hold.bookedUntil,
  hold.strikes,
  hold.strikesUntil,
];

export function holdFrom([blockedUntil, bookedUntil, strikes, strikesUntil]: readonly number[]): Hold {
  return { blockedUntil, bookedUntil, strikes, strikesUntil };
}
