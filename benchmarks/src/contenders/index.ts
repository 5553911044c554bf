import type { Contender, Workload } from '../workload.js';

interface ContenderModule {
  createContender(workload: Workload, url: string): Promise<Contender>;
}

/** A process loads only the library that it runs, which keeps its start short and its heap its own. */
function moduleFor({ library, job }: Workload): Promise<ContenderModule> {
  if (job) return import('./jobs.js');
  switch (library) {
    case 'rate-limiter-flexible':
      return import('./rate-limiter-flexible.js');
    case 'express-rate-limit':
    case 'rate-limit-redis':
      return import('./express-stores.js');
    case 'a sorted-set script':
      return import('./sorted-set.js');
    case 'bottleneck':
      return import('./bottleneck.js');
    case 'gcra':
    case 'fixedWindow':
    case 'slidingLog':
      return import('./sluicegate.js');
    default:
      throw new Error(`${library} can only be measured as middleware`);
  }
}

export async function contenderFor(workload: Workload, url: string): Promise<Contender> {
  return (await moduleFor(workload)).createContender(workload, url);
}
