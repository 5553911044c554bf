// Puts servers at a distance. It has a process of its own, so that a busy contender cannot make it late.
import { startRelay } from '@sluicegate/servers';
import { ROUND_TRIP_MS } from './cases.js';

async function relayTo(url: string): Promise<string> {
  return (await startRelay({ url }, { delayMs: ROUND_TRIP_MS / 2, keepsRequests: false })).url;
}

process.on('disconnect', () => process.exit());
process.send?.(await Promise.all(process.argv.slice(2).map(relayTo)));
