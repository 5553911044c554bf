// Holds, as pieces of the function that decides in order. Each number of a hold has an array, by the row's place.
import { HOLD_WIDTH, STRIKES_KEPT_MS } from '@sluicegate/core/internal';

/** In the order stored. NULL stands for 0, so that a batch without holds never fills them. */
const FIELDS = ['blocked_until', 'booked_until', 'strikes', 'strikes_until'];

export const HOLD_DECLARATIONS: string = FIELDS.map((field) => `${field} bigint[];`).join(' ');

/** What a log with a tail has in the place of a hold that it lacks. */
export const NO_HOLD: string = `'{${FIELDS.map(() => 0)}}'::bigint[]`;

export const holdIn = (state: string, width: number | string): string =>
  `${state}[${width} + 1 : ${width} + ${HOLD_WIDTH}]`;

/** What follows the hold, or NULL if nothing does. */
export const tailIn = (state: string, width: number | string): string =>
  `nullif(${state}[${width} + ${HOLD_WIDTH + 1} :], '{}')`;

export const loadHold = (hold: string): string =>
  FIELDS.map((field, index) => `${field}[place] := ${hold}[${index + 1}];`).join('\n');

export const STORED_HOLD: string = `ARRAY[${FIELDS.map((field) => `coalesce(${field}[place], 0)`).join(',\n')}]`;

/** Whether any row of the batch has, or had, a hold. */
export const ANY_HOLD = 'blocked_until IS NOT NULL OR booked_until IS NOT NULL';

/** From when the hold means nothing. NULL if there is none. */
export const HOLD_END = 'greatest(blocked_until[place], booked_until[place], strikes_until[place])';

export const CLOSED_UNTIL = 'greatest(blocked_until[place], booked_until[place], 0)';

const STRIKES = '(CASE WHEN now_ms < strikes_until[place] THEN strikes[place] ELSE 0 END)';

export const UNBLOCK = 'blocked_until[place] := NULL; strikes[place] := NULL; strikes_until[place] := NULL;';

export const DROP_HOLD: string = FIELDS.map((field) => `${field}[place] := NULL;`).join(' ');

/** One more strike. It blocks for the next of the rule's durations, or for the count's own wait if that is longer. */
export const lockOut = (wait: string): string => `
  strikes[place] := ${STRIKES} + 1;
  blocked_until[place] := now_ms + greatest(lockouts[least(first_lockout + strikes[place] - 1, last_lockout)], ${wait});
  strikes_until[place] := blocked_until[place] + ${STRIKES_KEPT_MS};`;
