import { memoryStore } from 'sluicegate';
import { testStore } from 'sluicegate/conformance';
import { afterAll, describe, expect, test } from 'vitest';
import { serveOnWorkerd } from './runtimes/serve.js';

const [example, suite] = await Promise.all([
  serveOnWorkerd('examples/src/durable-object/worker.ts', { durableObjects: { LIMITS: 'Limits' } }),
  serveOnWorkerd('tests/runtimes/durable-object-suite.mjs', { durableObjects: { SUITE: 'Suite' } }),
]);
afterAll(() => Promise.all([example.stop(), suite.stop()]));

async function admittedOfEight(path: string) {
  const responses = await Promise.all(Array.from({ length: 8 }, () => fetch(example.url + path)));
  expect(responses.filter(({ status }) => status !== 200 && status !== 429)).toEqual([]);
  return responses.filter(({ ok }) => ok).length;
}

test("the example counts overlapping requests exactly, in each workspace's own object", async () => {
  expect(await admittedOfEight('/acme/ada')).toBe(5);
  expect(await admittedOfEight('/acme/bob')).toBe(3);
  expect(await admittedOfEight('/other/ada')).toBe(5);
});

describe('its store, inside a Durable Object', () => {
  const names: string[] = [];
  testStore((name) => names.push(name), memoryStore);

  test.each([...names.entries()])('check %d: %s', async (index) => {
    expect(await (await fetch(`${suite.url}/${index}`)).text()).toBe('passed');
  });
});
