import { LONGEST_WAIT_MS, TOTAL_MODULUS } from '@sluicegate/core/internal';
import { type LuaAlgorithm, packedAlgorithm, unpackMark } from './algorithm.js';

/** The faster rate: an upgrade acts at once, and a downgrade does not lock the key out. */
const drainRate = 'limit@ > storedRate@ and limit@ or storedRate@';

/**
 * Declares the `quotient` and `rest` of `(a * b + c) / divisor`, for a divisor and a `c` under 2^48. A quotient past 2^53
 * is rounded. Long division, 4 bits of `a` at a time, keeps every intermediate value below 2^53.
 */
const divideLarge = (a: string, b: string, c: string, divisor: string): string => `
  local quotient, rest = 0, 0
  local whole = math.floor(${b} / ${divisor})
  for shift = 52, 0, -4 do
    rest = rest * 16 + math.floor(${a} / 2 ^ shift) % 16 * (${b} - whole * ${divisor})
    local digit = math.floor(rest / ${divisor})
    quotient, rest = quotient * 16 + digit, rest - digit * ${divisor}
  end
  local carry = math.floor((rest + ${c}) / ${divisor})
  quotient, rest = ${a} * whole + quotient + carry, rest + ${c} - carry * ${divisor}`;

export const gcra: LuaAlgorithm = packedAlgorithm({
  fields: ['storedTime@', 'storedUsed@', 'storedRepaid@', 'storedRate@', 'storedDebtStart@', 'storedTotal@'],
  invariant: 'storedRepaid@ < period@',

  read: `
    local time@ = asOf > storedTime@ and asOf or storedTime@
    local used@, repaid@, debtStart@, total@ = 0, 0, time@, 0
    if storedUsed@ > 0 then
      local elapsed, rate = time@ - storedTime@, ${drainRate}
      local paid = elapsed * rate + storedRepaid@
      local remainder = paid % period@
      local drained = (paid - remainder) / period@
      if paid >= ${TOTAL_MODULUS} then
        ${divideLarge('elapsed', 'rate', 'storedRepaid@', 'period@')}
        drained, remainder = quotient, rest
      end
      if drained < storedUsed@ then used@, repaid@, debtStart@, total@ = storedUsed@ - drained, remainder, storedDebtStart@, storedTotal@ end
    end`,

  retryAt: `
    local rate = ${drainRate}
    ${divideLarge('(used@ + cost@ - capacity@)', 'period@', '(rate - 1 - repaid@)', 'rate')}
    local retryAt = time@ + math.min(quotient, ${LONGEST_WAIT_MS})`,

  // A count that a downgrade left over its limit keeps its faster rate.
  charge: `
    if used@ <= capacity@ or used@ == 0 or limit@ > storedRate@ then storedRate@ = limit@ end
    storedTime@, storedUsed@, storedRepaid@ = time@, used@ + amount, repaid@
    storedDebtStart@, storedTotal@ = debtStart@, (total@ + amount) % ${TOTAL_MODULUS}`,

  refund: `
    ${unpackMark}
    if debtStart@ == markId then
      -- Like the debt, what is left of the charge is whole units less a part of one, in 1/period.
      local units, part = used@ - (total@ - markTotal) % ${TOTAL_MODULUS}, repaid@
      local elapsed, rate = math.max(time@ - markTime, 0), math.max(markRate, limit@, storedRate@)
      ${divideLarge('elapsed', 'rate', '0', 'period@')}
      local own = markCost - quotient
      if own > units or own == units and rest < part then units, part = own, rest end
      if units > used@ or units == used@ and part < repaid@ then units, part = used@, repaid@ end
      if units > cost@ then units, part = cost@, 0 end
      if units > 0 then storedUsed@, storedRepaid@ = storedUsed@ - units, storedRepaid@ - part end
      if storedRepaid@ < 0 then storedRepaid@, storedUsed@ = storedRepaid@ + period@, storedUsed@ + 1 end
    end`,

  expiresAt: `
    local expiresAt = storedTime@
    if storedUsed@ > 0 then
      local wait = ((storedUsed@ - 1) * period@ + (period@ - storedRepaid@)) / storedRate@ * (1 + 2 ^ -48)
      expiresAt = expiresAt + (wait < ${LONGEST_WAIT_MS} and wait - wait % 1 + 1 or ${LONGEST_WAIT_MS})
    end`,

  prolong: `
    -- A key in use gets twice the time it needs, up to a full refill, so that most charges leave its TTL alone.
    if keptUntil@ > 0 then
      local refill = math.floor(capacity@ * period@ / limit@)
      expiresAt = math.max(expiresAt, math.min(2 * expiresAt - now, now + refill))
    end`,
});
