/** A median, and the least and the most of the rounds. */
export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export function percentile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(Math.floor(share * sorted.length), sorted.length - 1)];
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

const toFourDigits = (value: number): number => Number(value.toPrecision(4));

export function spreadOf(values: readonly number[]): Spread {
  return {
    median: toFourDigits(percentile(values, 0.5)),
    min: toFourDigits(Math.min(...values)),
    max: toFourDigits(Math.max(...values)),
  };
}
