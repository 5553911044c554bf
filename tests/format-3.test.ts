// A fixture is never changed. These hold leases, and receipts that carry their time and rate.
import { readFileSync } from 'node:fs';
import { concurrency, createLimiter, gcra, type ManualClock, manualClock, type Store } from 'sluicegate';
import { describe, expect, test } from 'vitest';
import { backends } from './stored-state.js';

const START = Date.UTC(2030, 0, 15);

function limitersOn(store: Store) {
  const rule = gcra({ limit: 1000, period: '1000s' });
  const buckets = { requests: { key: String, rule }, tokens: { key: String, rule } };
  return {
    slots: createLimiter({ name: 'fixture-slots', store, rule: concurrency({ limit: 10, lease: '1m' }) }),
    llm: createLimiter({ name: 'fixture-llm', store, buckets }),
  };
}

/** What made the fixtures. It takes 10 s, and returns a receipt. */
async function write(store: Store, clock: ManualClock): Promise<string> {
  const { slots, llm } = limitersOn(store);
  const take = (weight: number) => slots.consume('key', { cost: { default: weight } });
  const [renewed, , released] = [await take(1), await take(2), await take(3), await take(4)];
  const [first, second] = [
    await llm.consume('key', { cost: { tokens: 400 } }),
    await llm.consume('key', { cost: { tokens: 400 } }),
  ];
  await llm.refund(second);
  clock.advance(10_000);
  await slots.renew(renewed);
  await slots.release(released);
  await slots.block('key', '5s');
  return llm.receipt(first);
}

describe.each(Object.entries(backends))('format 3 on %s', (name, backend) => {
  const fixture = new URL(`fixtures/format-3/${name}.json`, import.meta.url).pathname;

  test.each(['the fixture', 'what this release writes'])('%s opens whole', async (source) => {
    let { receipt, stored } = JSON.parse(readFileSync(fixture, 'utf8'));
    if (source !== 'the fixture') {
      await backend.restore(name === 'postgres' ? { counts: [], entries: [] } : {});
      const clock = manualClock(START);
      receipt = await write(backend.open(clock), clock);
      stored = await backend.dump();
    }
    await backend.restore(stored);
    const clock = manualClock(START + 10_000);
    const { slots, llm } = limitersOn(backend.open(clock));

    await expect(llm.settle(receipt, 1)).rejects.toThrow(/cost was a record/);
    expect([await llm.settle(receipt, { tokens: 100 }), await llm.refund(receipt)]).toEqual([true, false]);
    expect((await llm.peek('key')).buckets.tokens.used).toBe(90);

    expect(await slots.peek('key')).toMatchObject({ blocked: true, retryAfterMs: 5000 });
    const usage = [];
    for (const ms of [59_999, 60_000, 69_999, 70_000]) {
      clock.set(START + ms);
      usage.push((await slots.peek('key')).buckets.default.used);
    }
    expect(usage).toEqual([7, 1, 1, 0]);
  });
});
