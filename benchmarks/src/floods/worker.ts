// One run of one case, in a process of its own, so that no backlog outlives it.
import { callersFor } from './callers.js';
import type { Flood } from './cases.js';
import { flood } from './load.js';

const WARM_UP_WAVES = 3;
const CALLS_IN_WAVE = 200;

process.on('disconnect', () => process.exit());
const [chosen, url, ms]: [Flood, string, number] = JSON.parse(process.argv[2]);
const callers = await callersFor(chosen, url);

// This opens the connections that a process in service would have. Negative serials keep its keys apart.
for (let wave = 0; wave < WARM_UP_WAVES; wave++) {
  await Promise.allSettled(Array.from({ length: CALLS_IN_WAVE }, (_, index) => callers.quiet(-1 - index)));
}
process.send?.(await flood(callers, chosen.perSecond, ms));
