import { isRecord, show } from '@sluicegate/core/internal';
import { withAdvice } from '../errors.js';
import { WORD_BYTES } from '../lua/text-form.js';
import { toHex } from '../runtime.js';
import { textFormOf } from '../scripts.js';
import type { RedisDriver } from './driver.js';

/** Any way to reach Redis, such as Bun's client or a REST service. */
export interface CommandSender {
  /** Sends one command, and resolves with its reply or rejects with its error. The command is text, and the reply holds only integers. */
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
  const [length, ...lists] = Array.isArray(reply) ? reply : [];
  if (lists.length === 0 || !(length > 0) || !lists.every(Array.isArray))
    throw new Error(`sendCommand must resolve with the reply itself, or reject with its error, got ${show(reply)}`);
  const view = new DataView(new ArrayBuffer(Number(length) + WORD_BYTES));
  let at = 0;
  for (const words of lists) {
    for (const given of words) {
      // Some clients give an integer as digits, or as a BigInt.
      const word = Number(given);
      view.setUint32(at, word, true);
      view.setUint16(at + 4, word / 2 ** 32, true);
      at += WORD_BYTES;
    }
  }
  return new Uint8Array(view.buffer, 0, Number(length));
}
