/** One limit that a response announces. A field that was missing or malformed is absent. */
export interface Quota {
  /** An IETF policy's name, or what a header's name says of it, such as `'requests'` or `'tokens-minute'`. */
  name?: string;
  limit?: number;
  remaining?: number;
  resetAfterMs?: number;
  windowMs?: number;
  /** One unit comes back this often. Present only where the provider is known to work that way. */
  refillMs?: number;
}

/** What a response's headers say about rate limits. */
export interface RateLimitInfo {
  retryAfterMs?: number;
  quotas: Quota[];
}

/** Some providers give a limit of 0 for a quota that they do not enforce. */
export function isSpent({ limit, remaining }: Quota): boolean {
  return remaining === 0 && limit !== 0;
}

/** The headers that bear on limits, by their names in lower case. */
export type LimitHeaders = ReadonlyMap<string, string>;
