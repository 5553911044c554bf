import { once } from 'node:events';
import type { Relay } from '@sluicegate/servers';
import { expect } from 'vitest';
import { now } from '../machine-time.mjs';
import { startProcess } from '../processes.js';
import type { Call, Remains } from './checker.js';
import { connect } from './connect.mjs';
import { limiterOn, ROOMY_TENANTS, usageIn } from './policy.mjs';
import { until } from './until.js';

export const CALLERS = 3;

export type Traffic = ReturnType<typeof startTraffic>;

/** Starts the calling processes, and gathers their calls as they end. */
export function startTraffic(address: object) {
  const calls: Call[] = [];
  const callers = Array.from({ length: CALLERS }, (_, caller) =>
    startProcess('failover/caller.mjs', caller, JSON.stringify(address)),
  );
  for (const child of callers) child.on('message', (ended: Call[]) => calls.push(...ended));
  const exits = Promise.all(callers.map(async (child) => (await once(child, 'close'))[0]));
  const tell = (command: string) => {
    for (const child of callers) if (child.connected) child.send(command);
  };

  function checkServedSince(start: number) {
    const recent = calls.filter(({ sentAt }) => sentAt > start);
    for (let caller = 0; caller < CALLERS; caller++) {
      const own = recent.filter((call) => call.caller === caller);
      for (let tenant = 0; tenant < ROOMY_TENANTS; tenant++) {
        if (own.some((call) => call.tenant === tenant && call.outcome === 'admitted')) continue;
        const lastError = own.findLast(({ error }) => error)?.error;
        throw new Error(`caller ${caller} is not served for tenant ${tenant}. Its last error: ${lastError}`);
      }
    }
  }

  return {
    calls,
    /** Resolves once every process has had a new call admitted for every tenant that cannot run out. */
    served() {
      const start = now();
      return until(() => checkServedSince(start));
    },
    /** Has a relay lose its server's replies, for so long that a call gives up. */
    async loseReplies(relay: Relay) {
      const start = now();
      relay.dropsReplies = true;
      await until(() => expect(calls.some(({ sentAt, outcome }) => sentAt > start && outcome === 'failed')).toBe(true));
    },
    /** Brings in unspent tenants, so that limits are reached around what happens next. */
    addTenants: () => tell('add tenants'),
    /** Lets the calls in flight end, and gives the exit codes. */
    finish() {
      tell('finish');
      return exits;
    },
    kill() {
      for (const child of callers) child.kill();
    },
  };
}

/** Reads what the store has kept, through a client of its own. */
export async function readRemains(address: object, calls: Call[]): Promise<Remains> {
  const { store, close } = connect(address, 'reader');
  const limiter = limiterOn(store, '30s');
  const remains: Remains = { charges: {}, used: {} };
  try {
    await Promise.all(
      calls.map(async (call) => {
        const decision = await limiter.peek(call);
        remains.charges[call.id] = decision.buckets.witness.used;
        for (const [count, { used }] of Object.entries<any>(usageIn(decision, call))) remains.used[count] = used;
      }),
    );
    return remains;
  } finally {
    await close();
  }
}
