import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { clientOf } from '../test/client.js';
import { limiterOf } from '../test/limiters.js';
import { limitNode } from './index.js';

function failingAfter(begin: (response: any) => void) {
  const listener = limitNode({ limiter: limiterOf(5), onError() {} }, (_, response) => {
    begin(response);
    throw new Error('failed');
  });
  return clientOf(createServer(listener));
}

test('a response that had ended when its handler threw arrives whole', async () => {
  // More than the socket's buffers take at once.
  const length = 20_000_000;
  const { get } = await failingAfter((response) => response.end(Buffer.alloc(length)));
  expect((await get()).body.length).toBe(length);
});

test.each(['content-encoding', 'cdn-cache-control'])("a 500 does not keep the handler's %s", async (name) => {
  const { get } = await failingAfter((response) => response.setHeader(name, 'value'));
  const { status, headers, body } = await get();
  expect(status).toBe(500);
  expect(headers).not.toHaveProperty(name);
  expect(headers['content-length']).toBe(`${body.length}`);
});

test('a request that is routed back to its listener is charged once', async () => {
  const listener: any = limitNode({ limiter: limiterOf(5) }, (request, response) =>
    request.url === '/old' ? listener(Object.assign(request, { url: '/new' }), response) : response.end(request.url),
  );
  const { get } = await clientOf(createServer(listener));
  expect(await get('old')).toMatchObject({ body: '/new', quota: { ratelimit: '"default";r=4;t=60' } });
});

test('many pipelined requests that wait cause no warning, and all stop when their client leaves', async () => {
  const emitWarning = vi.spyOn(process, 'emitWarning');
  onTestFinished(() => emitWarning.mockRestore());
  const limiter = limiterOf(1);
  await limiter.consume('127.0.0.1');
  const { pipeline } = await clientOf(createServer(limitNode({ limiter, maxWait: '1d' }, () => {})));
  const leave = pipeline(50);
  await expect.poll(() => limiter.waiting()).toBe(50);
  await leave();
  await expect.poll(() => limiter.waiting()).toBe(0);
  expect(emitWarning).not.toHaveBeenCalled();
});
