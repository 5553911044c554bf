import { type StoreError, unreadableState } from '../errors.js';
import type { Reply } from '../model/batch.js';
import type { CallRun, PendingBatch } from './pending-batch.js';
import { Replay } from './replay.js';

/** Answers a batch's calls from a reply. Returns the runs that the server left out as busy. */
export function deliver(batch: PendingBatch, reply: Reply): CallRun[] {
  const replay = new Replay(batch, reply);
  const busy: CallRun[] = [];
  for (const run of batch.runs) {
    const obstacle = replay.begin(run);
    if (obstacle >= 0 && replay.states[obstacle] === 'busy') {
      busy.push(run);
      continue;
    }
    let error: StoreError | undefined;
    for (const call of run.calls) {
      const damaged = obstacle >= 0 ? obstacle : replay.answer(call.request);
      if (damaged < 0) call.resolve(call.request);
      else {
        error ??= unreadableState(batch.counts[damaged].terms.series);
        call.reject(error);
      }
    }
  }
  return busy;
}
