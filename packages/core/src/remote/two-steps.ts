// For a server that keeps a tenant's counts and the global ones apart, and cannot change both at once.
import { LONGEST_HINT_MS } from '../algorithms/concurrency.js';
import { isInDoubt, markInDoubt, StoreError } from '../errors.js';
import {
  copyAnswer,
  followUp,
  type Item,
  newRequest,
  refundOf,
  type StoreRequest,
  shadowsFit,
} from '../model/request.js';

type Send = (request: StoreRequest) => Promise<StoreRequest>;

const canRefuse = ({ role }: Item): boolean => role === 'fit' || role === 'shadow' || role === 'renew';

/** The longest wait of the items that must fit. */
const waitOf = (items: readonly Item[]): number =>
  Math.max(0, ...items.map(({ role, retryAfterMs }) => (role === 'fit' ? retryAfterMs : 0)));

/** Whether the tenant's counts lacked nothing but room, which refunds of other calls may be about to free. */
const lackedOnlyRoom = ({ items }: StoreRequest): boolean =>
  waitOf(items) > 0 &&
  waitOf(items) < Infinity &&
  items.every(({ role, status }) => role !== 'fit' || status === 'open');

/** For this long after a global count refuses, a tenant's counts may still have charges that are about to be refunded. */
const REFUNDS_PENDING_MS = LONGEST_HINT_MS;

const nameOf = ({ terms, partition, key }: Item): string =>
  terms.isGlobal ? `${terms.series}|${key}` : `|${partition}`;

/** Decides the tenant's counts and then the global ones, and refunds the tenant's if the global ones refuse or fail. */
export function inTwoSteps(send: Send, onRefund?: (refunds: StoreRequest) => void): Send {
  /** When a global count last refused a second step, or a tenant last had one refused. In order of time. */
  const refusedAt = new Map<string, number>();

  function noteRefusal(items: readonly Item[], at: number): void {
    for (const name of items.map(nameOf)) {
      refusedAt.delete(name);
      refusedAt.set(name, at);
    }
    for (const [name, time] of refusedAt) {
      if (time + REFUNDS_PENDING_MS > at) break;
      refusedAt.delete(name);
    }
  }

  /** Gives items the answer that they would get now, and charges nothing. */
  async function peek(items: readonly Item[]): Promise<void> {
    const watches = items.map((item) => followUp(item, item.role === 'report' ? 'report' : 'watch', item.cost));
    await send(newRequest(watches));
    for (const [index, item] of items.entries()) copyAnswer(watches[index], item);
  }

  /** Refunds what these items charged, and gives them the answer that they would have had without it. */
  async function refund(items: readonly Item[]): Promise<void> {
    const charged = items.filter(({ role, cost }) => cost > 0 && (role === 'fit' || role === 'shadow'));
    if (charged.length === 0) return;
    const refunds = newRequest(charged.map((item) => refundOf(item)));
    const reports = charged.map((item) => followUp(item, 'report', 0));
    // A failure here leaves the tenant charged. It must not hide why the call did not pass.
    const [, report] = await Promise.allSettled([send(refunds), send(newRequest(reports))]);
    onRefund?.(refunds);
    if (report.status === 'rejected') return;
    for (const [index, item] of charged.entries()) {
      item.used = reports[index].used;
      item.resetAfterMs = reports[index].resetAfterMs;
    }
  }

  /**
   * Returns whether the tenant's counts were charged. While the global counts are refusing calls, a refusal by the
   * tenant's may be due to units that are about to be refunded. It then starts no lock-out, and its wait is a hint.
   */
  async function firstStep(own: StoreRequest, global: readonly Item[]): Promise<boolean> {
    const { admitted, at } = await send(newRequest(own.items, { ...own.intent, locksOut: false }));
    own.at = at;
    if (admitted || !lackedOnlyRoom(own)) return admitted;
    // This is answered after the second steps of the calls that came before. Counts that cannot be reached refuse too.
    const isReachable = await peek(global).then(
      () => true,
      () => false,
    );
    const globalWaitMs = waitOf(global);
    const hasRefused = (item: Item): boolean => (refusedAt.get(nameOf(item)) ?? -Infinity) + REFUNDS_PENDING_MS > at;
    if (isReachable && globalWaitMs === 0 && !hasRefused(own.items[0]) && !global.some(hasRefused)) {
      return own.intent.locksOut && (await send(own)).admitted;
    }
    // By now the units are mostly back. The call is refused either way, so a failure here changes nothing.
    if (globalWaitMs > 0) await peek(own.items).catch(() => {});
    const hintMs = Math.max(globalWaitMs, REFUNDS_PENDING_MS);
    for (const item of own.items) if (item.status === 'open') item.retryAfterMs = Math.min(item.retryAfterMs, hintMs);
    return false;
  }

  async function secondStep(own: StoreRequest, global: readonly Item[]): Promise<boolean> {
    const ownShadowsFit = shadowsFit(own);
    const charged = own.items.filter(({ role }) => role !== 'shadow' || ownShadowsFit);
    const standIns = global.map((item) =>
      followUp(item, item.role === 'shadow' && !ownShadowsFit ? 'watch' : item.role, item.cost),
    );
    const second = await send(newRequest(standIns, own.intent)).catch(async (error) => {
      noteRefusal([own.items[0]], own.at);
      await refund(charged);
      throw error;
    });
    for (const [index, item] of global.entries()) copyAnswer(standIns[index], item);
    if (!second.admitted) {
      noteRefusal([own.items[0], ...global.filter(({ retryAfterMs }) => retryAfterMs > 0)], own.at);
      await refund(charged);
    } else if (!shadowsFit(second)) await refund(charged.filter(({ role }) => role === 'shadow'));
    return second.admitted;
  }

  /** For a request that nothing can refuse. If it fails, one half may have been applied. */
  async function sendBoth(own: StoreRequest, global: StoreRequest): Promise<boolean> {
    const outcomes = await Promise.allSettled([send(own), send(global)]);
    const failures = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
    if (failures.length === 0) return true;
    const wasUntouched = failures.length === 2 && !failures.some(isInDoubt);
    throw wasUntouched || !(failures[0] instanceof StoreError)
      ? failures[0]
      : markInDoubt(new StoreError(failures[0].cause, failures[0].code));
  }

  return async (request) => {
    const { items, intent } = request;
    const global = items.filter(({ terms }) => terms.isGlobal);
    if (global.length === 0 || global.length === items.length) return send(request);
    const own = newRequest(
      items.filter(({ terms }) => !terms.isGlobal),
      intent,
    );
    request.admitted = items.some(canRefuse)
      ? (await firstStep(own, global)) && (await secondStep(own, global))
      : await sendBoth(own, newRequest(global, intent));
    request.at = own.at;
    return request;
  };
}
