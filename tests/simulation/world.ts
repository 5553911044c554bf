// Several processes on one `createStore` database and one manual clock. A seed decides everything that happens.
import { hash } from 'node:crypto';
import { createStore, type Engine, manualClock } from 'sluicegate';
import { vi } from 'vitest';
import { mapEngine } from '../map-engine.js';

const TICK_MS = 10;

export type Fault = 'stall' | 'lost replies' | 'dropped connections';

export interface Process {
  readonly store: ReturnType<typeof createStore>;
  isDead: boolean;
  fault: Fault | undefined;
}

const never = () => new Promise<never>(() => {});

/** It fakes the timers, since timeouts go by real time. End with `vi.useRealTimers` and `vi.restoreAllMocks`. */
export function startWorld(seed: number) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  // Web Crypto answers from another thread, at a moment that no seed decides.
  vi.spyOn(crypto.subtle, 'digest').mockImplementation(
    async (_, bytes) => hash('sha256', bytes as any, 'buffer') as any,
  );
  let draws = 0;
  const random = () => hash('sha256', `${seed}/${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  const clock = manualClock(Date.UTC(2030, 0, 2));
  const database = mapEngine();

  function startProcess(): Process {
    /** One way over the network. */
    async function travel() {
      do await clock.sleep(TICK_MS * between(0, 1) || (process.fault === 'stall' ? TICK_MS : 0));
      while (process.fault === 'stall');
      if (process.isDead) await never();
    }
    const transact: Engine['transact'] = async (keys, step) => {
      await travel();
      if (process.fault === 'dropped connections' && random() < 0.5) throw new Error('the request was dropped');
      const result = database.transact(keys, step);
      await travel();
      if (process.fault === 'dropped connections') throw new Error('the reply was dropped');
      return process.fault === 'lost replies' ? never() : result;
    };
    const process: Process = { store: createStore({ transact }, { clock }), isDead: false, fault: undefined };
    return process;
  }

  async function pass(ms: number, afterEachTick = () => {}) {
    for (let passed = 0; passed < ms; passed += TICK_MS) {
      clock.advance(TICK_MS);
      vi.advanceTimersByTime(TICK_MS);
      await new Promise(setImmediate);
      afterEachTick();
    }
  }

  return {
    clock,
    between,
    pick: <T>(choices: readonly T[]) => choices[between(0, choices.length - 1)],
    startProcess,
    pass,
    /** A store that nothing happens to. */
    observer: createStore(database, { clock }),
  };
}
