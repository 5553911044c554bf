// A limiter on Redis behind a REST service, made once for all requests. The query names the service.
import { createLimiter, gcra, slidingLog } from 'sluicegate';
import { redisStore } from 'sluicegate/redis';

let service;

async function sendCommand(command) {
  const response = await fetch(service, { method: 'POST', body: JSON.stringify(command) });
  const { result, error } = await response.json();
  if (error !== undefined) throw new Error(error);
  return result;
}

const buckets = {
  rate: { key: String, rule: gcra({ limit: 100, period: '1d' }) },
  log: { key: String, rule: slidingLog({ limit: 5, period: '1h' }) },
};
const limiter = createLimiter({ name: 'edge', store: redisStore({ sendCommand }), buckets, timeout: '30s' });

export default {
  async fetch(request) {
    const { service: url, key, receipt } = Object.fromEntries(new URL(request.url).searchParams);
    service = url;
    if (receipt !== undefined) return Response.json(await limiter.refund(receipt));
    const [decision] = await Promise.all([limiter.consume(key), limiter.peek('another key')]);
    return Response.json({ allowed: decision.allowed, remaining: decision.remaining });
  },
};
