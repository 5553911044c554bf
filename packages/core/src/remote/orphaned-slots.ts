import { leaseMark } from '../algorithms/lease-list.js';
import { startBackgroundTimer } from '../clock.js';
import { leavesDoubt, type StoreError } from '../errors.js';
import { type Item, isSlots, newRequest, refundOf, type StoreRequest, takesSlot } from '../model/request.js';
import type { ConcurrencyRule } from '../model/rule.js';
import type { Call } from './call.js';

type Send = (request: StoreRequest) => Promise<StoreRequest>;

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 1000];
/** Past this many calls, slots are left to expire. */
const MOST_CALLS = 20_000;

/** Like a timeout, it is in real time whatever the store's clock. */
const pause = (ms: number): Promise<void> =>
  new Promise((resolve, reject) => startBackgroundTimer(undefined, ms, resolve, reject));

/**
 * Releases, in the background, the slots that a failed call may have left without a holder: those of a release, and those
 * of a take whose answer never came. A release names its lease by id, so sending it too often does no harm.
 */
export class OrphanedSlots {
  readonly #send: Send;
  readonly #onHandBack: ((refunds: StoreRequest) => void) | undefined;
  readonly #releases = new Set<StoreRequest>();

  constructor(send: Send, onHandBack: ((refunds: StoreRequest) => void) | undefined) {
    this.#send = send;
    this.#onHandBack = onHandBack;
  }

  adopt({ request, leaseId, plan }: Call, error: StoreError): void {
    if (this.#releases.has(request) || this.#releases.size >= MOST_CALLS) return;
    const released = request.items.filter((item) => item.role === 'refund' && isSlots(item));
    const taken = leavesDoubt(error) ? request.items.filter(takesSlot) : [];
    // These are copies, since the request may be sent again under another id.
    const slots = [
      ...released.map((item) => refundOf(item)),
      ...taken.map((item) => refundOf({ ...item, mark: leaseMark(leaseId, 0, item.cost) })),
    ];
    // A take can still run until its deadline, and only a timeout shows that to have passed.
    const mayYetRun = taken.length > 0 && (error.cause as Error | undefined)?.name !== 'TimeoutError';
    if (slots.length > 0) void this.#release(slots, mayYetRun ? plan.timeoutMs : 0);
  }

  /** Tries until the store answers, or the leases have ended by themselves. With `lateMs`, it looks again after that long. */
  async #release(slots: readonly Item[], lateMs: number): Promise<void> {
    const request = newRequest(slots);
    const leaseMs = Math.max(...slots.map(({ terms }) => (terms.rule as ConcurrencyRule).lease));
    const startedAt = performance.now();
    this.#releases.add(request);
    for (
      let ms = FIRST_PAUSE_MS, elapsedMs = 0;
      elapsedMs < lateMs + leaseMs;
      ms = Math.min(2 * ms, LONGEST_PAUSE_MS)
    ) {
      await pause(ms);
      elapsedMs = performance.now() - startedAt;
      try {
        await this.#send(request);
      } catch {
        continue;
      }
      this.#onHandBack?.(request);
      if (elapsedMs >= lateMs || slots.some(({ wasHeld }) => wasHeld)) break;
    }
    this.#releases.delete(request);
  }
}
