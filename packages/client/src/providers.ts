import type { CallInfo } from './call.js';
import { isSpent, type LimitHeaders, type Quota } from './headers/quota.js';

/** What has been read of a response. */
export interface ProviderResponse {
  readonly headers: Headers;
  readonly quotas: readonly Quota[];
  /** The body, if it may be a refusal's. Otherwise empty. */
  readonly text: string;
}

/** How a provider divides one credential's limit among resources, such as GitHub's search API or OpenAI's models. */
export interface Resources {
  /** The resource that a response says its call used. */
  nameIn(reply: ProviderResponse, call: CallInfo): string | undefined;
  /** The resource of a call whose route has not been answered yet. Without this, each route is its own resource. */
  guess?(call: CallInfo): string;
  /** What else divides a resource, such as a channel's id. */
  partOf?(call: CallInfo): string;
  /** Whether a refusal that names a resource applies to all the others too. */
  refusesAll?(reply: ProviderResponse): boolean;
}

/** What the general rules cannot know. A provider is recognised by its responses, never by its host. */
export interface Provider {
  readonly name: string;
  /** All the quotas, given those that the general rules found. `undefined` for anyone else's headers. */
  quotas?(headers: LimitHeaders, found: Quota[], now: number): Quota[] | undefined;
  /** The wait, where the provider is known to put another unit in `Retry-After`. */
  retryAfterMs?(headers: LimitHeaders): number | undefined;
  readonly resources?: Resources;
  /** Matches the body of a refusal that no wait will cure. */
  readonly permanent?: RegExp;
  /** Matches the body of a refusal that names no time, and the first wait that the provider asks for then. */
  readonly pause?: { readonly body: RegExp; readonly ms: number };
}

/** OpenAI and Anthropic, and Stripe, set these to `false` on a response that must not be retried. Their SDKs obey them. */
export const RETRY_HEADERS: readonly string[] = ['x-should-retry', 'stripe-should-retry'];

/** On every plan, Shopify's full bucket takes this long to drain. */
const SHOPIFY_DRAIN_MS = 20_000;
const STRAVA_WINDOWS_MS = [900_000, 86_400_000];

/** A quota for each model, from a provider whose responses have this header. */
function resourcesByModel(header: string): Resources {
  return {
    nameIn: ({ headers }) => (headers.has(header) ? 'model' : undefined),
    guess: () => 'model',
    // Inside a prompt the quotes would be escaped, so the body need not be parsed.
    partOf: ({ body = '' }) => /"model":\s*"([^"]{1,200})"/.exec(body)?.[1] ?? '',
  };
}

export const PROVIDERS: readonly Provider[] = [
  {
    name: 'GitHub',
    pause: { body: /secondary rate limit|abuse detection/i, ms: 60_000 },
    resources: {
      nameIn: ({ headers }) => headers.get('x-ratelimit-resource') ?? undefined,
      guess({ url }) {
        const [, start] = /^(?:\/api(?:\/v3)?)?\/(search\/code|search|graphql)(?:\/|$)/.exec(url.pathname) ?? [];
        return start === 'search/code' ? 'code_search' : (start ?? 'core');
      },
      refusesAll: ({ quotas }) => !quotas.some(isSpent),
    },
  },
  {
    name: 'Discord',
    retryAfterMs(headers) {
      if (headers.get('x-ratelimit-remaining') !== '0') return undefined;
      // Old versions, which a webhook's URL gets, count milliseconds. The reset is the same time in seconds, rounded up.
      const [stated, reset] = [Number(headers.get('retry-after')), Number(headers.get('x-ratelimit-reset-after'))];
      return stated > 10 * Math.ceil(reset) && Math.ceil(stated / 1000) === Math.ceil(reset) && reset < 1e9
        ? Math.ceil(stated)
        : undefined;
    },
    resources: {
      nameIn: ({ headers }) => headers.get('x-ratelimit-bucket') ?? undefined,
      partOf: ({ url }) => /\/(channels|guilds|webhooks)\/\d+/.exec(url.pathname)?.[0] ?? '',
      refusesAll: ({ headers }) =>
        headers.get('x-ratelimit-global') === 'true' || headers.get('x-ratelimit-scope') === 'global',
    },
  },
  {
    name: 'Slack',
    resources: {
      nameIn: ({ text }, { url }) => (/"error":\s*"ratelimited"/.test(text) ? url.pathname : undefined),
      guess: ({ url }) => url.pathname,
    },
  },
  {
    name: 'OpenAI',
    permanent: /insufficient_quota|Request too large for/,
    resources: resourcesByModel('x-ratelimit-remaining-tokens'),
  },
  {
    name: 'Anthropic',
    permanent: /enforced_spend_limit_reached|monthly spend limit/,
    resources: resourcesByModel('anthropic-ratelimit-requests-remaining'),
  },
  { name: 'Gemini', permanent: /"quotaId":\s*"\w*PerDay/ },
  {
    name: 'Shopify',
    quotas(headers, found) {
      const match = /^(\d{1,9}) ?\/ ?([1-9]\d{0,8})$/.exec(headers.get('x-shopify-shop-api-call-limit') ?? '');
      if (match === null) return undefined;
      const limit = Number(match[2]);
      const used = Math.min(Number(match[1]), limit);
      const refillMs = Math.ceil(SHOPIFY_DRAIN_MS / limit);
      return [...found, { limit, remaining: limit - used, resetAfterMs: used * refillMs, refillMs }];
    },
  },
  {
    name: 'Strava',
    quotas(headers, found, now) {
      if (!/^\d+, ?\d+$/.test(headers.get('x-ratelimit-usage') ?? '')) return undefined;
      // Each pair is a quarter of an hour and a day, which end by the clock in UTC.
      return found.map((quota, place) => {
        const windowMs = STRAVA_WINDOWS_MS[place % 2];
        return { ...quota, windowMs, resetAfterMs: quota.resetAfterMs ?? windowMs - (Math.floor(now) % windowMs) };
      });
    },
  },
];
