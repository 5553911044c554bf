import { isRecord, show, upsert } from '@sluicegate/core/internal';
import { withAdvice } from '../errors.js';
import { toHex } from '../runtime.js';
import { type Script, scriptOf } from '../scripts.js';
import type { RedisDriver } from './driver.js';

/** Any way to reach Redis, such as Bun's client or a REST service. */
export interface CommandSender {
  /** Sends one command, and resolves with its reply or rejects with its error. The command is text, and the reply holds only integers. */
  sendCommand(command: [name: string, ...args: string[]]): PromiseLike<unknown>;
}

/** Other limiters call their `sendCommand` with separate arguments, and people bring that function along. */
const ONE_ARRAY_ADVICE = 'sendCommand gets one array, as in ([name, ...args]) => client.call(name, ...args)';

/** A failed `fetch` is a TypeError too, but has a cause. */
const isMisuse = (error: unknown): boolean => isRecord(error) && error.name === 'TypeError' && !error.cause;

/** The most bytes that an integer reply can carry through a Lua number and a JavaScript one. */
const WORD_BYTES = 6;

/**
 * Wraps a script for a client that carries only text. Its argument is then in hexadecimal. Its reply is the number of
 * bytes, and then lists of little-endian words, since Redis writes integers faster than Lua formats them.
 */
const wrapForText = (script: string): string => `local function decide(ARGV)
${script}
end

-- Both conversions take 256 words at a time, since Lua limits the arguments of a call.
local function fromHex(text)
  local parts = {}
  text = text .. ('0'):rep(-#text % 8)
  for from = 1, #text, 2048 do
    local words = {}
    for at = from, math.min(from + 2047, #text), 8 do words[#words + 1] = tonumber(text:sub(at, at + 7), 16) end
    parts[#parts + 1] = struct.pack('>' .. ('I4'):rep(#words), unpack(words))
  end
  return table.concat(parts)
end

local function toWords(bytes)
  local lists, padded = { #bytes }, bytes .. ('\\0'):rep(${WORD_BYTES - 1})
  for from = 1, #bytes, ${256 * WORD_BYTES} do
    local count = math.min(256, math.ceil((#bytes - from + 1) / ${WORD_BYTES}))
    local words = { struct.unpack('<' .. ('I${WORD_BYTES}'):rep(count), padded, from) }
    -- After the values, unpack gives the next position.
    words[count + 1] = nil
    lists[#lists + 1] = words
  end
  return lists
end

local reply = decide({ fromHex(ARGV[1]) })
return type(reply) == 'string' and toWords(reply) or reply`;

const textScripts = new WeakMap<Script, Script>();

export function sendCommandDriver(sender: CommandSender): RedisDriver {
  return {
    keepsOrder: false,
    gathersWrites: true,
    // A client of node-redis 4 comes this way too, and has this property.
    state: () => ((sender as { isOpen?: boolean }).isOpen === false ? 'closed' : 'ready'),
    nodeOf: () => '',
    async evaluate({ script, whole, keys, payload }) {
      const { text, sha } = upsert(textScripts, script, () => scriptOf(wrapForText(script.text)));
      const args = [whole ? text : sha, `${keys.length}`, ...keys, toHex(payload)];
      try {
        return bytesOf(await sender.sendCommand([whole ? 'EVAL' : 'EVALSHA', ...args]));
      } catch (error) {
        throw withAdvice(error, isMisuse(error) ? ONE_ARRAY_ADVICE : undefined);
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
