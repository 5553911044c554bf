// Holds a slot in a distant store for `/slots/<holder>/<answer>`. `/slots/held?of=<such a path>` counts its slots.
import { Hono } from 'hono';
import { concurrency, createLimiter } from 'sluicegate';
import { createFetch } from 'sluicegate/client';
import { limitFetch } from 'sluicegate/http';
import { rateLimit } from 'sluicegate/http/hono';
import { limitMcp } from 'sluicegate/http/mcp';
import { distantStore, sleep } from './distant-store.mjs';

const rule = concurrency({ limit: 5, lease: '1h' });
const limiter = createLimiter({ name: 'slots', store: distantStore(), rule, timeout: '1m' });
const subject = ({ url }) => new URL(url).pathname;

/** Sends a chunk every 10 ms, and then calls `end` with the stream. */
function streamOf(chunks, end) {
  let left = chunks;
  async function pull(stream) {
    await sleep(10);
    if (left-- > 0) stream.enqueue(new TextEncoder().encode('chunk'));
    else end(stream);
  }
  return new Response(new ReadableStream({ pull }));
}

const mayAnswer = new Set();
const answers = {
  text: () => new Response('hello'),
  empty: () => new Response(null, { status: 204 }),
  thrown: () => Promise.reject(new Error('the handler failed')),
  stream: () => streamOf(3, (stream) => stream.close()),
  broken: () => streamOf(3, (stream) => stream.error(new Error('the stream failed'))),
  endless: () => streamOf(Infinity),
  /** Answers once `/slots/go?on=<its path>` has been asked. */
  async late(path) {
    while (!mayAnswer.has(path)) await sleep(10);
    return streamOf(Infinity);
  },
};
const answer = ({ url }) => answers[url.split('/').at(-1)](subject({ url }));

const limitedFetch = limitFetch({ limiter, subject }, answer);
const politeFetch = createFetch({ limiter, subject, fetch: (url) => answer(new Request(url)) });

/** Each is called as Workers call a handler, with a context that has `waitUntil`. */
const holders = {
  limitFetch: limitedFetch,
  'limitFetch-without-context': (request) => limitedFetch(request),
  limitMcp: limitMcp({ limiter, subject }, answer),
  Hono: new Hono()
    .onError((_, context) => context.text('failed', 500))
    .use(rateLimit({ limiter, subject: (context) => subject(context.req) }))
    .all('*', (context) => answer(context.req)).fetch,
  createFetch: async ({ url }) => new Response(await (await politeFetch(url)).text()),
};

export async function serveSlots(request, ...rest) {
  const { pathname, searchParams } = new URL(request.url);
  if (searchParams.has('of')) return Response.json((await limiter.peek(searchParams.get('of'))).buckets.default.used);
  if (searchParams.has('on')) return Response.json(mayAnswer.add(searchParams.get('on')).size);
  try {
    return await holders[pathname.split('/')[2]](request, ...rest);
  } catch (error) {
    return new Response(error.message, { status: 500 });
  }
}
