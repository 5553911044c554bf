// Real failovers under traffic from several processes. `npm run test:failover` runs more kinds, and each several times.
import { describe, type TestContext, test } from 'vitest';
import { lostCalls, violationsIn } from './failover/checker.js';
import { killedClusterPrimary, plannedClusterFailover, resharding } from './failover/cluster.js';
import type { Defer, Deployment } from './failover/deployment.js';
import { killedPostgresAheadOfStandby, killedPostgresWithSynchronousStandby } from './failover/postgres.js';
import { killAhead, killCaughtUp } from './failover/redis-pair.js';
import { killedSentinelPrimary, plannedSentinelFailover } from './failover/sentinel.js';
import { CALLERS, readRemains, startTraffic } from './failover/traffic.js';
import { until } from './failover/until.js';
import { now } from './machine-time.mjs';

const isLong = import.meta.env.MODE === 'long';
const ROUNDS = isLong ? 5 : 1;

interface Scenario {
  name: string;
  deploy(defer: Defer): Promise<Deployment>;
  /** The replica is cut off on purpose, so a history that shows no loss has missed the fault. */
  mustLose?: boolean;
  longOnly?: boolean;
}

const scenarios: Record<string, Scenario[]> = {
  Sentinel: [
    {
      name: 'a planned failover loses only what the old primary took after the promotion',
      deploy: plannedSentinelFailover,
    },
    {
      name: 'a killed primary loses nothing that was replicated',
      deploy: (defer) => killedSentinelPrimary(defer, killCaughtUp),
    },
    {
      name: 'a killed primary loses only what its replica lacked',
      deploy: (defer) => killedSentinelPrimary(defer, killAhead),
      mustLose: true,
    },
  ],
  Cluster: [
    { name: 'a planned failover loses nothing', deploy: plannedClusterFailover },
    { name: 'resharding loses nothing', deploy: resharding },
    {
      name: 'a killed primary loses nothing that was replicated',
      deploy: (defer) => killedClusterPrimary(defer, killCaughtUp),
      longOnly: true,
    },
    {
      name: 'a killed primary loses only what its replica lacked',
      deploy: (defer) => killedClusterPrimary(defer, killAhead),
      mustLose: true,
    },
  ],
  Postgres: [
    { name: 'a killed primary with a synchronous standby loses nothing', deploy: killedPostgresWithSynchronousStandby },
    {
      name: 'a killed primary loses only what its standby lacked',
      deploy: killedPostgresAheadOfStandby,
      mustLose: true,
    },
  ],
};

async function runScenario({ deploy, mustLose }: Scenario, { expect, onTestFinished, annotate }: TestContext) {
  const defer: Defer = (cleanUp) => onTestFinished(async () => void (await cleanUp()));
  const { address, disrupt } = await deploy(defer);
  const traffic = startTraffic(address);
  defer(traffic.kill);
  const { calls } = traffic;
  const ended = (outcome: string) => calls.filter((call) => call.outcome === outcome);

  await traffic.served();
  const lossWindow = await disrupt(traffic);
  const recoveredAt = now();
  await traffic.served();
  await until(() => expect(ended('refused').filter(({ sentAt }) => sentAt > recoveredAt).length).toBeGreaterThan(100));
  expect(await traffic.finish()).toEqual(Array(CALLERS).fill(0));

  const history = { calls, remains: await readRemains(address, calls), lossWindow, callers: CALLERS, recoveredAt };
  const lost = lostCalls(history).length;
  const [admitted, refused, failed] = ['admitted', 'refused', 'failed'].map((outcome) => ended(outcome).length);
  const failedLate = ended('failed').filter(({ sentAt }) => sentAt > recoveredAt).length;
  await annotate(
    `${admitted} admitted (${lost} lost), ${refused} refused, ${failed} failed (${failedLate} after the servers recovered)`,
  );
  expect(violationsIn(history)).toEqual([]);
  if (mustLose) expect(lost).toBeGreaterThan(0);
}

// A failover is mostly waiting, so the three kinds of server run side by side.
describe.concurrent.each(Object.entries(scenarios))('%s', (_, ofServer) => {
  for (let round = 1; round <= ROUNDS; round++) {
    for (const scenario of ofServer.filter(({ longOnly }) => isLong || !longOnly)) {
      const name = isLong ? `${scenario.name}, round ${round}` : scenario.name;
      test(name, { concurrent: false, timeout: 240_000 }, (context) => runScenario(scenario, context));
    }
  }
});
