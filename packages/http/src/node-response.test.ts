import { once } from 'node:events';
import { connect, constants, createServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { createLimiter, gcra } from '@sluicegate/core';
import { memoryStore } from '@sluicegate/memory';
import { expect, onTestFinished, test, vi } from 'vitest';
import { limitNode } from './index.js';

test.each([
  ['refusal', 0, []],
  ['failure', 1, ['the handler failed']],
])('a %s for an HTTP/2 stream that has just closed is dropped', async (_, limit, reported) => {
  const limiter = createLimiter({ name: 'test', store: memoryStore(), rule: gcra({ limit, period: '1m' }) });
  const onError = vi.fn();
  const subject = (request: any) => once(request, 'aborted').then(() => 'key');
  const listener = limitNode<string, 'default', any, any>({ limiter, subject, onError }, () => {
    throw new Error('the handler failed');
  });
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const client = connect(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  onTestFinished(() => {
    client.close();
    server.close();
  });

  const stream = client.request({ ':method': 'POST' });
  stream.write('unread');
  const [request, response] = await once(server, 'request');
  const answered = listener(request, response);
  request.stream.close(constants.NGHTTP2_CANCEL);
  stream.on('error', () => {});
  await answered;
  expect(onError.mock.calls.map(([error]) => error.message)).toEqual(reported);
});
