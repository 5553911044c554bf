// Makes the calls of a case for a set time, and measures them.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../statistics.js';
import type { Call, Callers } from './callers.js';
import type { Flood, Saturation } from './cases.js';

/** Of the quiet callers' calls. One that is still open when the run ends has failed, and has taken until then. */
export interface Figures {
  readonly calls: number;
  readonly failed: number;
  readonly p50Ms: number;
  readonly p95Ms: number;
  /** Admissions a second. */
  readonly perSecond: number;
}

/** How long the last calls are waited for. */
export const DRAIN_MS = 3000;

const ignore = (): void => {};

class QuietCalls {
  readonly #call: Call;
  readonly #dueAt: number[] = [];
  readonly #endedAt: number[] = [];
  #admitted = 0;
  #open = 0;

  constructor(call: Call) {
    this.#call = call;
  }

  /** Latency counts from when the call was due, so that a blocked event loop cannot hide its delay. */
  async make(dueAt: number): Promise<void> {
    const serial = this.#dueAt.push(dueAt) - 1;
    this.#endedAt.push(Infinity);
    this.#open++;
    const decision = await this.#call(serial).catch(ignore);
    this.#open--;
    this.#endedAt[serial] = performance.now();
    if (decision === undefined) return;
    if (!decision.allowed) throw new Error('a quiet caller was refused');
    this.#admitted++;
  }

  async drain(): Promise<Figures> {
    const deadline = performance.now() + DRAIN_MS;
    while (this.#open > 0 && performance.now() < deadline) await sleep(5);
    const end = performance.now();
    const latencies = this.#dueAt.map((dueAt, serial) => Math.min(this.#endedAt[serial], end) - dueAt);
    return {
      calls: latencies.length,
      failed: latencies.length - this.#admitted,
      p50Ms: Math.round(percentile(latencies, 0.5)),
      p95Ms: Math.round(percentile(latencies, 0.95)),
      perSecond: Math.round((1000 * this.#admitted) / (end - this.#dueAt[0])),
    };
  }
}

/** Makes every call that has fallen due, however many are still unanswered. */
async function atRate(perSecond: number, ms: number, call: (dueAt: number, serial: number) => unknown): Promise<void> {
  const start = performance.now();
  const total = (perSecond * ms) / 1000;
  for (let serial = 0; serial < total; await sleep(1)) {
    const due = Math.min(((performance.now() - start) * perSecond) / 1000, total);
    for (; serial < due; serial++) call(start + (1000 * serial) / perSecond, serial);
  }
}

export async function flood({ quiet, flooding }: Callers, load: Flood, ms: number): Promise<Figures> {
  const calls = new QuietCalls(quiet);
  const check = ({ allowed }: { allowed: boolean }): void => {
    if (allowed !== (load.kind === 'busy key'))
      throw new Error(`a ${load.kind} was ${allowed ? 'admitted' : 'refused'}`);
  };
  await Promise.all([
    atRate(load.perSecond, ms, (_, serial) => flooding(serial).then(check, ignore)),
    atRate(load.quietPerSecond, ms, (dueAt) => calls.make(dueAt)),
  ]);
  return calls.drain();
}

export async function saturate({ quiet }: Callers, { inFlight }: Saturation, ms: number): Promise<Figures> {
  // A store that fails at once would otherwise keep the event loop from ever hearing its server again.
  const pauseAndFail = async (error: unknown): Promise<never> => Promise.reject(await sleep(10, error));
  const calls = new QuietCalls((serial) => quiet(serial).catch(pauseAndFail));
  const end = performance.now() + ms;
  async function callInTurn(): Promise<void> {
    for (let now = performance.now(); now < end; now = performance.now()) await calls.make(now);
  }
  for (let lane = 0; lane < inFlight; lane++) void callInTurn();
  await sleep(end - performance.now());
  return calls.drain();
}
