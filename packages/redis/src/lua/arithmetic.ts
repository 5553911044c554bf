import { TOTAL_MODULUS } from '@sluicegate/core/kit';

export const arithmetic: string = `
local floor, max, min = math.floor, math.max, math.min
local pack, unpackFrom = struct.pack, struct.unpack

local function wrap(total)
  if total < 0 then return total + ${TOTAL_MODULUS} end
  if total >= ${TOTAL_MODULUS} then return total - ${TOTAL_MODULUS} end
  return total
end

-- The quotient and remainder of (a * b + c) / divisor, for c < divisor < 2^36. A quotient past 2^53 is rounded.
local function divide(a, b, c, divisor)
  local product = a * b
  if product < ${TOTAL_MODULUS} then
    local quotient = floor((product + c) / divisor)
    return quotient, product + c - quotient * divisor
  end
  -- Long division, 16 bits of a at a time, keeps every intermediate value below 2^53.
  local whole = floor(b / divisor)
  local part, quotient, remainder = b - whole * divisor, 0, 0
  for shift = 48, 0, -16 do
    local sum = remainder * 65536 + floor(a / 2 ^ shift) % 65536 * part
    local digit = floor(sum / divisor)
    quotient, remainder = quotient * 65536 + digit, sum - digit * divisor
  end
  local carry = floor((remainder + c) / divisor)
  return a * whole + quotient + carry, remainder + c - carry * divisor
end
`;
