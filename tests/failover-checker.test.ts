// Made-up histories, which show that the failover tests can fail.
import { expect, test } from 'vitest';
import { type Call, type History, lostCalls, violationsIn } from './failover/checker.js';

const LIMIT = 3;

/** A call of cost 1 on two counts, which is open for one unit of time and is told `used` of both. */
function call(id: string, sentAt: number, outcome: Call['outcome'], used = 0): Call {
  const status = { used, limit: LIMIT };
  const usage = outcome === 'failed' ? undefined : { user: status, team: { ...status } };
  return { id, caller: 0, tenant: 0, cost: 1, counts: ['user', 'team'], sentAt, endedAt: sentAt + 1, outcome, usage };
}

/** A failover that loses `lost`, keeps `unsure` though it failed, and so admits one call that fits only by the loss. */
function soundHistory() {
  const calls = {
    first: call('first', 0, 'admitted', 1),
    lost: call('lost', 10, 'admitted', 2),
    alsoLost: call('alsoLost', 12, 'admitted', 3),
    dropped: call('dropped', 20, 'failed'),
    unsure: call('unsure', 30, 'failed'),
    last: call('last', 40, 'admitted', 3),
    refused: call('refused', 50, 'refused', 3),
  };
  const history: History = {
    calls: Object.values(calls),
    remains: {
      charges: { first: 1, lost: 0, alsoLost: 0, dropped: 0, unsure: 1, last: 1, refused: 0 },
      used: { user: 3, team: 3 },
    },
    lossWindow: { replicatedUpTo: 5, abandonedAt: 25 },
    callers: 1,
    recoveredAt: 35,
  };
  return { history, ...history.remains, ...calls } as any;
}

test('a sound history passes, and its losses are counted', () => {
  const { history } = soundHistory();
  expect(violationsIn(history)).toEqual([]);
  expect(lostCalls(history).map(({ id }) => id)).toEqual(['lost', 'alsoLost']);
});

test.each<[string, (parts: any) => unknown]>([
  ['first was admitted, and charged 2 times', ({ charges }) => (charges.first = 2)],
  ['unsure was failed, and charged 2 times', ({ charges }) => (charges.unsure = 2)],
  ['refused was refused, and charged', ({ charges }) => (charges.refused = 1)],
  ['refused was refused, though it fitted', ({ refused }) => (refused.cost = 0)],
  ['dropped was not read back', ({ charges }) => delete charges.dropped],
  ['team holds 2, and its charged calls cost 3', ({ used }) => (used.team = 2)],
  ['user holds 3, and its charged calls cost 2', ({ charges }) => (charges.unsure = 0)],
  ['first was lost, and replication does not explain it', ({ charges }) => (charges.first = 0)],
  ['last was lost, and replication does not explain it', ({ charges }) => (charges.last = 0)],
  ['lost was lost, and replication does not explain it', ({ history }) => delete history.lossWindow],
  ['user admitted 4, with a limit of 3 and 0 lost by replication', ({ history }) => delete history.lossWindow],
  ['last was admitted past a limit', ({ last }) => (last.usage.team.used = 4)],
  ['team holds 4, past its limit of 3', ({ used }) => (used.team = 4)],
  ['last was given units of user that another call holds', ({ last }) => (last.usage.user.used = 1)],
  ['last comes after a call on user that was sent once it had ended', ({ first }) => (first.sentAt = 45)],
  ['user was said to reach 3, and holds 2', ({ used }) => (used.user = 2)],
  ['caller 0 was never served again', ({ history }) => (history.recoveredAt = 45)],
  ['caller 1 was never served again', ({ history }) => (history.callers = 2)],
])('it finds that %s', (violation, spoil) => {
  const parts = soundHistory();
  spoil(parts);
  expect(violationsIn(parts.history)).toContain(violation);
});
