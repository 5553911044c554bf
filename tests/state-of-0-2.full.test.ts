import { expect, onTestFinished, test, vi } from 'vitest';
import { releases } from './releases.mjs';
import { limitersOn, readFixture, START, writeState } from './state-of-0-2.js';
import { backends } from './stored-state.js';

test.each(Object.entries(backends))(
  'the fixture for %s is what the packed release 0.2 writes',
  async (name, backend) => {
    // A receipt's text has random bytes, and its marker is named after it.
    const random = vi.spyOn(crypto, 'getRandomValues').mockImplementation((bytes: any) => bytes.fill(2));
    onTestFinished(() => random.mockRestore());
    const clock = releases.v02.manualClock(START);
    const receipts = await writeState(limitersOn(releases.v02, backend.open(clock, releases.v02)), clock);
    expect({ receipts, stored: await backend.dump() }).toEqual(readFixture(name));
  },
);
