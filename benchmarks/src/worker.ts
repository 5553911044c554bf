// One contender, in a process of its own so that no other shapes its heap or its compiled code.
import { contenderFor } from './contenders.js';
import { Driver } from './drive.js';
import { footprint } from './footprint.js';
import { serve } from './http-load.js';
import { keysOf, type Round, type Workload } from './workload.js';

const workload: Workload = JSON.parse(process.argv[2]);
const url = process.argv[3];
process.on('disconnect', () => process.exit());

if (workload.mode === 'http') process.send?.(await serve(workload, url));
else {
  const keys = keysOf(workload.keys);
  const driver = new Driver(await contenderFor(workload, url), workload, keys);
  const fill = (): Promise<Round> =>
    workload.logLength
      ? driver.run(Infinity, workload.logLength)
      : driver.run(Infinity, keys.length, workload.store === 'memory' ? 1 : 64);

  if (workload.mode === 'bytes') {
    const before = await footprint(workload.store, url);
    const { calls, admitted } = await fill();
    process.send?.({ calls, admitted, value: ((await footprint(workload.store, url)) - before) / keys.length });
  } else process.send?.(await fill());
  process.on('message', async (ms: number) => process.send?.(await driver.run(ms)));
}
