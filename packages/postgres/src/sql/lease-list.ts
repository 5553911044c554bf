import { DAMAGED_USAGE, LATEST_TIME, LONGEST_HINT_MS, MAX_USED } from '@sluicegate/core/internal';
import { fieldsIn, type ListPieces, type SqlAlgorithm, wrap } from './algorithm.js';
import type { Names } from './names.js';
import { holdIn, isReadable, LEASES_FORMAT, NO_HOLD, raisesIn, requireKey } from './rows.js';
import { raiseOf, slidingLog } from './sliding-log.js';

/** Leases whose count's row was deleted by hand are overwritten as a new list reaches them. */
const insert = (leases: string, rows: string): string => `INSERT INTO ${leases} ${rows}
  ON CONFLICT (id, ordinal) DO UPDATE SET time = excluded.time, lease = excluded.lease, weight = excluded.weight;`;

/**
 * Slots. The leases are rows of the table `leases`, guarded by the lock on the count's row, and numbered in the order in
 * which they end. `stored_first` and `stored_last` are the ordinals at the two ends, and `stored_oldest` and
 * `stored_newest` their times. A search starts from there, and so skips the index entries that await vacuum.
 */
export function leaseList({ counts, leases: table }: Names): SqlAlgorithm {
  const between = (low: string, high: string): string =>
    `FROM ${table} e WHERE e.id = count_id AND e.ordinal BETWEEN ${low} AND ${high}`;
  /** Moves one end of the list to the nearest lease that is left. */
  const moveEnd = (ordinal: string, time: string, direction: 'ASC' | 'DESC'): string => `
    SELECT e.ordinal, e.time INTO entry_ordinal, entry_time ${between('stored_first', 'stored_last')}
      AND e.time BETWEEN stored_oldest AND stored_newest ORDER BY e.ordinal ${direction} LIMIT 1;
    IF FOUND THEN ${ordinal} := entry_ordinal; ${time} := entry_time; END IF;`;

  const list: ListPieces = {
    table,

    findBlocker: `
      blocker := first_time;
      excess := used - greatest(rule_capacity - cost, 0);
      -- A lease that ends after the longest hint gives the same wait as any later one.
      IF excess > 1 AND first_live < stored_last AND first_time < now_ms + ${LONGEST_HINT_MS} - rule_period THEN
        blocker := coalesce((SELECT live.time FROM (
          SELECT e.time, sum(e.weight) OVER (ORDER BY e.ordinal ROWS UNBOUNDED PRECEDING) AS freed
          ${between('first_live', 'stored_last')} AND e.time BETWEEN first_time AND stored_newest
        ) live WHERE live.freed >= excess OR live.time >= now_ms + ${LONGEST_HINT_MS} - rule_period LIMIT 1), stored_newest);
      END IF;`,

    findLease: `
      -- IS TRUE hides the primary key from the planner, which could otherwise walk the whole list by it.
      SELECT e.ctid, e.ordinal, e.weight INTO lease_address, entry_ordinal, weight FROM ${table} e WHERE e.lease = mark_id
        AND (e.id = count_id AND e.ordinal BETWEEN first_live AND stored_last) IS TRUE;
      IF NOT FOUND THEN
        -- A restore may not have brought the lease yet.
        ${requireKey(counts)}
        ${requireKey(table, 'id, ordinal')}
      ELSIF used > ${MAX_USED} OR weight NOT BETWEEN 1 AND used OR (weight = stored_used) <> (stored_first = stored_last) THEN
        used := ${DAMAGED_USAGE};
        weight := NULL;
      END IF;`,

    addReading: (isHeld) => `readings := readings || ARRAY[used, time_ms, stored_newest, blocker, ${isHeld}];`,

    addEntry: (add) => `
      IF stored_used > used THEN
        DELETE ${between('stored_first', 'first_live - 1')};
      END IF;
      FOR taken IN 1 .. amount / cost - 1 LOOP
        ${insert(table, 'VALUES (count_id, stored_last + taken, time_ms, lease_id + taken - 1, cost)')}
      END LOOP;
      ${add('stored_last + amount / cost', 'time_ms', 'lease_id + amount / cost - 1', 'cost')}`,

    pending: ['lease_ordinals', 'lease_times', 'lease_ids', 'lease_weights'],

    insert: (rows) => insert(table, rows),
  };

  return {
    name: 'concurrency',
    fields: ['stored_time', 'stored_used', 'stored_first', 'stored_last', 'stored_oldest', 'stored_newest'],
    variables: `time_ms bigint; first_live bigint; first_time bigint; entry_ordinal bigint; entry_time bigint;
      excess bigint; blocker bigint; weight bigint; lease_address tid;`,

    read: `
      time_ms := greatest(now_ms, stored_time);
      IF stored_used = 0 OR stored_newest + rule_period <= time_ms THEN
        used := 0; first_live := stored_last + 1; first_time := time_ms;
      ELSIF stored_oldest + rule_period > time_ms THEN
        used := stored_used; first_live := stored_first; first_time := stored_oldest;
      ELSE
        SELECT e.ordinal, e.time INTO first_live, first_time ${between('stored_first', 'stored_last')}
          AND e.time BETWEEN time_ms - rule_period + 1 AND stored_newest ORDER BY e.ordinal LIMIT 1;
        -- The oldest lease has ended and the newest has not. Finding otherwise means that they are lost or damaged.
        SELECT CASE WHEN min(e.weight) > 0 AND sum(e.weight) < stored_used THEN stored_used - sum(e.weight)
          ELSE ${DAMAGED_USAGE} END INTO used ${between('stored_first', 'first_live - 1')};
        first_time := coalesce(first_time, 0);
      END IF;`,

    list,

    retryAt: `least(blocker + rule_period, now_ms + ${LONGEST_HINT_MS})`,

    charged: ['time_ms', 'used + amount', 'first_live', 'stored_last + amount / cost', 'first_time', 'time_ms'],

    refund: `
      IF weight > 0 THEN
        DELETE FROM ${table} e WHERE e.ctid = lease_address;
        stored_used := stored_used - weight;
        IF stored_used > 0 AND entry_ordinal = stored_first THEN
          ${moveEnd('stored_first', 'stored_oldest', 'ASC')}
        ELSIF stored_used > 0 AND entry_ordinal = stored_last THEN
          ${moveEnd('stored_last', 'stored_newest', 'DESC')}
        END IF;
      END IF;`,

    invariant: ([time, , first, last, oldest, newest]) =>
      `${first} <= ${last} AND ${newest} BETWEEN ${oldest} AND ${time} AND ${time} < ${LATEST_TIME}`,

    expiresAt: ([time, used, , , , newest]) =>
      `CASE WHEN ${used} = 0 THEN ${time} ELSE greatest(${time}, ${newest} + rule_period) END`,
  };
}

