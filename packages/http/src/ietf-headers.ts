import type { BucketStatus, ConcurrencyRule, CountingRule, Decision, LifetimeRule } from '@sluicegate/core';
import { windowAt } from '@sluicegate/core/internal';
import { EMPTY_POLICY, extendPolicy, quotaItem } from './policy.js';
import { nextUnitSeconds, resetSeconds, retryAfterSeconds, seconds } from './seconds.js';

/** `RateLimit-Policy` and `RateLimit`, for the announced buckets and any that refused. */
export function ietfHeaders(decision: Decision, announced: readonly string[]): Record<string, string> | undefined {
  const names = decision.allowed ? announced : withRefusers(announced, decision);
  let policy = EMPTY_POLICY;
  let quotas = '';
  for (const name of names) {
    const status = decision.buckets[name];
    const { rule } = status;
    if (rule.algorithm === 'unlimited') continue;
    policy = extendPolicy(policy, name, rule.limit, windowSeconds(rule, decision.at));
    quotas += quotaItem(policy, status.remaining, secondsToMore(name, status, decision));
  }
  return policy === EMPTY_POLICY ? undefined : { 'RateLimit-Policy': policy.header, RateLimit: quotas };
}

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

function windowSeconds(rule: CountingRule | ConcurrencyRule | LifetimeRule, at: number): number | undefined {
  if (rule.algorithm === 'concurrency' || rule.algorithm === 'lifetime') return undefined;
  if (rule.algorithm !== 'fixedWindow') return seconds(rule.period);
  if (typeof rule.period === 'number') return seconds(rule.period);
  const { start, end } = windowAt(rule, at);
  return seconds(end - start);
}
