import type { FetchOptions } from 'sluicegate/client';

/** How each policy asks its clients to behave, as options of `createFetch`. */
export const clients: Record<'rolling' | 'refill' | 'layered', FetchOptions> = {
  // The defaults are this policy's. It also asks for an alert.
  rolling: { onLow: ({ remaining }, url) => console.warn(`${remaining} requests left at ${url.origin}`) },
  refill: { defaultRetryAfter: '60s', slowBelow: 5 },
  layered: { defaultRetryAfter: '60s', maxAttempts: 3 },
};
