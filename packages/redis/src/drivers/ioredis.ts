import { isRecord } from '@sluicegate/core/internal';
import slotOf from 'cluster-key-slot';
import type { RedisDriver, ScriptCall } from './driver.js';

/** What the store needs of an ioredis `Redis` or `Cluster`, version 5 or 6. */
export interface RedisClient {
  readonly isCluster: boolean;
  readonly options: { readonly keyPrefix?: string | undefined };
  /** A cluster's nodes for each slot, the primary first. */
  readonly slots?: readonly (readonly string[])[];
  nodes?(role: 'master'): { readonly stream?: { cork(): void; uncork(): void } }[];
  callBuffer(command: string, args: string[]): Promise<unknown>;
  sendCommand(command: never): unknown;
}

export function isIoredis(client: unknown): client is RedisClient {
  return isRecord(client) && typeof client.callBuffer === 'function' && typeof client.sendCommand === 'function';
}

type EncodedCommand = new (name: string, bytes: Buffer, slot: number) => object;

const commandClasses = new WeakMap<object, EncodedCommand>();

/**
 * ioredis's own `Command`, but with its bytes made already: encoding arguments one by one costs more than the rest of
 * a call. The class must be the client's own version, so it is taken from a command that is built and never sent.
 */
function encodedCommandOf({ callBuffer }: RedisClient): EncodedCommand {
  const sample = Reflect.apply(callBuffer, { options: {}, sendCommand: (command: object) => command }, ['ping']);
  const Command = (sample as object).constructor as new (name: string) => object;
  const known = commandClasses.get(Command);
  if (known !== undefined) return known;

  class Encoded extends Command {
    readonly #bytes: Buffer;
    /** A cluster routes by it. */
    readonly slot: number;

    constructor(name: string, bytes: Buffer, slot: number) {
      super(name);
      this.#bytes = bytes;
      this.slot = slot;
    }

    toWritable(): Buffer {
      return this.#bytes;
    }
  }
  commandClasses.set(Command, Encoded);
  return Encoded;
}

/** `prefix` holds one character for each byte. */
function encodeCall({ command, script, tag, names, program }: ScriptCall, prefix: string): Buffer {
  const start = prefix + tag;
  const keyCount = `${names.length}`;
  let head = `*${names.length + 4}\r\n$${command.length}\r\n${command}\r\n$${script.length}\r\n${script}\r\n`;
  head += `$${keyCount.length}\r\n${keyCount}\r\n`;
  for (const name of names) head += `$${start.length + name.length}\r\n${start}${name}\r\n`;
  head += `$${program.length}\r\n`;
  const bytes = Buffer.allocUnsafe(head.length + program.length + 2);
  bytes.write(head, 'latin1');
  bytes.set(program, head.length);
  bytes[bytes.length - 2] = 13;
  bytes[bytes.length - 1] = 10;
  return bytes;
}

export function ioredisDriver(client: RedisClient, storePrefix: string): RedisDriver {
  const prefix = (client.options.keyPrefix ?? '') + storePrefix;
  const prefixBytes = Buffer.from(prefix).toString('latin1');
  const Encoded = encodedCommandOf(client);
  const send = (call: ScriptCall, slot: number): Promise<Uint8Array> => {
    const name = call.command === 'EVAL' ? 'eval' : 'evalsha';
    return client.sendCommand(new Encoded(name, encodeCall(call, prefixBytes), slot) as never) as Promise<Uint8Array>;
  };
  if (!client.isCluster) return { prefix, nodeOf: undefined, evaluate: (call) => send(call, 0) };

  const slots = new Map<string, number>();
  function slotFor(tag: string): number {
    if (!slots.has(tag)) slots.set(tag, slotOf(prefix + tag));
    return slots.get(tag) as number;
  }

  // A script holds one slot, so a node gets many small ones at once. Corked, they leave in one write.
  let corked = false;
  function corkForThisTurn(): void {
    const streams = client.nodes?.('master').map(({ stream }) => stream) ?? [];
    for (const stream of streams) stream?.cork();
    corked = true;
    void Promise.resolve().then(() => {
      corked = false;
      for (const stream of streams) stream?.uncork();
    });
  }

  return {
    prefix,
    nodeOf: (tag) => client.slots?.[slotFor(tag)]?.[0] ?? '',
    evaluate(call) {
      if (!corked) corkForThisTurn();
      return send(call, slotFor(call.tag));
    },
  };
}
