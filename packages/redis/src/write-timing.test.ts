import { expect, test } from 'vitest';
import { burstSplitter } from './write-timing.js';

test('the first command goes at once, and the rest go together and in order after its write', async () => {
  const events: string[] = [];
  const turnToWaitFor = burstSplitter();
  async function send(command: string) {
    const turn = turnToWaitFor();
    if (turn !== undefined) await turn;
    events.push(command);
    if (command === 'a') setImmediate(() => events.push('write'));
  }
  const sent = [send('a'), send('b')];
  await sent[0];
  await Promise.all([...sent, send('c')]);
  void send('d');
  expect(events).toEqual(['a', 'write', 'b', 'c', 'd']);
});
