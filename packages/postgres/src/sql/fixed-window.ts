import { cell, ITEM_ERA, OFFSET, PERIOD, type SqlAlgorithm, wasRead } from './algorithm.js';

const [END, USED] = [1, 2].map(cell);
const [readUsed, readEra] = [1, 2].map(wasRead);

export const fixedWindow: SqlAlgorithm = {
  width: 2,
  readingWidth: 2,

  read: `
    reading := CASE WHEN now_ms < ${END} THEN ARRAY[${USED}, ${END}]
      ELSE ARRAY[0, now_ms - (now_ms - ${OFFSET} + ${PERIOD}) % ${PERIOD} + ${PERIOD}] END;`,

  charge: `
    state := ARRAY[${readEra}, ${readUsed} + cost];`,

  refund: `
    IF ${readEra} = ${ITEM_ERA} THEN ${USED} := ${USED} - least(-cost, ${readUsed}); END IF;`,

  expiresAt: END,
};
