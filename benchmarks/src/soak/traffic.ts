import { concurrency, createLimiter, fixedWindow, gcra, type Store, slidingLog } from 'sluicegate';

/** How long everything lives: a count, a lease, a block, a booking and a receipt. */
const LIFE = '5s';
/** Strikes are kept for a day, so lock-outs on ever new keys would rightly grow. */
const LOCKED_OUT_KEYS = 100;

function check(isSo: boolean, what: string): void {
  if (!isSo) throw new Error(`In the soak, ${what}`);
}

/**
 * What one visitor does to a store. Each is new, and is counted in three buckets. Eight in every 20 also leave a slot,
 * a hold or a receipt, finished with or abandoned, for the store to clean up.
 */
export function trafficOn(store: Store): (visitor: number) => Promise<void> {
  const rate = { limit: 1, period: LIFE };
  const buckets = Object.fromEntries(
    [gcra, fixedWindow, slidingLog].map((rule) => [rule.name, { key: String, rule: rule(rate) }]),
  );
  const counts = createLimiter({ name: 'soak', store, buckets });
  const slots = createLimiter({ name: 'slots', store, rule: concurrency({ limit: 1, lease: LIFE }) });
  const paced = createLimiter({ name: 'paced', store, rule: gcra(rate) });
  const logins = createLimiter({ name: 'logins', store, rule: slidingLog({ ...rate, lockout: LIFE }) });
  const receiptFor = async (key: string): Promise<string> =>
    paced.receipt(await paced.consume(key), { validFor: LIFE });

  const extras: ((key: string, turn: number) => Promise<void>)[] = [
    async (key) => {
      const slot = await slots.consume(key);
      check(await slots.renew(slot), 'a slot could not be renewed');
      check(await slots.release(slot), 'a slot could not be released');
    },
    async (key) => check((await slots.consume(key)).allowed, 'a new key had no slot'),
    async (key) => check(await slots.run(key, () => true), 'a task did not run'),
    async (key) => {
      await paced.block(key, LIFE);
      check(!(await paced.consume(key)).allowed, 'a blocked key was admitted');
    },
    async (key) => {
      await paced.consume(key);
      const booking = await paced.reserve(key, { maxWait: LIFE });
      check(booking.allowed && booking.delayMs > 0, 'a spent key was not booked');
    },
    async (_, turn) => {
      const key = turn % LOCKED_OUT_KEYS;
      const [, second] = await Promise.all([logins.consume(key), logins.consume(key)]);
      check(!second.allowed && second.blocked === true, 'a second guess was not locked out');
    },
    async (key) => check(await paced.refund(await receiptFor(key)), 'a receipt did not apply'),
    // A receipt that is never settled must leave nothing behind.
    async (key) => void (await receiptFor(key)),
  ];

  return async (visitor) => {
    const key = `visitor-${visitor}`;
    const [{ allowed }] = await Promise.all([
      counts.consume(key),
      extras[visitor % 20]?.(key, Math.floor(visitor / 20)),
    ]);
    check(allowed, 'a new key was refused');
  };
}
