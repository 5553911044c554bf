import { type SqlAlgorithm, wrap } from './algorithm.js';

/**
 * The entries are rows of the table `entries`, guarded by the lock on the count's row. `stored_oldest` and
 * `stored_newest` are their times, and `stored_base` is the running total before the oldest. There are none when that
 * equals `stored_total`.
 */
export function slidingLog(entries: string): SqlAlgorithm {
  const firstSince = (time: string): string => `SELECT e.time, e.start INTO entry_time, entry_start FROM ${entries} e
    WHERE e.id = count_id AND e.time >= ${time} ORDER BY e.time LIMIT 1;`;
  const variables = 'time_ms first_time entry_time entry_start excess blocker high weight'.split(' ');

  return {
    name: 'slidingLog',
    fields: ['stored_time', 'stored_total', 'stored_base', 'stored_oldest', 'stored_newest'],
    variables: Object.fromEntries(variables.map((name) => [name, 'bigint'])),

    read: `
      time_ms := greatest(now_ms, stored_time);
      IF stored_base = stored_total OR stored_newest + rule_period <= time_ms THEN
        first_time := time_ms;
        used := 0;
      ELSIF stored_oldest + rule_period > time_ms THEN
        first_time := stored_oldest;
        used := ${wrap('stored_total - stored_base')};
      ELSE
        ${firstSince('time_ms - rule_period + 1')}
        -- If the entries have been lost, all that the row knows of counts until its newest charge ends.
        first_time := coalesce(entry_time, stored_newest);
        used := ${wrap('stored_total - coalesce(entry_start, stored_base)')};
      END IF;`,

    report: `
      -- Bisects time for the last entry with less than the excess before it. For an excess of 1, that is the first.
      blocker := first_time;
      IF used + cost - rule_limit > 1 AND used > 0 THEN
        excess := used + cost - rule_limit;
        high := stored_newest;
        WHILE blocker < high LOOP
          ${firstSince('(blocker + high + 1) / 2')}
          IF ${wrap('entry_start - stored_total + used')} < excess THEN
            blocker := entry_time;
          ELSE
            high := (blocker + high + 1) / 2 - 1;
          END IF;
        END LOOP;
      END IF;
      readings := readings || ARRAY[used, time_ms, stored_newest, blocker];`,

    charged: ['time_ms', wrap('stored_total + amount'), wrap('stored_total - used'), 'first_time', 'time_ms'],

    alsoCharge: `
      IF stored_base <> stored_total AND stored_oldest < first_time THEN
        -- The lower bound skips index entries that await vacuum.
        DELETE FROM ${entries} e WHERE e.id = count_id AND e.time >= stored_oldest AND e.time < first_time;
      END IF;
      IF used = 0 OR stored_newest <> time_ms THEN
        INSERT INTO ${entries} VALUES (count_id, time_ms, stored_total)
          ON CONFLICT (id, time) DO UPDATE SET start = excluded.start;
      END IF;`,

    refund: `
      ${firstSince('mark_era')}
      IF entry_time = mark_era AND entry_time + rule_period > time_ms THEN
        weight := entry_start;
        ${firstSince('mark_era + 1')}
        weight := ${wrap('coalesce(entry_start, stored_total) - weight')};
        amount := least(cost, weight);
        UPDATE ${entries} e SET start = ${wrap('e.start - amount')} WHERE e.id = count_id AND e.time > mark_era;
        stored_total := ${wrap('stored_total - amount')};
        IF amount = weight THEN
          DELETE FROM ${entries} e WHERE e.id = count_id AND e.time = mark_era;
          IF stored_oldest = mark_era THEN stored_oldest := coalesce(entry_time, 0); END IF;
          IF stored_newest = mark_era THEN
            stored_newest := coalesce((SELECT max(e.time) FROM ${entries} e WHERE e.id = count_id AND e.time < mark_era), 0);
          END IF;
        END IF;
      END IF;`,

    expiresAt: ([time, total, base, , newest]) =>
      `CASE WHEN ${base} = ${total} THEN ${time} ELSE greatest(${time}, ${newest} + rule_period) END`,
  };
}
