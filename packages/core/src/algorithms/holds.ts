import { DAY_MS } from '../input/duration.js';
import type { Hold } from '../model/algorithm.js';

/** Strikes are forgotten this long after the last lock-out ends. */
export const STRIKES_KEPT_MS: number = DAY_MS;

/** How many numbers a stored hold is. */
export const HOLD_WIDTH = 4;

const NONE: Hold = { blockedUntil: 0, bookedUntil: 0, strikes: 0, strikesUntil: 0 };

/** From when a hold means nothing. */
export const endOf = (hold: Hold): number => Math.max(hold.blockedUntil, hold.bookedUntil, hold.strikesUntil);

export const closedUntil = (hold: Hold = NONE): number => Math.max(hold.blockedUntil, hold.bookedUntil);

export function blocked({ bookedUntil, strikes, strikesUntil }: Hold = NONE, blockedUntil: number): Hold {
  return { blockedUntil, bookedUntil, strikes, strikesUntil };
}

export function booked({ blockedUntil, strikes, strikesUntil }: Hold = NONE, bookedUntil: number): Hold {
  return { blockedUntil, bookedUntil, strikes, strikesUntil };
}

export const unblocked = (hold: Hold = NONE): Hold => booked(NONE, hold.bookedUntil);

export const strikesAt = (hold: Hold | undefined, now: number): number =>
  hold !== undefined && now < hold.strikesUntil ? hold.strikes : 0;

/** The hold of slots that are reset. It keeps the reset's number until every lease from before it has ended. */
export function afterReset(hold: Hold | undefined, leasesEnd: number, now: number): Hold {
  return holdFrom([0, 0, strikesAt(hold, now) + 1, Math.max(leasesEnd, hold?.strikesUntil ?? 0)]);
}

/** The hold after one more strike. It blocks for the next of `durations`, or for the count's own wait if that is longer. */
export function lockedOut(hold: Hold | undefined, durations: readonly number[], waitMs: number, now: number): Hold {
  const { bookedUntil } = hold ?? NONE;
  const strikes = strikesAt(hold, now);
  const blockedUntil = now + Math.max(durations[Math.min(strikes, durations.length - 1)], waitMs);
  return { blockedUntil, bookedUntil, strikes: strikes + 1, strikesUntil: blockedUntil + STRIKES_KEPT_MS };
}

export const fieldsOf = (hold: Hold): number[] => [
  hold.blockedUntil,
  hold.bookedUntil,
  hold.strikes,
  hold.strikesUntil,
];

export function holdFrom([blockedUntil, bookedUntil, strikes, strikesUntil]: readonly number[]): Hold {
  return { blockedUntil, bookedUntil, strikes, strikesUntil };
}
