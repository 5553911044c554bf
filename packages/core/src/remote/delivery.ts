import { StoreError, unknownFormat } from '../errors.js';
import type { Reply } from '../model/batch.js';
import type { CallRun, PendingBatch } from './pending-batch.js';
import { Replay } from './replay.js';

/** Answers a batch's calls from a reply. Returns the runs that the server left out as busy. */
export function deliver(batch: PendingBatch, reply: Reply): CallRun[] {
  const replay = new Replay(batch, reply);
  const busy: CallRun[] = [];
  for (const run of batch.runs) {
    const obstacle = replay.begin(run);
    if (obstacle < 0) for (const call of run.calls) call.resolve(replay.answer(call.request));
    else if (replay.states[obstacle] === 'busy') busy.push(run);
    else {
      const error = new StoreError(unknownFormat(batch.counts[obstacle].terms.series));
      for (const call of run.calls) call.reject(error);
    }
  }
  return busy;
}
