import { onTestFinished, vi } from 'vitest';

/** Waiters pause for random times. For the rest of the test, these are the same in every run. */
export function seedRandom(start: number): void {
  let seed = start;
  const random = vi.spyOn(Math, 'random').mockImplementation(() => {
    seed = (seed * 48_271) % (2 ** 31 - 1);
    return seed / 2 ** 31;
  });
  onTestFinished(() => random.mockRestore());
}
