import type { Algorithms } from '../model/algorithm.js';
import { fixedWindowAlgorithm } from './fixed-window.js';
import { gcraAlgorithm } from './gcra.js';
import { concurrencyAlgorithm } from './lease-list.js';
import { slidingLogAlgorithm } from './sliding-log.js';

/** Only stores outside the process import this, so that a bundle with the memory store drops what it does not use. */
export const ALL_ALGORITHMS: Algorithms = {
  gcra: gcraAlgorithm,
  slidingLog: slidingLogAlgorithm,
  fixedWindow: fixedWindowAlgorithm,
  concurrency: concurrencyAlgorithm,
};
