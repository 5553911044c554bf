import { isRecord, show } from '@sluicegate/core/internal';
import { withAdvice } from '../errors.js';
import { REPLY_MARK } from '../lua/text-form.js';
import { fromHex, toHex } from '../runtime.js';
import { textFormOf } from '../scripts.js';
import type { RedisDriver } from './driver.js';

/** Any way to reach Redis, such as Bun's client or a REST service. */
export interface CommandSender {
  /** Sends one command, and resolves with its reply or rejects with its error. Both ways, all is plain text. */
  sendCommand(command: [name: string, ...args: string[]]): PromiseLike<unknown>;
}

/** Other limiters call their `sendCommand` with separate arguments, and people bring that function along. */
const ONE_ARRAY = 'sendCommand gets one array, as in ([name, ...args]) => client.call(name, ...args)';

/** A failed `fetch` is a TypeError too, but has a cause. */
const isMisuse = (error: unknown): boolean => isRecord(error) && error.name === 'TypeError' && !error.cause;

export function sendCommandDriver(sender: CommandSender): RedisDriver {
  return {
    keepsOrder: false,
    gathersWrites: true,
    // A client of node-redis 4 comes this way too, and has this property.
    state: () => ((sender as { isOpen?: boolean }).isOpen === false ? 'closed' : 'ready'),
    nodeOf: () => '',
    async evaluate({ script, whole, keys, program }) {
      const { text, sha } = textFormOf(script);
      const args = [whole ? text : sha, `${keys.length}`, ...keys, toHex(program)];
      try {
        return bytesOf(await sender.sendCommand([whole ? 'EVAL' : 'EVALSHA', ...args]));
      } catch (error) {
        throw withAdvice(error, isMisuse(error) ? ONE_ARRAY : undefined);
      }
    },
    // These are the words of node-redis and ioredis.
    saysClosed: (error) => /(client|Connection) is closed/.test(`${error}`),
  };
}

function bytesOf(reply: unknown): Uint8Array {
  if (reply instanceof Error) throw reply;
  const text = ArrayBuffer.isView(reply) ? new TextDecoder().decode(reply as Uint8Array) : reply;
  if (typeof text === 'string' && text.startsWith(REPLY_MARK)) return fromHex(text.slice(REPLY_MARK.length));
  throw new Error(`sendCommand must resolve with the reply itself, or reject with its error, got ${show(text)}`);
}