/** The variables that only {@link convertLog} uses. */
export const CONVERSION_DECLARATIONS = 'old_times bigint[]; old_weights bigint[]; is_whole boolean;';

/**
 * Formats 1 and 2 keep slots as a sliding log. If the locked row is such a log, and its entries add up, this stores each
 * entry as a lease with the id 0, which nobody owns, and continues the enclosing loop to read the row again.
 */
export function convertLog({ counts, entries, leases }: Names): string {
  const log = slidingLog(entries);
  const width = log.fields.length;
  const fields = fieldsIn('state', log);
  const [time, total, base, oldest, newest] = fields;
  const used = wrap(`${total} - ${base}`);
  const start = `${wrap('e.start')} + ${raiseOf('e.time')}`;
  return `
    IF ${isReadable('stored_format', 'state', width, log.invariant(fields, 'periods[place]'), 'true')} THEN
      ${requireKey(counts)}
      stored_raises := ${raisesIn('state', width)};
      SELECT array_agg(entry.time ORDER BY entry.time), array_agg(entry.weight ORDER BY entry.time),
        coalesce(sum(entry.weight), 0) = ${used} AND coalesce(max(entry.time), 0) <= ${time}
      INTO old_times, old_weights, is_whole FROM (
        SELECT e.time, ${wrap(`lead(${start}, 1, ${total}) OVER (ORDER BY e.time)\n- (${start})`)} AS weight
        FROM ${entries} e WHERE e.id = count_id AND e.time BETWEEN ${oldest} AND ${newest} AND ${total} <> ${base}
      ) entry WHERE entry.weight > 0;
      IF is_whole THEN
        DELETE FROM ${entries} e WHERE e.id = count_id;
        ${insert(leases, 'SELECT count_id, generate_subscripts(old_times, 1), unnest(old_times), 0, unnest(old_weights)')}
        stored_last := coalesce(cardinality(old_times), 0);
        -- The strikes of such a hold numbered the count's resets, and mean nothing now.
        hold := ${holdIn('state', width)};
        hold := CASE WHEN stored_format > 1 THEN nullif(ARRAY[hold[1], hold[2], 0, 0], ${NO_HOLD}) END;
        UPDATE ${counts} c SET format = ${LEASES_FORMAT}, state = ARRAY[${time}, ${used}, least(stored_last, 1), stored_last,
          coalesce(old_times[1], 0), coalesce(old_times[stored_last], 0)] || hold WHERE c.ctid = address;
        CONTINUE;
      END IF;
    END IF;`;
}
