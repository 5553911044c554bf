import { ROLE_CODES } from '@sluicegate/core/internal';
import { startRedis } from '@sluicegate/servers';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { ALGORITHMS, type AlgorithmName } from './lua/admission.js';
import { loopingScript, straightScript } from './lua/forms.js';
import { MAX_STRAIGHT_ITEMS } from './scripts.js';

const RATES: AlgorithmName[] = ['gcra', 'fixedWindow', 'slidingLog'];

/** Indents by Lua's own blocks. A blank line stays only before a top-level comment or function. */
function indent(text: string): string {
  let depth = 0;
  const lines = text.split('\n').flatMap((raw) => raw.trim() || []);
  const indented = lines.map((line, index) => {
    const code = line.replace(/--.*/, '').trimEnd();
    if (/^(end|else|elseif|until)\b|^\}/.test(code)) depth--;
    const startsPart = depth === 0 && /^(--|local function)/.test(line) && !(lines[index - 1] ?? '--').startsWith('--');
    const margin = (startsPart ? '\n' : '') + '  '.repeat(depth + Number(line.startsWith('and ')));
    if (/\b(then|do|else|repeat)$|\{$|^local function\b/.test(code)) depth++;
    return `${margin}${line}\n`;
  });
  return indented.join('');
}

// These files are what Redis runs, but for the white space. Review them with any change to the Lua, and renew them with `vitest -u`.
test.each([
  ['gcra', () => straightScript([['gcra', 'fit']])],
  ['gcra-window-log', () => straightScript(RATES.map((name) => [name, 'fit']))],
  ['looping', () => loopingScript([...RATES, 'concurrency'])],
])('the script %s is the one on file', async (name, render) => {
  await expect(indent(render())).toMatchFileSnapshot(`../rendered/${name}.lua`);
});

// There are too many shapes to load each. A script needs the locals that its items keep, which add up in any order,
// and those of one item's step at a time. So in the worst, all items but one are alike.
test("every straight-line script of the greatest length is within Lua's limits", async () => {
  const server = await startRedis();
  const client = new Redis(server.url);
  onTestFinished(() => client.quit().then(() => server.stop()));
  const names = Object.keys(ALGORITHMS);
  const roles = Object.keys(ROLE_CODES);
  // A role with a mark keeps the most locals, and the last item's step sees those of all the others.
  for (const most of names) {
    for (const last of names.flatMap((name) => roles.map((role) => [name, role]))) {
      const shape: any = [...Array(MAX_STRAIGHT_ITEMS - 1).fill([most, 'refund']), last];
      await expect(client.script('LOAD', straightScript(shape)), `${shape}`).resolves.toHaveLength(40);
    }
  }
  const tooLong = straightScript(Array(2 * MAX_STRAIGHT_ITEMS).fill(['gcra', 'renew']));
  await expect(client.script('LOAD', tooLong)).rejects.toThrow(/200 local variables/);
});
