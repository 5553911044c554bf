import { type LuaAlgorithm, packedAlgorithm, unpackMark } from './algorithm.js';

export const fixedWindow: LuaAlgorithm = packedAlgorithm({
  fields: ['storedEnd@', 'storedUsed@'],

  read: `
    local used@, windowEnd@ = storedUsed@, storedEnd@
    if asOf >= windowEnd@ then used@, windowEnd@ = 0, asOf - (asOf - offset@) % period@ + period@ end`,

  retryAt: 'local retryAt = windowEnd@',

  charge: 'storedEnd@, storedUsed@ = windowEnd@, used@ + amount',

  refund: `
    ${unpackMark}
    if windowEnd@ == markId then storedUsed@ = storedUsed@ - math.min(cost@ * admitted, used@) end`,

  expiresAt: 'local expiresAt = storedEnd@',
});
