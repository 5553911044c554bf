import { once } from 'node:events';
import { connect } from 'node:net';
import { HOST } from '@sluicegate/servers';
import type { Workload } from '../workload.js';
import { type Driver, Tally } from './driver.js';
import { keysFor } from './keys.js';

/** A server that left out its headers would have less to do than the one that it is compared with. */
function checkHeaders(workload: Workload, response: string): void {
  const expected = workload.library !== 'no limiter';
  if (/^(x-)?ratelimit/im.test(response) === expected) return;
  throw new Error(`${workload.library} should send ${expected ? 'its' : 'no'} rate-limit headers, got:\n${response}`);
}

const requestFor = (key: string): string => `GET / HTTP/1.1\r\nHost: ${HOST}\r\nAuthorization: ${key}\r\n\r\n`;

/** Keep-alive requests on raw sockets, so that the load costs far less than serving it. */
export function loopbackDriver(port: number, workload: Workload): Driver {
  const nextKey = keysFor(workload);
  const requests = Array.from({ length: workload.keys }, () => Buffer.from(requestFor(nextKey())));
  let sent = 0;

  return async (ms, mostCalls) => {
    const tally = new Tally();
    const start = performance.now();
    let firstResponse: string | undefined;

    function requestInTurn(): Promise<unknown> {
      let sentAt = 0;
      const send = (): void => {
        sentAt = performance.now();
        if (sentAt < start + ms && tally.calls < mostCalls) {
          tally.calls++;
          socket.write(requests[sent++ % requests.length]);
        } else socket.end();
      };
      // Each response is small enough to arrive whole. One that did not would fail the count of admissions.
      const callback = (length: number, bytes: Buffer): boolean => {
        firstResponse ??= bytes.toString('latin1', 0, length);
        if (bytes.toString('latin1', 9, 12) === '200') tally.admitted++;
        tally.latencies.push((performance.now() - sentAt) * 1000);
        send();
        return true;
      };
      const onread = { buffer: Buffer.alloc(4096), callback };
      const socket = connect({ port, host: HOST, noDelay: true, onread }, send);
      return once(socket, 'close');
    }

    await Promise.all(Array.from({ length: workload.inFlight }, requestInTurn));
    const round = tally.toRound(performance.now() - start);
    checkHeaders(workload, firstResponse ?? '');
    return round;
  };
}
