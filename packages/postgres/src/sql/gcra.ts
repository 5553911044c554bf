import { LONGEST_WAIT_MS } from '@sluicegate/core/kit';
import { cell, ITEM_ERA, ITEM_TOTAL, LIMIT, PERIOD, type SqlAlgorithm, wasRead, wrap } from './algorithm.js';

const [TIME, USED, REPAID, RATE, ERA, TOTAL] = [1, 2, 3, 4, 5, 6].map(cell);
const [readUsed, readEra, readTime, readTotal, readRepaid] = [1, 2, 3, 4, 5].map(wasRead);

export const gcra: SqlAlgorithm = {
  width: 6,
  readingWidth: 6,

  read: `
    paid := greatest(now_ms - ${TIME}, 0)::numeric * greatest(${LIMIT}, ${RATE}) + ${REPAID};
    IF paid < ${USED}::numeric * ${PERIOD} THEN
      reading := ARRAY[${USED} - div(paid, ${PERIOD})::bigint, ${ERA}, greatest(now_ms, ${TIME}), ${TOTAL},
        mod(paid, ${PERIOD})::bigint, greatest(${LIMIT}, ${RATE})];
    ELSE
      reading := ARRAY[0, greatest(now_ms, ${TIME}), greatest(now_ms, ${TIME}), 0, 0, ${LIMIT}];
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

  expiresAt: `${TIME} + CASE WHEN ${USED} = 0 THEN 0 ELSE
    least(div(${USED}::numeric * ${PERIOD} + (${RATE} - 1 - ${REPAID}), ${RATE}), ${LONGEST_WAIT_MS})::bigint END`,
};
