// Which table a count is in. Windows that differ only in their offset, anchor or zone share one, since each customer may
// have their own. Their rows hold the offset or anchor.
import type { Terms } from '@sluicegate/core';

export function tableNameOf(limiter: string, { bucket, series, rule }: Terms): string {
  if (rule.algorithm !== 'fixedWindow') return series;
  return `${limiter}|${bucket}|window:${rule.period}:${rule.anchor === undefined ? 'offset' : 'anchor'}`;
}

/** For terms of one limiter. It spares making the names. */
export function shareTable(one: Terms, other: Terms): boolean {
  const [a, b] = [one.rule, other.rule];
  if (a.algorithm !== 'fixedWindow' || b.algorithm !== 'fixedWindow') return one.series === other.series;
  return one.bucket === other.bucket && a.period === b.period && (a.anchor === undefined) === (b.anchor === undefined);
}

export function offsetOf({ rule }: Terms): number {
  if (rule.algorithm !== 'fixedWindow') return 0;
  return rule.anchor ?? (typeof rule.period === 'number' ? rule.offset % rule.period : rule.offset);
}
