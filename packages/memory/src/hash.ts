/** Drawn for each process, so that nobody can prepare keys that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

function absorb(start: number, text: string): number {
  let hash = start;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x2c1b3c6d);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** 32 well-mixed bits for a count's partition and key. */
export function hashOf(partition: string, key: string): number {
  const start = partition.length === 0 ? SEED : absorb(SEED + partition.length, partition);
  const hash = Math.imul(absorb(start, key), 0x297a2d39);
  return hash ^ (hash >>> 16);
}
