import { createStore, type Engine } from '@sluicegate/core';
import { describe, expect, test } from 'vitest';
import { testStore } from './index.js';

interface Flaws {
  pause?: () => Promise<unknown>;
  keyOf?: (key: string) => string;
  ttl?: (ttlMs: number) => number;
  loses?: (value: string | undefined) => boolean;
  keepsFirstTtl?: boolean;
  stored?: (value: string) => string;
}

function mapEngine({
  pause,
  keyOf = (key) => key,
  ttl = (ms) => ms,
  loses,
  keepsFirstTtl,
  stored = String,
}: Flaws = {}): Engine {
  const map = new Map<string, { value: string | undefined; until: number }>();
  const live = (key: string, now: number) => ((map.get(key)?.until ?? 0) > now ? map.get(key) : undefined);
  return {
    async transact(keys, step) {
      const now = Date.now();
      const { result, writes } = step(
        keys.map((key) => live(keyOf(key), now)?.value),
        now,
      );
      if (pause) await pause();
      for (const { key, value, ttlMs } of writes) {
        const until = (keepsFirstTtl && live(keyOf(key), now)?.until) || now + ttl(ttlMs);
        if (!loses?.(value)) map.set(keyOf(key), { value: value && stored(value), until });
      }
      return result;
    },
  };
}

describe('a sound store on createStore', () => {
  testStore(test, (options) => createStore(mapEngine(), options), { runs: 300 });
});

/** Like memcached: a value has a version, and a write succeeds only against the version that was read. */
function compareAndSwapEngine(): Engine {
  const map = new Map<string, { value: string | undefined }>();
  return {
    async transact(keys, step) {
      if (keys.length !== 1) throw new Error(`it was handed ${keys.length} keys`);
      for (;;) {
        const seen = await map.get(keys[0]);
        const { result, writes } = await step([seen?.value]);
        if (writes.length === 0) return result;
        if (map.get(keys[0]) !== seen) continue;
        map.set(keys[0], { value: writes[0].value });
        return result;
      }
    },
  };
}

describe('a store that can only compare and swap one key', () => {
  testStore(test, (options) => createStore(compareAndSwapEngine(), { ...options, keysPerTransaction: 1 }));
});

describe('a store that takes three keys at once', () => {
  testStore(test, (options) => {
    const { transact } = mapEngine();
    const checked: Engine['transact'] = (keys, step) => (keys.length > 3 ? expect.unreachable() : transact(keys, step));
    return createStore({ transact: checked }, { ...options, keysPerTransaction: 3 });
  });
});

function everyNth(n: number) {
  let count = 0;
  return () => ++count % n === 0;
}

const TEXT_BYTES = 65_535;

function refuseLong(value: string): string {
  if (value.length > TEXT_BYTES) throw new Error('Data too long');
  return value;
}

describe('a broken store fails, and is told why', () => {
  test.each<[string, Flaws, RegExp, RegExp]>([
    [
      'not atomic',
      { pause: () => new Promise((done) => setTimeout(done, 1)) },
      /exactly the limit/,
      /not atomic.*\n.*must be 5/,
    ],
    [
      'not atomic over buckets',
      { pause: () => new Promise((done) => setTimeout(done, 1)) },
      /overlapping/,
      /not atomic/,
    ],
    ['expires at half time', { ttl: (ms) => ms / 2 }, /in real time/, /expired early.*\n.*usage \d+ ms into/],
    ['overflows its TTL', { ttl: (ms) => Math.min(ms, 2 ** 31) | 0 }, /in real time/, /expired early.*\n.*400 days/],
    ['never extends a TTL', { keepsFirstTtl: true }, /in real time/, /expired early/],
    ['loses one write in 100', { loses: everyNth(100) }, /every write/, /write was lost.*\n.*usage of/],
    ['loses a write, found at random', { loses: everyNth(100) }, /random/, /step \d+.*must be.*\nSeed 1, history/],
    ['ignores deletions', { loses: (value) => value === undefined }, /every write/, /deletions included.*\n.*reset/],
    ['refuses a long value', { stored: refuseLong }, /log whole/, /too small.*\n.*\d+ entries.*Data too long/],
    ['cuts a long value', { stored: (value) => value.slice(0, TEXT_BYTES) }, /log whole/, /too small.*\n.*\d+ entries/],
    ['ignores case', { keyOf: (key) => key.toLowerCase() }, /odd keys/, /case included/],
  ])('%s', async (_, flaws, check, message) => {
    const bodies: (() => Promise<void>)[] = [];
    testStore(
      (name, body) => check.test(name) && bodies.push(body),
      (options) => createStore(mapEngine(flaws), options),
    );
    expect(bodies).toHaveLength(1);
    await expect(bodies[0]()).rejects.toThrow(message);
  });
});
