import type { MiddlewareHandler } from 'hono';

/** In place of real accounts, a bearer token spells one out: `<workspace>.<plan or kind>.<id>`. */
export interface Account<Tier extends string> {
  token: string;
  workspace: string;
  tier: Tier;
}

export interface Authenticated<Tier extends string> {
  Variables: { account: Account<Tier> };
}

export function authenticate<Tier extends string>(
  tiers: Record<Tier, unknown>,
): MiddlewareHandler<Authenticated<Tier>> {
  return async (c, next) => {
    const [, token, workspace, tier] =
      /^Bearer +(([\w-]{1,64})\.(\w+)\.[\w-]{1,64})$/i.exec(c.req.header('Authorization') ?? '') ?? [];
    if (token === undefined || !Object.hasOwn(tiers, tier)) {
      const error = `Send "Authorization: Bearer <workspace>.<${Object.keys(tiers).join('|')}>.<id>"`;
      return c.json({ error, code: 'UNAUTHORIZED' }, 401, { 'WWW-Authenticate': 'Bearer' });
    }
    c.set('account', { token, workspace, tier: tier as Tier });
    return next();
  };
}

export const projects: object = { projects: [{ id: 'p1', name: 'First project' }] };
