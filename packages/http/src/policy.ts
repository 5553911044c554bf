/** Limits may differ for every customer, so the cache starts again once it holds this many policies. */
const MAX_POLICIES = 1000;

/**
 * A `RateLimit-Policy` header: a list of buckets, each with its limit and window. Requests repeat a few of them, so
 * they are cached as a tree, in which a child lists one bucket more than its parent. The tree is searched by the
 * values that the header shows, so neither another rule nor a longer month can find stale text.
 */
export interface Policy {
  readonly header: string;
  /** The last bucket's item in the `RateLimit` header, from its separator up to the remaining count. */
  readonly quotaPrefix: string;
  /** The last bucket's name and window. Slots have no window. */
  readonly name: string;
  readonly windowSeconds: number | undefined;
  readonly childrenByLimit: Map<number, Policy[]>;
}

/** The policy that lists no bucket. */
export const EMPTY_POLICY: Policy = {
  header: '',
  quotaPrefix: '',
  name: '',
  windowSeconds: 0,
  childrenByLimit: new Map(),
};

let cachedPolicies = 0;

/** The policy that lists one more bucket. */
export function extendPolicy(parent: Policy, name: string, limit: number, windowSeconds: number | undefined): Policy {
  for (const child of parent.childrenByLimit.get(limit) ?? []) {
    if (child.name === name && child.windowSeconds === windowSeconds) return child;
  }
  if (++cachedPolicies > MAX_POLICIES) {
    EMPTY_POLICY.childrenByLimit.clear();
    cachedPolicies = 1;
  }
  // Bucket names hold nothing that a structured-field string would have to escape.
  const item = `${parent.header && ', '}"${name}"`;
  const measure = windowSeconds === undefined ? 'qu="concurrent-requests"' : `w=${windowSeconds}`;
  const header = `${parent.header}${item};q=${limit};${measure}`;
  const child: Policy = { header, quotaPrefix: `${item};r=`, name, windowSeconds, childrenByLimit: new Map() };
  const siblings = parent.childrenByLimit.get(limit);
  if (siblings === undefined) parent.childrenByLimit.set(limit, [child]);
  else siblings.push(child);
  return child;
}
