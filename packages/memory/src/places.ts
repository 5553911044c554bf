// Which table a count is in. Windows that differ only in their offset share one, since each customer may have their
// own, and their rows hold the offset.
import type { Terms } from '@sluicegate/core';

export function tableNameOf({ series, rule }: Terms): string {
  if (rule.algorithm !== 'fixedWindow') return series;
  return `${series.slice(0, series.lastIndexOf('|'))}|window:${rule.period}:${rule.timeZone.toLowerCase()}`;
}

/** A quick test that spares making the names. It may say no where they are equal. */
export function shareTable(one: Terms, other: Terms): boolean {
  const [a, b] = [one.rule, other.rule];
  if (a.algorithm !== 'fixedWindow' || b.algorithm !== 'fixedWindow') return one.series === other.series;
  return one.bucket === other.bucket && a.period === b.period && a.timeZone === b.timeZone;
}

export function offsetOf({ rule }: Terms): number {
  if (rule.algorithm !== 'fixedWindow') return 0;
  return typeof rule.period === 'number' ? rule.offset % rule.period : rule.offset;
}
