// Puts servers at a distance. It has a process of its own, so that a busy contender cannot make it late.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from '@sluicegate/servers';
import { ROUND_TRIP_MS } from './cases.js';

/** Timers of one length fire in the order that they were set, so the bytes keep theirs. */
function forwardLate(from: Socket, to: Socket): void {
  from.on('data', (chunk) => setTimeout(() => to.write(chunk), ROUND_TRIP_MS / 2));
  from.on('close', () => setTimeout(() => to.end(), ROUND_TRIP_MS / 2));
  from.on('error', () => from.destroy());
}

async function relayTo(url: string): Promise<string> {
  const address = new URL(url);
  const port = Number(address.port);
  const listener = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: HOST, noDelay: true });
    forwardLate(client, upstream);
    forwardLate(upstream, client);
  }).listen(0, HOST);
  await once(listener, 'listening');
  address.port = `${(listener.address() as AddressInfo).port}`;
  return address.href;
}

process.on('disconnect', () => process.exit());
process.send?.(await Promise.all(process.argv.slice(2).map(relayTo)));
