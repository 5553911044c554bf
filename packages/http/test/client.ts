// A client for HTTP/1.1 and HTTP/2 that can leave at any moment.
// biome-ignore-all lint/suspicious/noExplicitAny: tests need no types

import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { connect as connectHttp2 } from 'node:http2';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

function socketPath(): string {
  const folder = mkdtempSync(join(tmpdir(), 'sluicegate-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'http.sock');
}

/** Starts the server for the length of the test. */
export async function clientOf(server: any, { isHttp2 = false, onUnixSocket = false } = {}) {
  await once(onUnixSocket ? server.listen(socketPath()) : server.listen(0, '127.0.0.1'), 'listening');
  const createConnection = () =>
    onUnixSocket ? connect(server.address()) : connect(server.address().port, '127.0.0.1');
  const session = isHttp2 ? connectHttp2('http://127.0.0.1', { createConnection }) : undefined;
  onTestFinished(() => {
    session?.destroy();
    server.close();
    server.closeAllConnections?.();
  });

  const closings = new EventEmitter();
  if (isHttp2) server.on('stream', (stream: any) => stream.once('close', () => closings.emit('closed')));
  else server.on('connection', (socket: any) => socket.once('close', () => closings.emit('closed')));

  /** Sends a request. `leave` cancels it, and resolves once the server has noticed. */
  function open(path: string | number = 200, headers: Record<string, any> = {}, method = 'GET') {
    const sent: any = session
      ? session.request({ ':path': `/${path}`, ':method': method, ...headers })
      : request({ createConnection, path: `/${path}`, method, headers });
    const head = new Promise<any>((resolve) =>
      sent.once('response', (got: any) =>
        resolve(
          session
            ? { status: got[':status'], headers: got, stream: sent }
            : { status: got.statusCode, headers: got.headers, stream: got },
        ),
      ),
    );
    sent.on('error', () => {}).end();
    const leave = () => {
      const closed = once(closings, 'closed');
      sent.destroy();
      return closed;
    };
    return { head, leave };
  }

  async function get(...args: Parameters<typeof open>) {
    const { status, headers, stream } = await open(...args).head;
    const quota = Object.fromEntries(Object.entries(headers).filter(([name]) => /ratelimit|retry/.test(name)));
    return { status, headers, quota, body: await text(stream) };
  }

  /** The statuses of requests that are sent one after another. */
  async function statusesOf(...paths: (string | number)[]) {
    const statuses = [];
    for (const path of paths) statuses.push((await get(path)).status);
    return statuses;
  }

  /** Sends requests at once on one HTTP/1.1 connection, and reads no answer. Returns how to leave, as `open` does. */
  function pipeline(count: number, sent = 'GET /200 HTTP/1.1\r\nHost: a\r\n\r\n') {
    const socket = createConnection();
    socket.on('error', () => {}).write(sent.repeat(count));
    return () => {
      const closed = once(closings, 'closed');
      socket.destroy();
      return closed;
    };
  }

  return { open, get, statusesOf, pipeline };
}
