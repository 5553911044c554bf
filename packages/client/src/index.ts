export type { CallInfo } from './call.js';
export { decisionOf } from './charges.js';
export { createFetch } from './create-fetch.js';
export { type HeaderSource, parseRateLimit } from './headers/parse.js';
export type { Quota, RateLimitInfo } from './headers/quota.js';
export { NotSentError } from './not-sent-error.js';
export type { FetchOptions } from './options.js';
export type { Classification } from './refusal.js';
