// One of several processes that call through a failover, and report every call. It runs the built package.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { StoreError } from 'sluicegate';
import { now } from '../machine-time.mjs';
import { connect } from './connect.mjs';
import { countsOf, limiterOn, TENANTS_IN_SET, USERS_IN_TENANT, usageIn } from './policy.mjs';

const caller = Number(process.argv[2]);
const { store } = connect(JSON.parse(process.argv[3]), 'caller', caller);
const brisk = limiterOn(store);
// These calls outlast a failover, so the driver sends them again to the new primary while they may still be charged.
const patient = limiterOn(store, '20s');
let tenants = TENANTS_IN_SET;
let running = true;
let serial = 0;

async function call(limiter, tenant) {
  const subject = { id: `${caller}-${serial++}`, tenant, user: randomInt(USERS_IN_TENANT) };
  const cost = randomInt(1, 4);
  const sent = { ...subject, caller, cost, counts: Object.values(countsOf(subject)), sentAt: now() };
  try {
    const decision = await limiter.consume(subject, { cost: { user: cost, team: cost, tenant: cost } });
    const outcome = decision.allowed ? 'admitted' : 'refused';
    return { ...sent, endedAt: now(), outcome, usage: usageIn(decision, subject) };
  } catch (error) {
    if (!(error instanceof StoreError)) throw error;
    return { ...sent, endedAt: now(), outcome: 'failed', error: error.message };
  }
}

/** Calls made at once are for two tenants, so that they share batches even on a cluster. */
async function keepCalling(limiter, atOnce, pauseMs) {
  while (running) {
    const pair = [randomInt(tenants), randomInt(tenants)];
    process.send(await Promise.all(Array.from({ length: atOnce }, (_, index) => call(limiter, pair[index % 2]))));
    await sleep(randomInt(2 * pauseMs));
  }
}

process.on('disconnect', () => process.exit());
process.on('message', (command) => {
  if (command === 'add tenants') tenants += TENANTS_IN_SET;
  else running = false;
});
await Promise.all([brisk, patient].flatMap((limiter) => [keepCalling(limiter, 1, 15), keepCalling(limiter, 10, 100)]));
process.send([], () => process.exit());
