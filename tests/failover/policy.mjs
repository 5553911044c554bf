// The limiter that the callers charge and the test reads back.
import { createLimiter, fixedWindow, gcra, slidingLog } from 'sluicegate';

/** Tenants come in sets. The first of a set never run out, and the others do so one after another. */
export const TENANTS_IN_SET = 12;
export const ROOMY_TENANTS = 5;
export const USERS_IN_TENANT = 4;

/** Each of the three buckets is the first to run out for some tenants. */
function limitOf(tenant, bucketIndex, share) {
  const rank = (tenant % TENANTS_IN_SET) - ROOMY_TENANTS;
  if (rank < 0) return 1e9;
  return Math.ceil(16 * 1.6 ** rank * share * (rank % 3 === bucketIndex ? 1 : 1.25));
}

/** Long enough that nothing comes back during a test. */
const period = '700d';

/** The count that a call charges in each shared bucket. */
export const countsOf = ({ tenant, user }) => ({
  user: `user ${user} of tenant ${tenant}`,
  team: `team ${user % 2} of tenant ${tenant}`,
  tenant: `tenant ${tenant}`,
});

/** Each call also charges 1 to a `witness` count of its own, which later tells how many times the store kept it. */
export function limiterOn(store, timeout) {
  const bucket = (name, rule) => ({ key: (call) => countsOf(call)[name], rule: ({ tenant }) => rule(tenant) });
  return createLimiter({
    name: 'failover',
    store,
    timeout,
    partition: ({ tenant }) => tenant,
    buckets: {
      user: bucket('user', (tenant) =>
        gcra({ limit: 1, period: '1d', burst: Math.min(limitOf(tenant, 0, 1 / 4), 1e7) }),
      ),
      witness: { key: ({ id }) => id, rule: fixedWindow({ limit: 100, period }) },
      team: bucket('team', (tenant) => slidingLog({ limit: limitOf(tenant, 1, 1 / 2), period })),
      tenant: bucket('tenant', (tenant) => fixedWindow({ limit: limitOf(tenant, 2, 1), period })),
    },
  });
}

/** What a decision says of each count that the call shares with others. */
export function usageIn({ buckets }, call) {
  return Object.fromEntries(
    Object.entries(countsOf(call)).map(([name, count]) => [
      count,
      { used: buckets[name].used, limit: buckets[name].limit },
    ]),
  );
}
