import { ROLE_CODES } from '@sluicegate/core/internal';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { ALGORITHMS, type AlgorithmName } from './lua/admission.js';
import { loneScript, loopingScript, straightScript } from './lua/forms.js';
import { MAX_STRAIGHT_ITEMS } from './scripts.js';

const ALL: AlgorithmName[] = ['gcra', 'fixedWindow', 'slidingLog'];

// These files are what Redis runs. Review them with any change to the Lua, and renew them with `vitest -u`.
test.each([
  ['gcra', () => loneScript('gcra', 'fit')],
  ['gcra-window-log', () => straightScript(ALL.map((name) => [name, 'fit']))],
  ['looping', () => loopingScript(ALL)],
])('the script %s is the one on file', async (name, render) => {
  await expect(render()).toMatchFileSnapshot(`../rendered/${name}.lua`);
});

// There are too many shapes to load each. A script needs the locals that its items keep, which add up in any order,
// and those of one item's step at a time. So the worst has one role for all items but one.
test("every straight-line script of the greatest length is within Lua's limits", async () => {
  const server = await startRedis();
  const client = new Redis(server.url);
  onTestFinished(() => client.quit().then(() => server.stop()));
  const names = Object.keys(ALGORITHMS).sort();
  const roles = Object.keys(ROLE_CODES);
  let mixes: string[][] = [[]];
  while (mixes[0].length < MAX_STRAIGHT_ITEMS - 1) {
    mixes = mixes.flatMap((mix) => names.filter((name) => name >= (mix.at(-1) ?? '')).map((name) => [...mix, name]));
  }
  // A role with a mark keeps the most locals, and the last item's step sees those of all the others.
  for (const mix of mixes) {
    for (const last of names.flatMap((name) => roles.map((role) => [name, role]))) {
      const shape: any = [...mix.map((name) => [name, 'renew']), last];
      await expect(client.script('LOAD', straightScript(shape)), `${shape}`).resolves.toHaveLength(40);
    }
  }
  const tooLong = straightScript(Array(2 * MAX_STRAIGHT_ITEMS).fill(['gcra', 'renew']));
  await expect(client.script('LOAD', tooLong)).rejects.toThrow(/200 local variables/);
});
