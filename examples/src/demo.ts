// Plays traffic through the example policies on a manual clock, and prints what happened.
import { type Cost, type Decision, type Limiter, manualClock, memoryStore } from 'sluicegate';
import { gateway } from './policies/gateway.js';
import { type Caller, layered, layeredAddress } from './policies/layered.js';
import { login } from './policies/login.js';
import { refill } from './policies/refill.js';
import { rolling } from './policies/rolling.js';

const MIDNIGHT = Date.UTC(2030, 0, 1);
const BAR_WIDTH = 20;
const clock = manualClock(MIDNIGHT);
const store = memoryStore({ clock });

function formatWait(ms: number): string {
  return ms < 3_600_000 ? `${ms / 1000} s` : `${(ms / 3_600_000).toFixed(1)} h`;
}

/** At the given time of day, sends `calls` requests for each subject. */
async function send<Subject, Name extends string>(
  limiter: Limiter<Subject, Name>,
  time: string,
  subjects: Subject[],
  calls: number,
  cost: Cost<NoInfer<Name>> = 1,
): Promise<Decision<Name>[]> {
  clock.set(MIDNIGHT + Date.parse(`1970-01-01T${time}Z`));
  return Promise.all(
    subjects.flatMap((subject) => Array.from({ length: calls }, () => limiter.consume(subject, { cost }))),
  );
}

function report(who: string, decisions: Decision[]): void {
  const refusals = decisions.filter((decision) => !decision.allowed);
  const admitted = decisions.length - refusals.length;
  const bar = '█'.repeat(Math.ceil((BAR_WIDTH * admitted) / decisions.length)).padEnd(BAR_WIDTH, '░');
  const last = refusals.at(-1);
  const why =
    last?.reason === 'limited'
      ? `${last.bucket}, ${formatWait(last.retryAfterMs)}${last.blocked ? ', locked out' : ''}`
      : '';
  const time = new Date(decisions[0].at).toISOString().slice(11, 19);
  console.log(
    `  ${time}  ${who.padEnd(24)} ${bar} ${String(admitted).padStart(6)} ${String(refusals.length).padStart(7)}  ${why}`.trimEnd(),
  );
}

function heading(title: string): void {
  console.log(`\n${title}`);
}

console.log(
  `  ${'time'.padEnd(9)} ${'who'.padEnd(24)} ${'█ passed  ░ refused'.padEnd(BAR_WIDTH)} passed refused  by, wait`,
);

heading('rolling: a sliding log for each workspace');
const workspaces = rolling(store);
const acme = { id: 'acme', plan: 'free' } as const;
report('acme, free (60)', await send(workspaces, '00:00:00', [acme], 20));
report('acme, free', await send(workspaces, '00:00:45', [acme], 60));
report('acme, free', await send(workspaces, '00:01:00', [acme], 60));
report('acme, now pro (300)', await send(workspaces, '00:01:01', [{ ...acme, plan: 'pro' }], 300));

heading('refill: GCRA for each API key');
const keys = refill(store);
const starter = { secret: 'key-1', plan: 'starter' } as const;
report('key 1, starter (60)', await send(keys, '00:02:00', [starter], 80));
report('key 1, starter', await send(keys, '00:02:10', [starter], 20));
report(
  'key 2, override (500)',
  await send(keys, '00:02:10', [{ secret: 'key-2', plan: 'growth', override: 500 }], 600),
);

heading('layered: token, workspace minute and workspace day, all or nothing');
const api = layered(store);
const tokens = (count: number, kind: Caller['kind']): Caller[] =>
  Array.from({ length: count }, (_, id) => ({ token: `${kind}-${id}`, kind, workspace: 'acme' }));
report('1 project token (60)', await send(api, '00:03:00', tokens(1, 'project'), 700));
report('6 workspace tokens (120)', await send(api, '00:03:20', tokens(6, 'workspace'), 100));
const steady: Decision[] = [];
for (let minute = 0; minute < 90; minute++) {
  const time = new Date((60 + minute) * 60_000).toISOString().slice(11, 19);
  steady.push(...(await send(api, time, tokens(6, 'workspace'), 100)));
}
report('600 a minute for 90 min', steady);
report('1 address (burst 30)', await send(layeredAddress(store), '03:00:00', ['192.0.2.1'], 50));

heading('gateway: 60 requests and 20,000 tokens a minute and 4 slots, in one decision');
const llm = gateway(store);
const large = await send(llm, '04:00:00', ['acme'], 10, { tokens: 4000 });
report('4,000 tokens each', large);
for (const decision of large) await llm.settle(decision, { tokens: 2500 });
report('those used 2,500; 4 more', await send(llm, '04:00:05', ['acme'], 4, { tokens: 4000 }));
report('2 hang; 100 tokens each', await send(llm, '04:00:05', ['acme'], 10, { tokens: 100 }));
report('their leases have ended', await send(llm, '04:00:35', ['acme'], 10, { tokens: 100 }));
const inTurn: Decision[] = [];
for (let call = 0; call < 80; call++) {
  const [decision] = await send(llm, '04:02:00', ['acme'], 1, { tokens: 100 });
  await llm.release(decision);
  inTurn.push(decision);
}
report('one after another', inTurn);

heading('login: 5 guesses for each address and user, then a lock-out that grows');
const logins = login(store);
const guesser = { user: 'ada', address: '192.0.2.1' };
report('a guesser', await send(logins, '05:00:00', [guesser], 20));
report('retries add no time', await send(logins, '05:10:00', [guesser], 20));
report('second strike', await send(logins, '05:15:00', [guesser], 20));
report('ada, from elsewhere', await send(logins, '05:20:00', [{ ...guesser, address: '198.51.100.7' }], 1));
report('third strike', await send(logins, '06:15:00', [guesser], 20));
