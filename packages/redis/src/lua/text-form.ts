/** The most bytes that an integer reply can carry through a Lua number and a JavaScript one. */
export const WORD_BYTES = 6;

/**
 * Wraps a script for a client that carries only text. Its argument is then in hexadecimal. Its reply is the number of
 * bytes, and then lists of little-endian words, since Redis writes integers faster than Lua formats them.
 */
export function renderTextForm(script: string): string {
  return `local function decide(ARGV)
${script}end

-- Both ways go by 256 words at once, since a call takes only so many values.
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
return type(reply) == 'string' and toWords(reply) or reply
`;
}
