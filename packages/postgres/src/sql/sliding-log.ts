import { cell, ITEM_ERA, LIMIT, PERIOD, type SqlAlgorithm, wasRead, wrap } from './algorithm.js';

// The entries are rows of a second table, guarded by the lock on the count's row. OLDEST and NEWEST are their times,
// and BASE is the running total before the oldest. There are none when BASE equals TOTAL.
const [TIME, TOTAL, BASE, OLDEST, NEWEST] = [1, 2, 3, 4, 5].map(cell);
const [readUsed, readTime] = [1, 2].map(wasRead);

/** `entries` is the quoted name of that table. */
export function slidingLog(entries: string): SqlAlgorithm {
  const firstSince = (time: string): string => `
    SELECT e.time, e.start INTO entry_time, entry_start FROM ${entries} e
      WHERE e.id = count_id AND e.time >= ${time} ORDER BY e.time LIMIT 1;`;

  return {
    width: 5,
    readingWidth: 4,

    read: `
    time_ms := greatest(now_ms, ${TIME});
    IF ${BASE} = ${TOTAL} OR ${NEWEST} + ${PERIOD} <= time_ms THEN
      reading := ARRAY[0, time_ms, 0, 0];
    ELSE
      low := ${OLDEST};
      base := ${BASE};
      IF low + ${PERIOD} <= time_ms THEN ${firstSince(`time_ms - ${PERIOD} + 1`)}
        low := entry_time;
        base := entry_start;
      END IF;
      -- Bisects time for the last entry with less than the excess before it. For an excess of 1, that is the first.
      amount := ${wrap(`${TOTAL} - base`)} + cost - ${LIMIT};
      IF amount > 1 THEN
        high := ${NEWEST};
        WHILE low < high LOOP ${firstSince('(low + high + 1) / 2')}
          IF ${wrap('entry_start - base')} < amount THEN low := entry_time; ELSE high := (low + high + 1) / 2 - 1; END IF;
        END LOOP;
      END IF;
      reading := ARRAY[${wrap(`${TOTAL} - base`)}, time_ms, ${NEWEST}, low];
    END IF;`,

    charge: `
    IF ${readUsed} = 0 OR ${OLDEST} + ${PERIOD} <= ${readTime} THEN
      IF ${BASE} <> ${TOTAL} THEN
        -- The lower bound skips index entries that await vacuum.
        DELETE FROM ${entries} e WHERE e.id = count_id AND e.time BETWEEN ${OLDEST} AND ${readTime} - ${PERIOD};
      END IF;
      entry_time := ${readTime};
      IF ${readUsed} > 0 THEN ${firstSince(`${readTime} - ${PERIOD} + 1`)}
      END IF;
      ${OLDEST} := entry_time;
      ${BASE} := ${wrap(`${TOTAL} - ${readUsed}`)};
    END IF;
    IF ${readUsed} = 0 OR ${NEWEST} <> ${readTime} THEN
      INSERT INTO ${entries} VALUES (count_id, ${readTime}, ${TOTAL});
    END IF;
    state := ARRAY[${readTime}, ${wrap(`${TOTAL} + cost`)}, ${BASE}, ${OLDEST}, ${readTime}];`,

    refund: `
    ${firstSince(ITEM_ERA)}
    IF entry_time = ${ITEM_ERA} AND entry_time + ${PERIOD} > ${readTime} THEN
      base := entry_start; ${firstSince(`${ITEM_ERA} + 1`)}
      weight := ${wrap(`coalesce(entry_start, ${TOTAL}) - base`)};
      amount := least(-cost, weight);
      UPDATE ${entries} e SET start = ${wrap('e.start - amount')} WHERE e.id = count_id AND e.time > ${ITEM_ERA};
      ${TOTAL} := ${wrap(`${TOTAL} - amount`)};
      IF amount = weight THEN
        DELETE FROM ${entries} e WHERE e.id = count_id AND e.time = ${ITEM_ERA};
        IF ${OLDEST} = ${ITEM_ERA} THEN ${OLDEST} := coalesce(entry_time, 0); END IF;
        IF ${NEWEST} = ${ITEM_ERA} THEN
          ${NEWEST} := coalesce((SELECT max(e.time) FROM ${entries} e WHERE e.id = count_id AND e.time < ${ITEM_ERA}), 0);
        END IF;
      END IF;
    END IF;`,

    expiresAt: `CASE WHEN ${BASE} = ${TOTAL} THEN ${TIME} ELSE greatest(${TIME}, ${NEWEST} + ${PERIOD}) END`,
  };
}
