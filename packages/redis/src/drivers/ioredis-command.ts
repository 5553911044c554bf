import { Buffer } from 'node:buffer';
import type { Script } from '../scripts.js';
import type { ScriptCall } from './driver.js';

/** Makes an ioredis `Command` of a call. `prefix` holds one character for each byte. A cluster routes by `slot`. */
export type ScriptCommand = new (call: ScriptCall, prefix: string, slot: number) => object;

type CommandClass = new (name: string) => object;
type HasPipeline = { pipeline(): unknown };

/** Registered, so that two copies of this package on one client know each other's commands. */
const SAFE_TO_RESEND = Symbol.for('sluicegate.safeToResend');
/** ioredis pairs replies with commands by their order, so a command that is withdrawn must still get one. */
const PING = Buffer.from('*1\r\n$4\r\nPING\r\n');

const scriptCommands = new WeakMap<CommandClass, ScriptCommand>();

export function isScriptCommand(command: object): boolean {
  return SAFE_TO_RESEND in command;
}

/** The class must be the client's own version, so it is taken from a command that is built and never sent. */
function commandClassOf(client: HasPipeline): CommandClass {
  // A pipeline has ioredis's own method, whatever a subclass, a proxy or a spy has made of the client's.
  const { callBuffer } = client.pipeline() as { callBuffer?: (name: string) => unknown };
  let sample: object | undefined;
  const sendCommand = async (command: object): Promise<void> => {
    sample = command;
  };
  callBuffer?.call({ options: {}, sendCommand }, 'ping');
  if (sample === undefined)
    throw new TypeError('redisStore takes a real client of ioredis or iovalkey, got an imitation of one');
  return sample.constructor as CommandClass;
}

/**
 * ioredis's own `Command`, but with its bytes made already: encoding arguments one by one costs more than the rest of
 * a call. It also bypasses auto-pipelining, which before ioredis 5.11 takes a script's SHA for its key.
 */
export function scriptCommandOf(client: HasPipeline): ScriptCommand {
  const Command = commandClassOf(client);
  const known = scriptCommands.get(Command);
  if (known !== undefined) return known;

  class Encoded extends Command {
    readonly #bytes: Buffer;
    #batch: ScriptCall['batch'] | undefined;
    readonly #hasDeadline: boolean;
    readonly slot: number;

    constructor(call: ScriptCall, prefix: string, slot: number) {
      super(call.whole ? 'eval' : 'evalsha');
      this.#bytes = encodeCall(call, prefix);
      this.#batch = call.batch;
      this.#hasDeadline = call.hasDeadline;
      this.slot = slot;
    }

    get [SAFE_TO_RESEND](): true {
      return true;
    }

    /** ioredis asks at every write: the first, a resend, and after a redirection. */
    toWritable(): Buffer {
      const batch = this.#batch;
      if (batch === undefined) return this.#bytes;
      if (batch.abandoned) return PING;
      batch.isUnsent = false;
      // The deadline guards a resend. A command outlives its reply, and holding the batch costs a fifth of all time in GC.
      if (this.#hasDeadline) this.#batch = undefined;
      return this.#bytes;
    }
  }
  scriptCommands.set(Command, Encoded);
  return Encoded;
}

const separators: string[] = [];

/** Ends one part of a command and begins one of this length. Kept, since each piece of a string costs time to join. */
function separatorBefore(length: number): string {
  separators[length] ??= ['\r\n$', length, '\r\n'].join('');
  return separators[length];
}

/** All that stands before a call's keys. */
function openingOf({ text, sha }: Script, whole: boolean, keyCount: number): string {
  const parts = whole ? ['EVAL', text, `${keyCount}`] : ['EVALSHA', sha, `${keyCount}`];
  return [`*${keyCount + 4}`, ...parts.map((part) => `$${part.length}\r\n${part}`)].join('\r\n');
}

/** The next call mostly opens as the last one did. */
let last: { script?: Script; whole?: boolean; keyCount?: number; opening: string } = { opening: '' };

function encodeCall({ script, whole, tag, names, program }: ScriptCall, prefix: string): Buffer {
  const keyCount = names.length;
  if (last.script !== script || last.whole !== whole || last.keyCount !== keyCount) {
    last = { script, whole, keyCount, opening: openingOf(script, whole, keyCount) };
  }
  const start = prefix + tag;
  let head = last.opening;
  for (const name of names) head += separatorBefore(start.length + name.length) + start + name;
  head += `\r\n$${program.length}\r\n`;
  const bytes = Buffer.allocUnsafe(head.length + program.length + 2);
  bytes.write(head, 'latin1');
  bytes.set(program, head.length);
  bytes[bytes.length - 2] = 13;
  bytes[bytes.length - 1] = 10;
  return bytes;
}
