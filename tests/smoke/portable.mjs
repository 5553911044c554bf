// A decision through each entry point that needs no Node API. Runs on Node, Bun, Deno and workerd.
import { createLimiter, createStore, fixedWindow, gcra, memoryStore, slidingLog } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { addressKey, limitFetch } from 'sluicegate/http';
import { limitMcp } from 'sluicegate/http/mcp';

export function check(what, actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) throw new Error(`${what}: got ${JSON.stringify(actual)}`);
}

export async function checkStore(what, store) {
  const rules = [
    gcra({ limit: 2, period: '1h' }),
    slidingLog({ limit: 3, period: '1h' }),
    fixedWindow({ limit: 4, period: 'month', timeZone: 'Asia/Tokyo' }),
  ];
  const buckets = Object.fromEntries(rules.map((rule) => [rule.algorithm, { key: String, rule }]));
  const limiter = createLimiter({ name: `smoke-${crypto.randomUUID()}`, store, buckets, timeout: '20s' });
  const decisions = await Promise.all([1, 2, 3].map(() => limiter.consume('key')));
  await limiter.refund(decisions[0]);
  check(
    what,
    [...decisions, await limiter.wait('key')].map(({ allowed }) => allowed),
    [true, true, false, true],
  );
}

export async function smoke() {
  await checkStore('memory', memoryStore());
  const map = new Map();
  const transact = (keys, step) => {
    const { result, writes } = step(keys.map((key) => map.get(key)));
    for (const { key, value } of writes) map.set(key, value);
    return result;
  };
  await checkStore('createStore', createStore({ transact }));

  const limiter = createLimiter({ name: 'smoke', store: memoryStore(), rule: slidingLog({ limit: 1, period: '1s' }) });
  const subject = () => addressKey('::ffff:192.0.2.1');
  const handler = limitFetch({ limiter, subject }, async (request) => new Response(await request.text()));
  const post = (body) => new Request('http://127.0.0.1/', { method: 'POST', body });
  check('the handler', (await handler(post('first'))).headers.get('RateLimit'), '"default";r=0;t=1');

  const mcp = limitMcp({ limiter, subject, cost: () => 2 }, () => new Response());
  check('MCP', (await (await mcp(post('{"id":1,"method":"tools/call"}'))).json()).error.code, 429);

  const client = createFetch({ fetch: (input, init) => handler(new Request(input, init)) });
  check('the client', await (await client(post('second'))).text(), 'second');
}
