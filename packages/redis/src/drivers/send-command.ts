import { isRecord, show } from '@sluicegate/core/internal';
import { withAdvice } from '../errors.js';
import { REPLY_MARK } from '../lua/text-form.js';
import { textFormOf } from '../scripts.js';
import type { RedisDriver } from './driver.js';
import { staggered } from './staggered.js';

/** Any way to reach Redis, such as Bun's client or a REST service. */
export interface CommandSender {
  /** Sends one command, and resolves with its reply or rejects with its error. Both ways, all is plain text. */
  sendCommand(command: [name: string, ...args: string[]]): PromiseLike<unknown>;
}

/** Other limiters call their `sendCommand` with separate arguments, and people bring that function along. */
const ONE_ARRAY = 'sendCommand gets one array, as in ([name, ...args]) => client.call(name, ...args)';

/** A failed `fetch` is a TypeError too, but has a cause. */
const isMisuse = (error: unknown): boolean => isRecord(error) && error.name === 'TypeError' && !error.cause;

export function sendCommandDriver(sender: CommandSender, prefix: string): RedisDriver {
  const send = staggered((command: [string, ...string[]]) => sender.sendCommand(command));
  return {
    prefix,
    keepsOrder: false,
    nodeOf: undefined,
    async evaluate({ script, whole, names, program, batch }) {
      const { text, sha } = textFormOf(script);
      const command: [string, ...string[]] = [whole ? 'EVAL' : 'EVALSHA', whole ? text : sha, `${names.length}`];
      for (const name of names) command.push(prefix + name);
      command.push(program.toString('hex'));
      batch.isUnsent = false;
      try {
        return bytesOf(await send(command));
      } catch (error) {
        throw withAdvice(error, isMisuse(error) ? ONE_ARRAY : undefined);
      }
    },
    connectionTo: () => undefined,
  };
}

function bytesOf(reply: unknown): Uint8Array {
  if (reply instanceof Error) throw reply;
  const text = ArrayBuffer.isView(reply) ? new TextDecoder().decode(reply as Uint8Array) : reply;
  if (typeof text === 'string' && text.startsWith(REPLY_MARK)) return Buffer.from(text.slice(REPLY_MARK.length), 'hex');
  throw new Error(`sendCommand must resolve with the reply itself, or reject with its error, got ${show(text)}`);
}
