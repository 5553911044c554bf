import {
  createLimiter,
  createStore,
  type Decision,
  fixedWindow,
  gcra,
  type Limiter,
  memoryStore,
  type Store,
  unlimited,
} from 'sluicegate';
import { expectTypeOf } from 'vitest';

interface Caller {
  token: string;
  workspace: string;
  kind: 'project' | 'workspace';
}
declare const caller: Caller;
declare const anyStore: Store;
const rule = gcra({ limit: 5, period: '1m' });
const remote = createStore({ transact: (_, step) => step([]).result });

const logins = createLimiter({ name: 'login', store: memoryStore(), rule });
expectTypeOf(logins.consumeSync(42)).toEqualTypeOf<Decision<'default'>>();
expectTypeOf(logins.consume).parameter(0).toEqualTypeOf<string | number>();
// @ts-expect-error a subject is a key
logins.consume(caller);
// @ts-expect-error a header may be missing
logins.consume(undefined);

const byId = createLimiter({ name: 'id', store: remote, rule: (id: number) => (id === 1 ? unlimited : rule) });
expectTypeOf(byId.consume).parameter(0).toEqualTypeOf<number>();
// @ts-expect-error the store is not synchronous
byId.consumeSync(1);
// @ts-expect-error the store may not be synchronous
createLimiter({ name: 'a', store: anyStore, rule }).consumeSync(1);
// @ts-expect-error the fallback is not synchronous
createLimiter({ name: 'a', store: memoryStore(), rule, onStoreError: remote }).consumeSync(1);
createLimiter({ name: 'a', store: memoryStore(), rule, onStoreError: 'allow' }).consumeSync(1);
createLimiter({ name: 'a', store: memoryStore(), rule, onStoreError: memoryStore() }).consumeSync(1);

const api = createLimiter({
  name: 'api',
  store: memoryStore(),
  partition: (c: Caller) => c.workspace,
  buckets: {
    token: { key: (c: Caller) => c.token, rule: (c: Caller) => (c.kind === 'project' ? rule : unlimited) },
    day: { key: (c) => c.workspace, rule: fixedWindow({ limit: 50_000, period: 'day' }) },
    all: { key: () => 'all', rule, scope: 'global' },
  },
  onDecision: (decision, subject) => [decision.buckets.day, subject.token],
});
expectTypeOf(api).toExtend<Limiter<Caller, 'token' | 'day' | 'all'>>();
expectTypeOf(api.consume).parameter(0).toEqualTypeOf<Caller>();

const decision = await api.consume(caller, { cost: { token: 2 } });
expectTypeOf(decision.bucket).toEqualTypeOf<'token' | 'day' | 'all'>();
// @ts-expect-error no such bucket
decision.buckets.dya;
// @ts-expect-error no such bucket
api.consume(caller, { cost: { dya: 2 } });
// @ts-expect-error no such bucket
api.settle(decision, { dya: 2 });
// @ts-expect-error no such bucket
api.reset(caller, ['dya']);
// @ts-expect-error not a whole caller
api.consume({ token: 'a' });
// @ts-expect-error only a denial has a wait
decision.retryAfterMs;
if (!decision.allowed && decision.reason !== 'exceeds-capacity') expectTypeOf(decision.retryAfterMs).toBeNumber();

const unpartitioned = createLimiter({
  name: 'b',
  store: anyStore,
  buckets: { a: { key: (c: Caller) => c.token, rule }, b: { key: () => 1, rule } },
});
expectTypeOf(unpartitioned.consume).parameter(0).toEqualTypeOf<Caller>();

// @ts-expect-error a name is required
createLimiter({ store: anyStore, rule });
// @ts-expect-error an unknown plan must not mean no limit
createLimiter({ name: 'a', store: anyStore, rule: () => undefined });
