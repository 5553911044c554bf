/** Drawn for each process, so that nobody can prepare keys that collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

function absorb(start: number, text: string): number {
  const { length } = text;
  // Two characters a step, after the first one alone, which an odd length would leave out.
  let hash = Math.imul(start ^ length ^ (text.charCodeAt(0) << 16), 0x297a2d39);
  for (let index = length & 1; index < length; index += 2) {
    hash ^= hash >>> 15;
    hash = Math.imul(hash ^ text.charCodeAt(index) ^ (text.charCodeAt(index + 1) << 16), 0x2c1b3c6d);
  }
  return hash ^ (hash >>> 16);
}

/** 32 well-mixed bits for a count's partition and key. */
export function hashOf(partition: string, key: string): number {
  return absorb(partition.length === 0 ? SEED : absorb(SEED, partition), key);
}

/** Added to a count's hash, so that one key under many offsets does not pile up in one place. */
export function saltOf(offset: number): number {
  return offset === 0 ? 0 : absorb(SEED, `${offset}`);
}
