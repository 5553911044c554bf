import type { CountingRule } from '../rules.js';
import type { Algorithm } from './algorithm.js';
import { FixedWindow } from './fixed-window.js';
import { Gcra } from './gcra.js';
import { SlidingLog } from './sliding-log.js';

const gcra = new Gcra();
const slidingLog = new SlidingLog();
const fixedWindow = new FixedWindow();

/** The code behind a rule. */
export function algorithmOf(rule: CountingRule): Algorithm {
  switch (rule.algorithm) {
    case 'gcra':
      return gcra;
    case 'slidingLog':
      return slidingLog;
    case 'fixedWindow':
      return fixedWindow;
  }
}

/** `length` zeros, held as doubles from the start so that the engine sees one kind of array. */
export function blankCells(length: number): number[] {
  return new Array<number>(length).fill(0.5).fill(0);
}
