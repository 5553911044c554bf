import type { Case } from './case.js';
import { jobCases } from './jobs.js';
import { memoryCases } from './memory.js';
import { middlewareCases } from './middleware.js';
import { postgresCases } from './postgres.js';
import { redisCases } from './redis.js';

export const cases: readonly Case[] = [
  ...memoryCases,
  ...middlewareCases,
  ...redisCases,
  ...postgresCases,
  ...jobCases,
];
