import { leaseMark } from '../algorithms/concurrency.js';
import { startBackgroundTimer } from '../clock.js';
import { isInDoubt, type StoreError } from '../errors.js';
import { isSlots, newRequest, refundOf, type StoreRequest, takesSlot } from '../model/request.js';
import type { ConcurrencyRule } from '../model/rule.js';
import type { Call } from './pending-batch.js';

type Send = (request: StoreRequest) => Promise<StoreRequest>;

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 1000];
/** Past this many calls, slots are left to expire. */
const MOST_CALLS = 20_000;

/** Like a timeout, it is in real time whatever the store's clock. */
const pause = (ms: number): Promise<void> =>
  new Promise((resolve, reject) => startBackgroundTimer(undefined, ms, resolve, reject));

/** Times are `performance.now()`. */
interface Orphan {
  /** The call that takes the slots may still run until then, so an earlier release that finds nothing must be repeated. */
  readonly mayRunUntil: number;
  /** Its leases have ended by themselves. */
  readonly endsAt: number;
}

/**
 * Releases slots in the background after a failed release, or after a call that may have taken slots got no answer. A
 * release names its lease by id, so repeating it does no harm.
 */
export class OrphanedSlots {
  readonly #send: Send;
  readonly #onRefund: ((refunds: StoreRequest) => void) | undefined;
  /** By the request that releases them. */
  readonly #orphans = new Map<StoreRequest, Orphan>();
  #isRunning = false;

  constructor(send: Send, onRefund: ((refunds: StoreRequest) => void) | undefined) {
    this.#send = send;
    this.#onRefund = onRefund;
  }

  adopt({ request, leaseId, earliestRunAt, plan }: Call, error: StoreError): void {
    if (this.#orphans.has(request) || this.#orphans.size >= MOST_CALLS) return;
    const released = request.items.filter((item) => item.role === 'refund' && isSlots(item));
    const taken = isInDoubt(error) ? request.items.filter(takesSlot) : [];
    // These are copies, since the request may be sent again under another id.
    const slots = [
      ...released.map((item) => refundOf(item)),
      ...taken.map((item) => refundOf({ ...item, mark: leaseMark(leaseId, earliestRunAt, item.cost) })),
    ];
    if (slots.length === 0) return;
    // The call can still run until its deadline, which has surely passed only after a timeout.
    const mayYetRun = taken.length > 0 && (error.cause as Error | undefined)?.name !== 'TimeoutError';
    const mayRunUntil = performance.now() + (mayYetRun ? plan.timeoutMs : 0);
    const leaseMs = Math.max(...slots.map(({ terms }) => (terms.rule as ConcurrencyRule).lease));
    this.#orphans.set(newRequest(slots), { mayRunUntil, endsAt: mayRunUntil + leaseMs });
    if (!this.#isRunning) void this.#run();
  }

  /** Each round sends all releases. Between rounds nothing is in flight, so the process can exit. */
  async #run(): Promise<void> {
    this.#isRunning = true;
    for (let ms = FIRST_PAUSE_MS; this.#orphans.size > 0; ms = Math.min(2 * ms, LONGEST_PAUSE_MS)) {
      await pause(ms);
      await Promise.all([...this.#orphans].map(([request, orphan]) => this.#release(request, orphan)));
    }
    this.#isRunning = false;
  }

  async #release(request: StoreRequest, { mayRunUntil, endsAt }: Orphan): Promise<void> {
    const sentAt = performance.now();
    const isAnswered = await this.#send(request).then(
      () => true,
      () => false,
    );
    if (isAnswered) this.#onRefund?.(request);
    const isFree = isAnswered && (sentAt >= mayRunUntil || request.items.some(({ wasHeld }) => wasHeld));
    if (isFree || sentAt >= endsAt) this.#orphans.delete(request);
  }
}
