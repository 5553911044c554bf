import { type LuaAlgorithm, packedAlgorithm, unpackMark } from './algorithm.js';

export const fixedWindow: LuaAlgorithm = packedAlgorithm({
  fields: ['storedEnd@', 'storedUsed@'],

  read: `
    local used@, era@ = storedUsed@, storedEnd@
    if asOf >= era@ then used@, era@ = 0, asOf - (asOf - offset@) % period@ + period@ end`,

  retryAt: 'local retryAt = era@',

  charge: 'storedEnd@, storedUsed@ = era@, used@ + amount',

  refund: `
    ${unpackMark}
    if era@ == markId then storedUsed@ = storedUsed@ - math.min(cost@ * admitted, used@) end`,

  expiresAt: 'local expiresAt = storedEnd@',
});
