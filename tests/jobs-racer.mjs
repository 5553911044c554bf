// One of several processes that race for slots, receipts and a lock-out. It runs the built package.
import { setTimeout as sleep } from 'node:timers/promises';
import { concurrency, createLimiter, fixedWindow, manualClock, slidingLog } from 'sluicegate';
import { now } from './machine-time.mjs';
import { storeOn } from './racing.mjs';

const [driver, url] = process.argv.slice(2);
const store = storeOn(driver, url);
const limiterOf = (name, rule) => createLimiter({ name, store, rule, timeout: '30s' });
const logins = slidingLog({ limit: 5, period: '10m', lockout: ['1h', '2h', '3h'] });
const limiters = {
  slots: limiterOf('slots', concurrency({ limit: 3 })),
  shortLease: limiterOf('short-lease', concurrency({ limit: 3, lease: '1500ms' })),
  tokens: limiterOf('tokens', fixedWindow({ limit: 1000, period: '730d' })),
  login: limiterOf('login', logins),
};

const tasks = {
  /** Makes one call for each list of arguments, all at once. */
  call: (limiter, method, calls) => Promise.all(calls.map((args) => limiters[limiter][method](...args))),

  /** The wait that the key's next lock-out gives, once the present one has ended. */
  async nextLockout(key) {
    const later = storeOn(driver, url, { clock: manualClock(Date.now() + 2 * 3_600_000) });
    const limiter = createLimiter({ name: 'login', store: later, rule: logins, timeout: '30s' });
    await limiter.consume(key, { cost: 5 });
    return (await limiter.consume(key)).retryAfterMs;
  },

  async receipt(key, cost) {
    return limiters.tokens.receipt(await limiters.tokens.consume(key, { cost }));
  },

  /** Takes, renews and releases slots, and returns the spans of time for which it surely held one. */
  async holdSlots(times) {
    const spans = [];
    async function work() {
      while (spans.length < times) {
        const decision = await limiters.slots.consume('key');
        if (!decision.allowed) continue;
        const from = now();
        await sleep(3);
        const renewed = await limiters.slots.renew(decision);
        const to = now();
        spans.push({ from, to, renewed, released: await limiters.slots.release(decision) });
      }
    }
    await Promise.all([work(), work(), work()]);
    return spans;
  },
};

process.on('message', async ([task, ...args]) => process.send(await tasks[task](...args)));
process.on('disconnect', () => process.exit());
await limiters.tokens.peek('connect');
process.send('ready');
