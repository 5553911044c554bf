import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { environmentFor, findProgram } from './programs.js';
import { freePort, HOST, Server, scratchFolder } from './server.js';

/** A Redis that is not started yet. `settings` are extra command-line arguments. */
export async function prepareRedis(...settings: string[]): Promise<Server> {
  const program = findProgram('redis-server');
  const port = await freePort();
  return new Server({
    program: program.path,
    args: ['--bind', HOST, '--port', `${port}`, '--save', '', ...settings],
    options: { env: environmentFor(program) },
    ready: /Ready to accept connections/,
    folder: scratchFolder(),
    port,
    url: `redis://${HOST}:${port}`,
  });
}

export async function startRedis(...settings: string[]): Promise<Server> {
  return (await prepareRedis(...settings)).start();
}

async function ask({ port }: Server, words: (string | number)[]): Promise<string> {
  const socket = connect(port, HOST);
  socket.write(`*${words.length}\r\n${words.map((word) => `$${`${word}`.length}\r\n${word}\r\n`).join('')}`);
  const reply = String((await once(socket, 'data'))[0]);
  socket.destroy();
  if (reply.startsWith('-')) throw new Error(reply);
  return reply;
}

/** Three primaries, each with a third of the slots. */
export async function startRedisCluster(): Promise<Server[]> {
  const nodes: Server[] = [];
  // Redis 6.2 talks to its peers on its port plus 10,000, which may be taken or out of range.
  for (let tries = 1; nodes.length < 3; tries++) {
    const node = await prepareRedis('--cluster-enabled', 'yes', '--cluster-require-full-coverage', 'no');
    try {
      nodes.push(await node.start());
    } catch (error) {
      await node.stop();
      if (tries > 30) throw error;
    }
  }
  const slots = Array.from({ length: 16_384 }, (_, slot) => slot);
  for (const [index, node] of nodes.entries()) {
    await ask(node, ['CLUSTER', 'SET-CONFIG-EPOCH', index + 1]);
    await ask(node, ['CLUSTER', 'ADDSLOTS', ...slots.slice(index * 5462, (index + 1) * 5462)]);
  }
  for (const [index, node] of nodes.entries()) await ask(node, ['CLUSTER', 'MEET', HOST, nodes[(index + 1) % 3].port]);
  for (let tries = 0; tries < 600; tries++) {
    const reports = await Promise.all(nodes.map((node) => ask(node, ['CLUSTER', 'INFO'])));
    if (reports.every((report) => /cluster_state:ok.*cluster_slots_ok:16384/s.test(report))) return nodes;
    await sleep(50);
  }
  throw new Error('the Redis cluster did not form within 30 s');
}
