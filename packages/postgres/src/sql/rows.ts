// A count's row. Its `state` is the algorithm's fields, then perhaps a hold, and after that perhaps a log's raises.
import { HOLD_WIDTH } from '@sluicegate/core/internal';

/** The format of a row that has only its fields. */
export const FORMAT = 1;
/** The format of a row that has more than its fields. */
export const EXTENDED_FORMAT = 2;
/** The format of slots, with or without a hold. */
export const LEASES_FORMAT = 3;

/** Expressions for the format of a row that has only its fields, and of one that has more. */
export type Formats = readonly [plain: number | string, extended: number | string];

/** Whether a row is a state of `width` fields that meets `invariant`. More may follow the fields if `mayBeExtended`. */
export function isReadable(
  format: string,
  state: string,
  width: number | string,
  invariant: string,
  mayBeExtended?: string,
  formats: Formats = [FORMAT, EXTENDED_FORMAT],
): string {
  const plain = `${format} = ${formats[0]} AND cardinality(${state}) = ${width}`;
  const extended = `${format} = ${formats[1]} AND ${mayBeExtended}
    AND cardinality(${state}) >= ${width} + ${HOLD_WIDTH} AND (cardinality(${state}) - ${width}) % 2 = 0`;
  return `((${mayBeExtended ? `${plain}\nOR ${extended}` : plain})
    AND array_lower(${state}, 1) = 1 AND ${state}[1] IS NOT NULL AND 0 <= ALL (${state}) AND ${2 ** 53} > ALL (${state})
    AND ${invariant}) IS TRUE`;
}

/** The format of a row whose fields are followed by `suffix`, which may be NULL. */
export const formatWith = (suffix: string, [plain, extended]: Formats = [FORMAT, EXTENDED_FORMAT]): string =>
  `CASE WHEN ${suffix} IS NULL THEN ${plain} ELSE ${extended} END`;

/**
 * Naming the key makes the statement fail on a table without one. A restore adds the keys last, and a row inserted
 * before then would displace the row that is being restored.
 */
export const UNLESS_PRESENT = 'ON CONFLICT (id) DO NOTHING';

/** Inserts nothing, but fails on a table without its key. */
export const requireKey = (table: string, key = 'id'): string =>
  `INSERT INTO ${table} (id) SELECT NULL WHERE false ON CONFLICT (${key}) DO NOTHING;`;

export const holdIn = (state: string, width: number | string): string =>
  `${state}[${width} + 1 : ${width} + ${HOLD_WIDTH}]`;

/** NULL if there are none. */
export const raisesIn = (state: string, width: number | string): string =>
  `nullif(${state}[${width} + ${HOLD_WIDTH + 1} :], '{}')`;

/** A hold's numbers, in the order stored. */
export const HOLD: readonly string[] = ['blocked_until', 'booked_until', 'strikes', 'strikes_until'];

/** What a log with raises stores when it has no hold. */
export const NO_HOLD: string = `'{${HOLD.map(() => 0)}}'::bigint[]`;
