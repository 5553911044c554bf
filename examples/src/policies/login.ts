import { createLimiter, type Limiter, type Store, slidingLog } from 'sluicegate';
import { addressKey } from 'sluicegate/http';

export interface Attempt {
  user: string;
  address: string;
}

/** Whoever can name a key can lock it, so the lock-out is on address and user together, and never on the account. */
export function login(store: Store): Limiter<Attempt, 'pair' | 'account'> {
  return createLimiter({
    name: 'login',
    store,
    buckets: {
      pair: {
        key: ({ address, user }: Attempt) => `${addressKey(address)} ${user.toLowerCase()}`,
        rule: slidingLog({ limit: 5, period: '15m', lockout: ['15m', '1h', '24h'] }),
      },
      account: { key: ({ user }) => user.toLowerCase(), rule: slidingLog({ limit: 50, period: '1h' }) },
    },
  });
}
