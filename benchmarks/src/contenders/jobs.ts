// Sluicegate's calls beside a plain consume. A call counts as admitted only if it did all that it should.
import { concurrency, createLimiter, fixedWindow, gcra, type Limiter, type Rule } from 'sluicegate';
import { SLOTS } from '../limits.js';
import type { Contender, Job, Workload } from '../workload.js';
import { NAME } from './clients.js';
import { isAllowed } from './sluicegate.js';
import { storeFor } from './stores.js';

const roomy = gcra({ limit: 1, period: '30m', burst: 1e9 });
const slots = concurrency({ limit: SLOTS, lease: '10m' });

const isTrue = (done: boolean): boolean => done;

export async function createContender(workload: Workload, url: string): Promise<Contender> {
  const common = { name: NAME, store: await storeFor(workload, url) };
  const limiterOn = (rule: Rule): Limiter => createLimiter({ ...common, rule });

  /** The rule is made for each call from the key's zone, as an application would from its customer's. */
  function monthlyIn(zones: readonly string[]): Contender {
    const zoneOf = (key: string): string => zones[Number(key.slice('user-'.length)) % zones.length];
    const rule = (key: string): Rule => fixedWindow({ limit: 1e9, period: 'month', timeZone: zoneOf(key) });
    const limiter = createLimiter({ ...common, buckets: { month: { key: (key: string): string => key, rule } } });
    return { call: (key) => limiter.consume(key), admits: isAllowed };
  }

  const contenders: Record<Job, () => Contender> = {
    consume() {
      const limiter = limiterOn(roomy);
      return { call: (key) => limiter.consume(key), admits: isAllowed };
    },
    'wait that fits'() {
      const limiter = limiterOn(roomy);
      return { call: (key) => limiter.wait(key), admits: isAllowed };
    },
    'take and release a slot'() {
      const limiter = limiterOn(slots);
      return { call: async (key) => limiter.release(await limiter.consume(key)), admits: isTrue };
    },
    'consume, receipt and settle'() {
      const limiter = limiterOn(roomy);
      async function call(key: string): Promise<boolean> {
        const receipt = await limiter.receipt(await limiter.consume(key, { cost: 2 }));
        return limiter.settle(receipt, 1);
      }
      return { call, admits: isTrue };
    },
    'in UTC': () => monthlyIn(['UTC']),
    'in 400 time zones': () => monthlyIn(Intl.supportedValuesOf('timeZone').slice(0, 400)),
  };
  return contenders[workload.job as Job]();
}
