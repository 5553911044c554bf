import { isDebt } from '../algorithms/gcra.js';
import { isLeaseList } from '../algorithms/lease-list.js';
import { isLog } from '../algorithms/log-entries.js';
import type { Terms } from '../model/request.js';

/** Servers accept no more than this, so that a damaged count fails only its own calls. */
export const isField = (value: number): boolean => Number.isInteger(value) && value >= 0 && value < 2 ** 55;

/** Whether numbers from outside the process can be a state under these terms. */
export function isSound({ algorithm, rule }: Terms, cells: number[]): boolean {
  for (let cell = 0; cell < cells.length; cell++) if (!isField(cells[cell])) return false;
  if (rule.algorithm === 'slidingLog') return isLog(cells);
  if (rule.algorithm === 'concurrency') return isLeaseList(cells);
  return cells.length === algorithm.width && (rule.algorithm !== 'gcra' || isDebt(cells, rule));
}
