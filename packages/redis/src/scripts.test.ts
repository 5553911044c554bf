import { ROLE_CODES } from '@sluicegate/core/internal';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { ALGORITHMS, type AlgorithmName } from './lua/admission.js';
import { looping, straightLine } from './lua/forms.js';
import { renderScript } from './lua/script.js';
import { MAX_STRAIGHT_ITEMS } from './scripts.js';

// These files are what Redis runs. Review them with any change to the Lua, and renew them with `vitest -u`.
test.each<[string, AlgorithmName[], typeof straightLine]>([
  ['gcra', ['gcra'], straightLine],
  ['gcra-window-log', ['gcra', 'fixedWindow', 'slidingLog'], straightLine],
  ['looping', ['gcra', 'fixedWindow', 'slidingLog'], looping],
])('the script %s is the one on file', async (name, algorithms, form) => {
  await expect(renderScript(algorithms, form(algorithms, 'fit'))).toMatchFileSnapshot(`../rendered/${name}.lua`);
});

test("every straight-line script of the greatest length is within Lua's limits", async () => {
  const server = await startRedis();
  const client = new Redis(server.url);
  onTestFinished(() => client.quit().then(() => server.stop()));
  let shapes: any[][] = [[]];
  while (shapes[0].length < MAX_STRAIGHT_ITEMS) {
    shapes = shapes.flatMap((shape) => Object.keys(ALGORITHMS).map((name) => [...shape, name]));
  }
  for (const role of Object.keys(ROLE_CODES) as any[]) {
    for (const shape of shapes) {
      const loading = client.script('LOAD', renderScript(shape, straightLine(shape, role)));
      await expect(loading, `${role} on ${shape}`).resolves.toHaveLength(40);
    }
  }
});
