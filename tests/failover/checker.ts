// Judges a history of calls against what the store has kept. Nothing in the history refills or expires.

export interface Call {
  id: string;
  caller: number;
  tenant: number;
  /** What it costs each of `counts`. */
  cost: number;
  counts: string[];
  sentAt: number;
  endedAt: number;
  outcome: 'admitted' | 'refused' | 'failed';
  /** What the answer said of each count. */
  usage?: Record<string, { used: number; limit: number }>;
  error?: string;
}

export interface Remains {
  /** How many times each call stands charged, by its own witness count. */
  charges: Record<string, number>;
  /** The usage of each shared count. */
  used: Record<string, number>;
}

/** A charge may be lost only if its call was open at some time between these two. */
export interface LossWindow {
  /** The promoted replica is known to hold everything that was answered before this. */
  replicatedUpTo: number;
  /** The old primary is known to have had no call that was sent after this. */
  abandonedAt: number;
}

export interface History {
  calls: Call[];
  remains: Remains;
  /** Absent when the failover must lose nothing. */
  lossWindow?: LossWindow;
  /** Each of this many processes must be served after `recoveredAt`. */
  callers: number;
  recoveredAt: number;
}

const costOf = (calls: Call[]) => calls.reduce((sum, { cost }) => sum + cost, 0);
const isAdmitted = ({ outcome }: Call) => outcome === 'admitted';
const usageOf = (call: Call) => call.usage ?? {};

/** The calls that were admitted, and whose charge is gone. */
export const lostCalls = ({ calls, remains }: History) =>
  calls.filter((call) => isAdmitted(call) && remains.charges[call.id] === 0);

const mayBeLost = ({ sentAt, endedAt }: Call, window?: LossWindow) =>
  window !== undefined && endedAt >= window.replicatedUpTo && sentAt <= window.abandonedAt;

function* checkCall(call: Call, { remains, lossWindow }: History) {
  const { id, outcome, cost } = call;
  const charges = remains.charges[id];
  const usage = Object.values(usageOf(call));
  if (charges === undefined) yield `${id} was not read back`;
  if (charges > 1) yield `${id} was ${outcome}, and charged ${charges} times`;
  if (outcome === 'refused') {
    if (charges > 0) yield `${id} was refused, and charged`;
    if (usage.every(({ used, limit }) => used + cost <= limit)) yield `${id} was refused, though it fitted`;
  }
  if (outcome === 'admitted') {
    if (charges === 0 && !mayBeLost(call, lossWindow)) yield `${id} was lost, and replication does not explain it`;
    if (usage.some(({ used, limit }) => used > limit)) yield `${id} was admitted past a limit`;
  }
}

/** The kept charges of a count form one line: each starts where another ended or later, and none goes back in time. */
function* checkOrder(count: string, kept: Call[], finalUsage: number) {
  const usedAfter = (call: Call) => usageOf(call)[count].used;
  let [reached, lastSentAt] = [0, -Infinity];
  for (const call of kept.toSorted((a, b) => usedAfter(a) - usedAfter(b))) {
    if (usedAfter(call) - call.cost < reached) yield `${call.id} was given units of ${count} that another call holds`;
    if (call.endedAt < lastSentAt) yield `${call.id} comes after a call on ${count} that was sent once it had ended`;
    reached = usedAfter(call);
    lastSentAt = Math.max(lastSentAt, call.sentAt);
  }
  if (reached > finalUsage) yield `${count} was said to reach ${reached}, and holds ${finalUsage}`;
}

function* checkCount(count: string, { calls, remains, lossWindow }: History) {
  const own = calls.filter(({ counts }) => counts.includes(count));
  const charged = own.filter(({ id }) => remains.charges[id] > 0);
  const used = remains.used[count];
  if (used !== costOf(charged)) yield `${count} holds ${used}, and its charged calls cost ${costOf(charged)}`;

  const limit = own.find(({ usage }) => usage)?.usage?.[count].limit ?? Infinity;
  const admitted = own.filter(isAdmitted);
  const lost = costOf(admitted.filter((call) => remains.charges[call.id] === 0 && mayBeLost(call, lossWindow)));
  if (used > limit) yield `${count} holds ${used}, past its limit of ${limit}`;
  if (costOf(admitted) > limit + lost) {
    yield `${count} admitted ${costOf(admitted)}, with a limit of ${limit} and ${lost} lost by replication`;
  }
  yield* checkOrder(count, charged.filter(isAdmitted), used);
}

function* checkRecovery({ calls, callers, recoveredAt }: History) {
  const served = calls.filter((call) => isAdmitted(call) && call.sentAt > recoveredAt);
  for (let caller = 0; caller < callers; caller++) {
    if (!served.some((call) => call.caller === caller)) yield `caller ${caller} was never served again`;
  }
}

/** Everything that is wrong with a history, in words. */
export function violationsIn(history: History): string[] {
  const counts = new Set(history.calls.flatMap((call) => call.counts));
  return [
    ...history.calls.flatMap((call) => [...checkCall(call, history)]),
    ...[...counts].flatMap((count) => [...checkCount(count, history)]),
    ...checkRecovery(history),
  ];
}
