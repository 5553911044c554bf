import { hash } from 'node:crypto';
import { script } from './lua/script.js';

/** What the store needs of an ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface RedisClient {
  readonly isCluster: boolean;
  readonly options: { readonly keyPrefix?: string | undefined };
  /** A cluster's nodes for each slot, the primary first. */
  readonly slots?: readonly (readonly string[])[];
  callBuffer(command: string, args: string[]): Promise<unknown>;
}

/** ioredis has a `Buffer` twin of every command, but leaves these two out of its types. */
type Scripting = Record<'evalshaBuffer' | 'evalBuffer', (script: string, args: string[]) => Promise<Buffer>>;

const SHA = hash('sha1', script);

/** Runs the script. `defineCommand` would do, but it changes the caller's client. */
export async function runScript(client: RedisClient, args: string[]): Promise<number[]> {
  const scripting = client as unknown as Scripting;
  let reply: Buffer;
  try {
    reply = await scripting.evalshaBuffer(SHA, args);
  } catch (error) {
    if (!(error instanceof Error && error.message.startsWith('NOSCRIPT'))) throw error;
    reply = await scripting.evalBuffer(script, args);
  }
  const numbers = new Array<number>(reply.length / 8);
  const view = new DataView(reply.buffer, reply.byteOffset, reply.length);
  for (let index = 0; index < numbers.length; index++) numbers[index] = view.getFloat64(index * 8, true);
  return numbers;
}
