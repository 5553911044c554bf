export { type AddressOptions, addressKey } from './address.js';
export { limitFetch } from './fetch.js';
export { type HeaderOptions, type HeaderStyle, rateLimitHeaders } from './headers.js';
export { limitNode } from './node.js';
export type { AddressedOptions, MiddlewareOptions } from './options.js';
export { decisionOf } from './outcome.js';
export { type Denial, type Rejection, type RejectionOptions, rejection } from './rejection.js';
export { limitUpgrade, type UpgradeOptions } from './upgrade.js';
