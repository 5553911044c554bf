import { askRedis, awaitReply } from './ask-redis.js';
import { prepareRedis, SYNC_AT_ONCE } from './redis.js';
import { HOST, type Server } from './server.js';

const PRIMARIES = 3;
const SLOTS = 16_384;

async function startNode(): Promise<Server> {
  // Redis 6.2 talks to its peers on its port plus 10,000, which may be taken or out of range.
  for (let tries = 1; ; tries++) {
    const node = await prepareRedis(
      '--cluster-enabled',
      'yes',
      '--cluster-require-full-coverage',
      'no',
      ...SYNC_AT_ONCE,
    );
    try {
      return await node.start();
    } catch (error) {
      await node.stop();
      if (tries > 30) throw error;
    }
  }
}

const idOf = async (node: Server): Promise<string> => (await askRedis(node, ['CLUSTER', 'MYID'])).split('\r\n')[1];

/** A replica can be elected only once every node knows whose it is. */
async function attachReplica(replica: Server, primary: Server, nodes: Server[]): Promise<void> {
  const primaryId = await idOf(primary);
  await askRedis(replica, ['CLUSTER', 'REPLICATE', primaryId]);
  await awaitReply(replica, ['INFO', 'replication'], /master_link_status:up/);
  for (const node of nodes) {
    // Meeting again spreads the news at once, where gossip would take seconds.
    if (node !== replica) await askRedis(replica, ['CLUSTER', 'MEET', HOST, node.port]);
  }
  for (const node of nodes) await awaitReply(node, ['CLUSTER', 'NODES'], new RegExp(`slave ${primaryId}`));
}

/** Three primaries, each with a third of the slots. With `replicas`, one for each follows them in the same order. */
export async function startRedisCluster({ replicas = false }: { replicas?: boolean } = {}): Promise<Server[]> {
  const nodes: Server[] = [];
  while (nodes.length < (replicas ? 2 : 1) * PRIMARIES) nodes.push(await startNode());
  const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
  const share = Math.ceil(SLOTS / PRIMARIES);
  for (const [index, node] of nodes.entries()) {
    await askRedis(node, ['CLUSTER', 'SET-CONFIG-EPOCH', index + 1]);
    if (index >= PRIMARIES) continue;
    await askRedis(node, ['CLUSTER', 'ADDSLOTS', ...slots.slice(index * share, (index + 1) * share)]);
  }
  for (const [index, node] of nodes.entries()) {
    for (const other of nodes.slice(index + 1)) await askRedis(node, ['CLUSTER', 'MEET', HOST, other.port]);
  }
  for (const node of nodes) await awaitReply(node, ['CLUSTER', 'INFO'], /cluster_slots_ok:16384/);
  await Promise.all(nodes.slice(PRIMARIES).map((replica, index) => attachReplica(replica, nodes[index], nodes)));
  for (const node of nodes) await awaitReply(node, ['CLUSTER', 'INFO'], /cluster_state:ok/);
  return nodes;
}
