import { concurrency, createLimiter, gcra } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ORIGIN, quota, respond, setUp } from '../test/simulation.js';

const MAX_WAIT_MS = 20_000;
const seconds = fc.constantFrom(0, 1, 7, 19, 3600);
const answer = fc.record({
  status: fc.constantFrom(200, 200, 429, 429, 403, 503, 'network error'),
  latency: fc.constantFrom(0, 10, 900, 30_000),
  retryAfter: fc.option(seconds),
  counts: fc.option(fc.tuple(fc.nat(3), seconds, fc.constantFrom(3, 60))),
  pool: fc.constantFrom({}, {}, { 'x-ratelimit-resource': 'search' }, { 'x-ratelimit-bucket': 'a' }),
});
const call = fc.record({
  startsAfter: fc.constantFrom(0, 0, 5, 8000),
  abortsAfter: fc.option(fc.constantFrom(1, 3000), { freq: 2 }),
  priority: fc.nat(2),
  path: fc.constantFrom('user', 'search/issues', 'channels/1'),
});
const several = <T>(item: fc.Arbitrary<T>) => fc.array(item, { minLength: 1, maxLength: 15, size: 'max' });

test('whatever a server answers, each call ends within maxWait, takes effect at most once, and leaves nothing held', async () => {
  const property = fc.asyncProperty(several(answer), several(call), fc.boolean(), async (answers, calls, isLimited) => {
    const records = calls.map(() => ({ sends: 0, effects: 0, inRequests: 0 }));
    let limiter: any;
    const { client, finish, clock } = setUp(
      async (attempt, _, url) => {
        const { status, latency, retryAfter, counts, pool } = answers[attempt % answers.length];
        const record = records[Number(new URL(url).searchParams.get('call'))];
        record.sends++;
        record.inRequests += latency;
        if (status !== 429 && status !== 403) record.effects++;
        await clock.sleep(latency);
        if (status === 'network error') throw new TypeError('fetch failed');
        return respond(status, {
          ...pool,
          ...(counts && quota(...counts)),
          ...(retryAfter !== null && { 'retry-after': retryAfter }),
        } as any);
      },
      (clock: any) => {
        const buckets = {
          slots: { rule: concurrency({ limit: 2 }) },
          rate: { rule: gcra({ limit: 2, period: '1s' }) },
        };
        limiter = createLimiter({ name: 'out', store: memoryStore({ clock }), buckets });
        const priority = ({ url }: any) => calls[Number(url.searchParams.get('call'))].priority;
        return { maxWait: MAX_WAIT_MS, jitter: 0, priority, limiter: isLimited ? limiter : undefined };
      },
    );
    const run = async ({ startsAfter, abortsAfter, path }: (typeof calls)[number], index: number) => {
      await clock.sleep(startsAfter);
      const controller = new AbortController();
      if (abortsAfter) clock.sleep(abortsAfter).then(() => controller.abort());
      const start = clock.now();
      const error = await client(`${ORIGIN}/${path}?call=${index}`, { method: 'POST', signal: controller.signal }).then(
        () => undefined,
        (reason) => reason,
      );
      const { sends, effects, inRequests } = records[index];
      expect(clock.now() - start - inRequests).toBeLessThanOrEqual(MAX_WAIT_MS);
      expect(effects).toBeLessThanOrEqual(1);
      if (error?.name === 'NotSentError') expect(sends).toBe(0);
      else if (error !== undefined) expect(error.message).toMatch(/fetch failed|aborted/);
    };
    await finish(Promise.all(calls.map(run)));
    expect((await limiter.peek('any')).buckets.slots.used).toBe(0);
  });
  await fc.assert(property, { seed: 2027, numRuns: 200 });
});
