// Makes the calls of a case for a set time, and measures them.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../statistics.js';
import type { Call, Callers } from './callers.js';
import { QUIET_PER_SECOND } from './cases.js';

/** Of the quiet callers' calls. One that is still open when the run ends has failed, and has taken until then. */
export interface Figures {
  readonly calls: number;
  readonly failed: number;
  readonly p50Ms: number;
  readonly p95Ms: number;
}

/** How long the last calls are waited for. */
const DRAIN_MS = 3000;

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

function checkRefused({ allowed }: { allowed: boolean }): void {
  if (allowed) throw new Error('a spent caller was admitted');
}

export async function flood({ quiet, flooding }: Callers, perSecond: number, ms: number): Promise<Figures> {
  const calls = new QuietCalls(quiet);
  await Promise.all([
    atRate(perSecond, ms, (_, serial) => flooding(serial).then(checkRefused, ignore)),
    atRate(QUIET_PER_SECOND, ms, (dueAt) => calls.make(dueAt)),
  ]);
  return calls.drain();
}
