import { vi } from 'vitest';

/** Repeats a check until it passes. The limit outlasts the 30 s for which a Sentinel that was starved of CPU rests. */
export const until = <T>(check: () => T | Promise<T>): Promise<T> =>
  vi.waitFor(check, { timeout: 60_000, interval: 25 });
