import type { BucketStatus, Decision } from '@sluicegate/core';
import { isLeftOut, windowAt } from '@sluicegate/core/internal';
import { nextUnitSeconds, resetSeconds, retryAfterSeconds, seconds } from './seconds.js';

/** The lists that earlier middleware made for a request, and the name of the limiter that adds to them. */
export interface EarlierLists {
  readonly policies: string;
  readonly quotas: string;
  readonly limiterName: string;
}

/** `RateLimit-Policy` and `RateLimit`, for the announced buckets and any that refused. */
export function ietfHeaders(
  decision: Decision,
  announced: readonly string[],
  earlier?: EarlierLists,
): Record<string, string> | undefined {
  let policies = earlier?.policies ?? '';
  let quotas = earlier?.quotas ?? '';
  for (const name of decision.allowed ? announced : withRefusers(announced, decision)) {
    const status = decision.buckets[name];
    if (status.limit === Infinity || isLeftOut(status)) continue;
    // Names hold nothing that a structured-field string would have to escape.
    const item = `${quotas && ', '}"${policyName(name, earlier)}"`;
    policies += item + policyParameters(status, decision.at);
    quotas += `${item};r=${status.remaining}`;
    if (status.resetAfterMs < Infinity) quotas += `;t=${secondsToMore(name, status, decision)}`;
  }
  return quotas === '' ? undefined : { 'RateLimit-Policy': policies, RateLimit: quotas };
}

/** A bucket's name in the lists. Clients match a quota to its policy by name, so no two may share one. */
export function policyName(bucket: string, earlier: EarlierLists | undefined): string {
  let name = bucket;
  while (earlier?.quotas.includes(`"${name}"`)) name = `${earlier.limiterName}:${name}`;
  return name;
}

function policyParameters({ rule, limit: capacity }: BucketStatus, at: number): string {
  switch (rule.algorithm) {
    case 'unlimited':
    case 'lifetime':
      return `;q=${capacity}`;
    case 'concurrency':
      return `;q=${capacity};qu="concurrent-requests"`;
    case 'fixedWindow': {
      if (typeof rule.period === 'number') return perWindow(capacity, rule.period);
      const { start, end } = windowAt(rule, at);
      return perWindow(capacity, end - start);
    }
    default:
      // `r` can be as high as a GCRA's burst, and must not pass `q`.
      return capacity > rule.limit
        ? perWindow(capacity, (capacity * rule.period) / rule.limit)
        : perWindow(rule.limit, rule.period);
  }
}

const perWindow = (quota: number, windowMs: number): string => `;q=${quota};w=${seconds(windowMs)}`;

function withRefusers(announced: readonly string[], denial: Decision): string[] {
  return Object.keys(denial.buckets).filter((name) => announced.includes(name) || hasRefused(name, denial));
}

function hasRefused(name: string, decision: Decision): boolean {
  return !decision.allowed && 'deniedBy' in decision && decision.deniedBy.includes(name);
}

/** `t` is when there is more quota, and the draft has it no later than `Retry-After`. */
function secondsToMore(name: string, status: BucketStatus, decision: Decision): number {
  const isSpent = status.remaining === 0 && (decision.allowed || !decision.blocked);
  const wait = isSpent ? nextUnitSeconds(status) : resetSeconds(status);
  return hasRefused(name, decision) ? Math.min(wait, retryAfterSeconds(decision) ?? wait) : wait;
}
