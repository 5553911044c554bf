import { isRecord, show } from './input/check.js';
import { type Duration, parseDuration } from './input/time.js';
import type { Clock } from './model/store.js';

/** A clock that moves only when told to, and wakes the sleepers that it passes. */
export interface ManualClock extends Clock {
  /** Moves the time forward. */
  advance(by: Duration): void;
  /** Moves it forward in steps, and lets each sleeper that it wakes run before the time moves on. */
  advanceAsync(by: Duration): Promise<void>;
  /** Jumps to a time, which may be an earlier one. */
  set(ms: number): void;
}

/** `setTimeout` fires at once when given more than this. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A timer may fire this much early by `Date.now()`, since each rounds its own clock. */
export const TIMER_SLACK_MS = 2;

/** A sleep that a signal can cut short. `start` arms it and returns how to disarm it. */
function abortable(signal: AbortSignal | undefined, start: (wake: () => void) => () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      disarm();
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort, { once: true });
    const disarm = start(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
  });
}

function realTimer(ms: number, wake: () => void, keepsAlive = true): () => void {
  const end = Date.now() + ms;
  let timer: ReturnType<typeof setTimeout>;
  const set = (next: () => void, delayMs: number): void => {
    timer = setTimeout(next, delayMs);
    // A browser's timer is a number.
    if (!keepsAlive) (timer as { unref?(): void }).unref?.();
  };
  const finish = (): void => {
    const earlyMs = end - Date.now();
    if (earlyMs > 0 && earlyMs <= TIMER_SLACK_MS) set(wake, TIMER_SLACK_MS);
    else wake();
  };
  const arm = (left: number): void => {
    const next = left > LONGEST_TIMER_MS ? () => arm(left - LONGEST_TIMER_MS) : finish;
    set(next, Math.min(left, LONGEST_TIMER_MS));
  };
  arm(Math.max(Math.ceil(ms), 0));
  return () => clearTimeout(timer);
}

/** The real time. Its sleeps may be of any length, and follow a test tool's fake timers. */
export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => abortable(signal, (wake) => realTimer(ms, wake)),
};

/**
 * Calls `wake` after `ms`, unless the function that it returns is called first. `fail` hears of a broken clock.
 * In real time it makes no `AbortController`, which costs ten times as much as the rest.
 */
export function startTimer(
  clock: Clock | undefined,
  ms: number,
  wake: () => void,
  fail: (error: Error) => void,
): () => void {
  if (clock === undefined) return realTimer(ms, wake);
  const end = new AbortController();
  const sleep = async (): Promise<void> => clock.sleep(ms, end.signal);
  sleep().then(
    () => end.signal.aborted || wake(),
    (error) => end.signal.aborted || fail(error),
  );
  return () => end.abort();
}

/** {@link startTimer}, for work that must not keep the process alive. Only a user's own clock can do that. */
export const startBackgroundTimer: typeof startTimer = (clock, ms, wake, fail) =>
  clock === undefined || clock === systemClock ? realTimer(ms, wake, false) : startTimer(clock, ms, wake, fail);

/** A time for measuring durations, which a change of the system's date does not move. */
export const steadyTime = (clock: Clock | undefined): number =>
  clock === undefined ? performance.now() : readClock(clock);

/**
 * A clock for tests and simulations.
 *
 * @example
 * const clock = manualClock(Date.UTC(2030, 0, 1));
 * const store = memoryStore({ clock });
 * clock.advance(60_000);
 */
export function manualClock(startMs = 0): ManualClock {
  let time = checkTime('manualClock: startMs', startMs);
  const sleepers = new Set<{ until: number; wake: () => void }>();
  const set = (ms: number): void => {
    time = checkTime('manualClock: the time', ms);
    const due = [...sleepers].filter(({ until }) => until <= time).sort((a, b) => a.until - b.until);
    for (const sleeper of due) {
      sleepers.delete(sleeper);
      sleeper.wake();
    }
  };
  return {
    now: () => time,
    set,
    advance: (by) => set(time + stepOf('manualClock: advance(ms)', by)),
    async advanceAsync(by) {
      const end = time + stepOf('manualClock: advanceAsync(ms)', by);
      await nextTurn();
      while (time < end) {
        let next = end;
        for (const { until } of sleepers) next = Math.min(next, until);
        set(next);
        await nextTurn();
      }
    },
    sleep: (ms, signal) =>
      abortable(signal, (wake) => {
        const sleeper = { until: time + Math.ceil(ms), wake };
        if (ms > 0) sleepers.add(sleeper);
        else wake();
        return () => sleepers.delete(sleeper);
      }),
  };
}

/** A number may be longer than the 2 years of other durations. */
const stepOf = (option: string, by: Duration): number =>
  typeof by === 'string' ? parseDuration(option, by, 0) : checkTime(option, by);

/** Lets every pending promise run. A test tool's fake timers would never end a timeout, but leave messages alone. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

function checkTime(option: string, ms: number): number {
  if (Number.isInteger(ms) && ms >= 0 && ms < 2 ** 52) return ms;
  const Failure = typeof ms === 'number' ? RangeError : TypeError;
  throw new Failure(`${option} must be whole milliseconds from 0 to 2^52 - 1, got ${show(ms)}`);
}

/** The time in whole milliseconds. A broken clock must not reach stored state. */
export function readClock(clock: Clock | undefined): number {
  if (clock === undefined) return Date.now();
  const now = clock.now();
  return checkTime('clock.now()', typeof now === 'number' ? Math.floor(now) : now);
}

/** Refuses anything but a `Clock` or `undefined`. */
export function checkClock(owner: string, clock: unknown): void {
  if (clock === undefined) return;
  if (!isRecord(clock) || typeof clock.now !== 'function' || typeof clock.sleep !== 'function') {
    throw new TypeError(`${owner}: clock must have now() and sleep(ms, signal), got ${show(clock)}`);
  }
}
