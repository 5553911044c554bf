// One contender, in a process of its own so that no other shapes its heap or its compiled code.
import { once } from 'node:events';
import { contenderFor } from './contenders/index.js';
import { concurrentDriver } from './drivers/concurrent.js';
import type { Driver } from './drivers/driver.js';
import { keysFor } from './drivers/keys.js';
import { sequentialDriver } from './drivers/sequential.js';
import type { Contender, Round, Workload } from './workload.js';

/** The first message to a worker. It answers when it is ready, with its port if it serves HTTP. */
export interface Assignment {
  readonly workload: Workload;
  readonly url: string;
}

export interface Ready {
  readonly port?: number;
}

/** Every later message, each answered with a round. To weigh is to fill, and report the bytes that a key took. */
export type Command = 'fill' | 'weigh' | { readonly runMs: number };

const FILL_IN_FLIGHT = 64;

async function prepare({ workload, url }: Assignment): Promise<(command: Command) => Promise<Round>> {
  const contenders: Contender[] = [];
  while (contenders.length < (workload.limiters ?? 1)) contenders.push(await contenderFor(workload, url));
  const nextKey = keysFor(workload);
  const driverWith = (inFlight: number): Driver =>
    workload.store === 'memory' && workload.inFlight === 1
      ? sequentialDriver(contenders, nextKey, workload.tuning === 'allowSync')
      : concurrentDriver(contenders[0], nextKey, inFlight);
  const drive = driverWith(workload.inFlight);
  const fill = (): Promise<Round> => driverWith(FILL_IN_FLIGHT)(Infinity, workload.keys);

  async function weigh(): Promise<Round> {
    const { footprint } = await import('./footprint.js');
    const before = await footprint(workload.store, url);
    const { calls, admitted } = await fill();
    return { calls, admitted, value: ((await footprint(workload.store, url)) - before) / calls };
  }

  return (command) => {
    if (command === 'fill') return fill();
    if (command === 'weigh') return weigh();
    return drive(command.runMs, Infinity);
  };
}

const answer = (message: Ready | Round): void => void process.send?.(message);

process.on('disconnect', () => process.exit());
const [assignment] = (await once(process, 'message')) as [Assignment];
if (assignment.workload.framework) {
  const { serve } = await import('./http/serve.js');
  answer({ port: await serve(assignment.workload, assignment.url) });
} else {
  const obey = await prepare(assignment);
  process.on('message', async (command: Command) => answer(await obey(command)));
  answer({});
}
