import { expect, test } from 'vitest';
import type { AlgorithmName } from './lua/admission.js';
import { looping, straightLine } from './lua/forms.js';
import { renderScript } from './lua/script.js';

// These files are what Redis runs. Review them with any change to the Lua, and renew them with `vitest -u`.
test.each<[string, AlgorithmName[], typeof straightLine]>([
  ['gcra', ['gcra'], straightLine],
  ['gcra-window-log', ['gcra', 'fixedWindow', 'slidingLog'], straightLine],
  ['looping', ['gcra', 'fixedWindow', 'slidingLog'], looping],
])('the script %s is the one on file', async (name, algorithms, form) => {
  await expect(renderScript(algorithms, form(algorithms, 'fit'))).toMatchFileSnapshot(`../rendered/${name}.lua`);
});
