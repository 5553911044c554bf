// Which table a count is in. Windows that differ only in their offset or anchor share one, since each customer may
// have their own, and their rows hold that number.
import type { Terms } from '@sluicegate/core';

export function tableNameOf({ series, rule }: Terms): string {
  if (rule.algorithm !== 'fixedWindow') return series;
  const shapeAt = series.lastIndexOf('|');
  const [, period, , zone = ''] = series.slice(shapeAt).split(':');
  return `${series.slice(0, shapeAt)}|window:${period}:${rule.anchor === undefined ? zone : 'anchored'}`;
}

/** A quick test that spares making the names. It may say no where they are equal. */
export function shareTable(one: Terms, other: Terms): boolean {
  const [a, b] = [one.rule, other.rule];
  if (a.algorithm !== 'fixedWindow' || b.algorithm !== 'fixedWindow') return one.series === other.series;
  if (one.bucket !== other.bucket || one.isZoneFree !== other.isZoneFree || a.period !== b.period) return false;
  return a.anchor === undefined ? b.anchor === undefined && a.timeZone === b.timeZone : b.anchor !== undefined;
}

export function offsetOf({ rule }: Terms): number {
  if (rule.algorithm !== 'fixedWindow') return 0;
  return rule.anchor ?? (typeof rule.period === 'number' ? rule.offset % rule.period : rule.offset);
}
