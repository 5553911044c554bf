import { LONGEST_WAIT_MS } from '@sluicegate/core/internal';
import { cell, ITEM_ERA, ITEM_TOTAL, LIMIT, PERIOD, type SqlAlgorithm, wasRead, wrap } from './algorithm.js';

const [TIME, USED, REPAID, RATE, ERA, TOTAL] = [1, 2, 3, 4, 5, 6].map(cell);
const [readUsed, readEra, readTime, readTotal, readRepaid] = [1, 2, 3, 4, 5].map(wasRead);

const BIGINT_SAFE = 4e18;

const readingAfter = (drained: string, repaid: string): string => `
      reading := CASE WHEN ${drained} < ${USED}
        THEN ARRAY[${USED} - ${drained}, ${ERA}, time_ms, ${TOTAL}, ${repaid}, rate]::bigint[]
        ELSE ARRAY[0, time_ms, time_ms, 0, 0, rate] END;`;

export const gcra: SqlAlgorithm = {
  width: 6,
  readingWidth: 6,

  // Arithmetic in numeric is exact at any size, but slow, so it is kept for products that need it.
  read: `
    time_ms := greatest(now_ms, ${TIME});
    rate := greatest(${LIMIT}, ${RATE});
    IF (time_ms - ${TIME})::float8 * rate < ${BIGINT_SAFE} THEN
      amount := (time_ms - ${TIME}) * rate + ${REPAID}; ${readingAfter(`amount / ${PERIOD}`, `amount % ${PERIOD}`)}
    ELSE
      paid := (time_ms - ${TIME})::numeric * rate + ${REPAID}; ${readingAfter(`div(paid, ${PERIOD})`, `mod(paid, ${PERIOD})`)}
    END IF;`,

  charge: `
    state := ARRAY[${readTime}, ${readUsed} + cost, ${readRepaid}, ${LIMIT}, ${readEra}, ${wrap(`${readTotal} + cost`)}];`,

  refund: `
    amount := least(-cost, ${readUsed} - ${wrap(`${readTotal} - ${ITEM_TOTAL}`)});
    IF ${readEra} = ${ITEM_ERA} AND amount > 0 THEN
      ${USED} := ${USED} - amount;
      IF amount = ${readUsed} - ${wrap(`${readTotal} - ${ITEM_TOTAL}`)} THEN
        ${REPAID} := ${REPAID} - ${readRepaid};
        IF ${REPAID} < 0 THEN
          ${REPAID} := ${REPAID} + ${PERIOD};
          ${USED} := ${USED} + 1;
        END IF;
      END IF;
    END IF;`,

  expiresAt: `${TIME} + CASE WHEN ${USED} = 0 THEN 0
    WHEN ${USED}::float8 * ${PERIOD} < ${LONGEST_WAIT_MS} THEN (${USED} * ${PERIOD} - ${REPAID} - 1) / ${RATE} + 1
    ELSE least(div(${USED}::numeric * ${PERIOD} - ${REPAID} - 1, ${RATE}) + 1, ${LONGEST_WAIT_MS})::bigint END`,
};
