export type { CallInfo } from './call.js';
export { createFetch } from './create-fetch.js';
export { type FetchOptions, NotSentError } from './options.js';
export { parseRateLimit, type Quota, type RateLimitInfo } from './parse.js';
