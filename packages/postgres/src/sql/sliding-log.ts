import { DAMAGED_USAGE, LATEST_TIME } from '@sluicegate/core/internal';
import { type ListPieces, type SqlAlgorithm, wrap } from './algorithm.js';

/** A refund rewrites at most this many later entries. A raise stands for the rest. */
const MAX_REWRITTEN = 1000;

// `stored_raises` has the times of all the raises, and then their amounts.
const RAISE_COUNT = 'cardinality(stored_raises) / 2';
const RAISE_TIMES = `stored_raises[: ${RAISE_COUNT}]`;
const raisesBefore = (time: string): string => `width_bucket(${time} - 1, ${RAISE_TIMES})`;
export const raiseOf = (time: string): string =>
  `coalesce(stored_raises[${RAISE_COUNT} + ${raisesBefore(time)} + 1], 0)`;

/** Whether the log has live entries, and they are not damaged. */
const HAS_ENTRIES = `used BETWEEN 1 AND ${DAMAGED_USAGE - 1}`;

/**
 * The entries are rows of the table `entries`, guarded by the lock on the count's row. `stored_oldest` and
 * `stored_newest` are their times, and `stored_base` is the running total before the oldest. There are none when that
 * equals `stored_total`.
 */
export function slidingLog(entries: string): SqlAlgorithm {
  const ours = `FROM ${entries} e WHERE e.id = count_id`;
  const noneIsDamaged = `NOT EXISTS (SELECT ${ours} AND e.time >= ${LATEST_TIME})`;
  const firstSince = (time: string, condition = `e.time < ${LATEST_TIME}`): string => `
    SELECT e.time, e.start INTO entry_time, entry_start ${ours} AND e.time >= ${time}
      AND ${condition} ORDER BY e.time LIMIT 1;
    IF stored_raises IS NOT NULL THEN entry_start := ${wrap(`entry_start + ${raiseOf('entry_time')}`)}; END IF;`;
  const timeOfLater = (skipped: number): string =>
    `(SELECT e.time ${ours} AND e.time > mark_id ORDER BY e.time OFFSET ${skipped} LIMIT 1)`;

  const list: ListPieces = {
    table: entries,

    findBlocker: `
      -- A binary search by time, for the entry whose expiry frees the excess. For an excess of 1 that is the first entry,
      -- unless the log has raises, which can leave empty entries.
      blocker := first_time;
      IF used + cost - rule_capacity > (stored_raises IS NULL)::int AND ${HAS_ENTRIES} THEN
        excess := used + cost - rule_capacity;
        high := stored_newest;
        WHILE blocker < high LOOP
          ${firstSince('(blocker + high + 1) / 2')}
          IF ${wrap('entry_start - stored_total + used')} < excess THEN
            blocker := entry_time;
          ELSE
            high := (blocker + high + 1) / 2 - 1;
          END IF;
        END LOOP;
      END IF;`,

    addReading: () => 'readings := readings || ARRAY[used, time_ms, stored_newest, blocker];',

    addEntry: (add) => `
      IF stored_base <> stored_total AND stored_oldest < first_time THEN
        -- The lower bound skips index entries that await vacuum. A log that starts afresh sheds damaged entries too.
        DELETE ${ours} AND e.time BETWEEN stored_oldest AND CASE used WHEN 0 THEN ${2n ** 63n - 1n} ELSE first_time - 1 END;
      END IF;
      IF used = 0 OR stored_newest <> time_ms THEN
        ${add('time_ms', 'stored_total')}
      END IF;`,

    pending: ['entry_times', 'entry_starts'],

    insert: (rows) => `INSERT INTO ${entries} ${rows}\nON CONFLICT (id, time) DO UPDATE SET start = excluded.start;`,

    trimRaises: `
      IF stored_raises[1] < first_time THEN
        raise_count := ${RAISE_COUNT};
        raise_at := ${raisesBefore('first_time')} + 1;
        stored_raises := nullif(stored_raises[raise_at : raise_count] || stored_raises[raise_count + raise_at :], '{}');
      END IF;`,
  };

  return {
    name: 'slidingLog',
    fields: ['stored_time', 'stored_total', 'stored_base', 'stored_oldest', 'stored_newest'],
    variables: `time_ms bigint; first_time bigint; entry_time bigint; entry_start bigint; excess bigint; blocker bigint;
      high bigint; weight bigint; returned bigint; until_time bigint; stored_raises bigint[]; raise_at int; raise_count int;`,

    read: `
      time_ms := greatest(now_ms, stored_time);
      IF stored_base = stored_total OR stored_newest + rule_period <= time_ms THEN
        first_time := time_ms;
        used := 0;
      ELSIF stored_oldest + rule_period > time_ms THEN
        first_time := stored_oldest;
        used := ${wrap('stored_total - stored_base')};
      ELSE
        ${firstSince('time_ms - rule_period + 1', noneIsDamaged)}
        -- The newest entry is live, so finding none means that the entries are lost or damaged.
        first_time := coalesce(entry_time, 0);
        used := coalesce(nullif(${wrap('stored_total - entry_start')}, 0), ${DAMAGED_USAGE});
      END IF;`,

    list,

    retryAt: 'blocker + rule_period',

    charged: ['time_ms', wrap('stored_total + amount'), wrap('stored_total - used'), 'first_time', 'time_ms'],

    // Lowers the starts of later entries, up to the next raise or the end of the log. If that is far, it adds a raise.
    refund: `
      -- Weighs the marked entry, and leaves the time of the next in entry_time.
      weight := 0;
      IF mark_id + rule_period > time_ms AND ${HAS_ENTRIES} THEN
        ${firstSince('mark_id')}
        IF entry_time = mark_id THEN
          weight := entry_start;
          ${firstSince('mark_id + 1')}
          weight := ${wrap('coalesce(entry_start, stored_total) - weight')};
        END IF;
      END IF;
      IF weight > 0 THEN
        returned := least(cost * admitted, weight);
        raise_count := coalesce(${RAISE_COUNT}, 0);
        raise_at := coalesce(${raisesBefore('mark_id')}, 0) + 1;
        until_time := CASE WHEN raise_at <= raise_count THEN stored_raises[raise_at] END;
        IF ${timeOfLater(MAX_REWRITTEN)} <= coalesce(until_time, stored_newest) THEN
          until_time := ${timeOfLater(MAX_REWRITTEN / 2 - 1)};
          stored_raises := stored_raises[: raise_at - 1] || until_time || stored_raises[raise_at : raise_count + raise_at - 1]
            || ${raiseOf('mark_id')} || stored_raises[raise_count + raise_at :];
          raise_count := raise_count + 1;
        END IF;
        UPDATE ${entries} e SET start = ${wrap('e.start - returned')}
          WHERE e.id = count_id AND e.time > mark_id AND e.time <= coalesce(until_time, stored_newest);
        IF until_time IS NULL THEN
          stored_total := ${wrap('stored_total - returned')};
          IF returned = weight THEN
            DELETE ${ours} AND e.time = mark_id;
            IF stored_oldest = mark_id THEN stored_oldest := coalesce(entry_time, 0); END IF;
          END IF;
        ELSE
          stored_base := ${wrap('stored_base + returned')};
          FOR higher IN raise_count + 1 .. raise_count + raise_at LOOP
            stored_raises[higher] := ${wrap('stored_raises[higher] + returned')};
          END LOOP;
        END IF;
        IF returned = weight AND stored_newest = mark_id THEN
          -- Under a raise an emptied entry stays where it is, but the newest entry must be one that counts.
          SELECT e.time INTO stored_newest ${ours} AND e.time BETWEEN stored_oldest AND mark_id
            AND ${wrap(`e.start + ${raiseOf('e.time')}`)} <> stored_total ORDER BY e.time DESC LIMIT 1;
          stored_newest := coalesce(stored_newest, 0);
          DELETE ${ours} AND e.time > stored_newest AND stored_raises IS NOT NULL;
        END IF;
      END IF;`,

    invariant: ([time, , , oldest, newest]) => `greatest(${time}, ${oldest}, ${newest}) < ${LATEST_TIME}`,

    expiresAt: ([time, total, base, , newest]) =>
      `CASE WHEN ${base} = ${total} THEN ${time} ELSE greatest(${time}, ${newest} + rule_period) END`,
  };
}
