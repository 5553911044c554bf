import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST, type Server } from './server.js';

type Words = (string | number)[];

const PATIENCE_S = 60;

/** Sends one command, and returns its reply unparsed. */
export async function askRedis({ port }: Server, words: Words): Promise<string> {
  const socket = connect(port, HOST);
  socket.write(`*${words.length}\r\n${words.map((word) => `$${`${word}`.length}\r\n${word}\r\n`).join('')}`);
  const reply = String((await once(socket, 'data'))[0]);
  socket.destroy();
  if (reply.startsWith('-')) throw new Error(reply);
  return reply;
}

/** Repeats a command until its reply matches. */
export async function awaitReply(server: Server, words: Words, expected: RegExp): Promise<void> {
  const deadline = performance.now() + PATIENCE_S * 1000;
  for (;;) {
    const reply = await askRedis(server, words);
    if (expected.test(reply)) return;
    if (performance.now() > deadline) {
      throw new Error(`${words.join(' ')} did not match ${expected} within ${PATIENCE_S} s:\n${reply}`);
    }
    await sleep(50);
  }
}
