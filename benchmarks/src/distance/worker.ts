// One run of one case, in a process of its own, so that no backlog outlives it.
import { type Assignment, callersFor } from './callers.js';
import { flood, saturate } from './loads.js';

const WARM_UP_WAVES = 3;
const CALLS_IN_WAVE = 200;

process.on('disconnect', () => process.exit());
const assignment: Assignment = JSON.parse(process.argv[2]);
const {
  distantCase: { load },
  ms,
} = assignment;
const callers = await callersFor(assignment);

// This opens the connections that a process in service would have. Negative serials keep its keys apart.
for (let wave = 0; wave < WARM_UP_WAVES; wave++) {
  await Promise.allSettled(Array.from({ length: CALLS_IN_WAVE }, (_, index) => callers.quiet(-1 - index)));
}
process.send?.(await (load.kind === 'saturation' ? saturate(callers, load, ms) : flood(callers, load, ms)));
