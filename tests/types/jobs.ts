import {
  type Cost,
  concurrency,
  createLimiter,
  type Decision,
  fixedWindow,
  gcra,
  LimitError,
  manualClock,
  memoryStore,
  parseRule,
  type Rule,
  slidingLog,
} from 'sluicegate';
import { expectTypeOf } from 'vitest';

const store = memoryStore();
const rule = gcra({ limit: 5, period: 'minute', lockout: ['15m', '1h'] });

// @ts-expect-error a copy is not a rule
createLimiter({ name: 'a', store, rule: { ...rule, limit: 10 } });
// @ts-expect-error nor is a copy that a function gives
createLimiter({ name: 'a', store, rule: () => ({ ...rule }) });
// @ts-expect-error nor are a rule's fields
createLimiter({ name: 'a', store, rule: { algorithm: 'slidingLog', limit: 1, period: 1000 } });
expectTypeOf(parseRule({ ...rule, limit: 10 })).toEqualTypeOf<Rule>();

fixedWindow({ limit: 1, period: 'year', anchor: new Date(), timeZone: 'Europe/Paris' });
slidingLog({ limit: 1, period: 'hour', lockout: '1h' });
// @ts-expect-error slots have no lock-out
concurrency({ limit: 1, lockout: '1h' });
// @ts-expect-error only a fixed window has an anchor
slidingLog({ limit: 1, period: '1h', anchor: 0 });

type Name = 'tokens' | 'slots' | 'platform';
const team = { id: 'acme' };
const llm = createLimiter({
  name: 'llm',
  store,
  buckets: {
    tokens: { key: (t: typeof team) => t.id, rule, shadow: true },
    slots: { key: (t) => t.id, rule: concurrency({ limit: 4 }), scope: 'global' },
    platform: { rule: parseRule('100/min') },
  },
  onDecision: (_decision, _team, { cost }) => void expectTypeOf(cost).toEqualTypeOf<Cost<Name>>(),
});
expectTypeOf(llm.consume).parameter(0).toEqualTypeOf<typeof team>();
// @ts-expect-error no such scope
createLimiter({ name: 'a', store, buckets: { all: { rule, scope: 'tenant' } } });

const decision = await llm.wait(team, { priority: 1 });
expectTypeOf(decision.shadowDeniedBy).toEqualTypeOf<Name[] | undefined>();
if (!decision.allowed) {
  expectTypeOf(decision.retryAfterMs).toEqualTypeOf<number | undefined>();
  expectTypeOf(decision.blocked).toEqualTypeOf<true | undefined>();
}

expectTypeOf(await llm.run(team, async ({ bucket }) => bucket)).toEqualTypeOf<Name>();
expectTypeOf(await llm.run(team, () => 1 + 1)).toBeNumber();
expectTypeOf(await llm.charge(team, { cost: { tokens: 5 } })).toEqualTypeOf<Decision<Name>>();
expectTypeOf(await llm.release(decision)).toBeBoolean();
expectTypeOf(await llm.renew(decision)).toBeBoolean();

const receipt = await llm.receipt(decision, { validFor: '1d' });
expectTypeOf(await llm.settle(receipt, { tokens: 2 })).toBeBoolean();
expectTypeOf(await llm.refund(receipt)).toBeBoolean();
// @ts-expect-error slots stay with the decision
llm.release(receipt);

const booking = await llm.reserve(team, { maxWait: '1h' });
if (booking.allowed) expectTypeOf(booking.delayMs).toBeNumber();
// @ts-expect-error a denial books nothing
booking.delayMs;
// @ts-expect-error maxWait is required
llm.reserve(team, {});
await llm.refund(booking);

await llm.block(team, '1h', ['tokens']);
// @ts-expect-error no such bucket
llm.block(team, '1h', ['tokns']);
// @ts-expect-error no such bucket
llm.unblock(team, ['tokns']);

declare const thrown: unknown;
if (thrown instanceof LimitError) expectTypeOf(thrown.decision.allowed).toEqualTypeOf<false>();

store.clear();
expectTypeOf(manualClock().advanceAsync(1)).toEqualTypeOf<Promise<void>>();
