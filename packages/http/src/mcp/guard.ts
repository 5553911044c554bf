import { type Cost, type Decision, StoreError } from '@sluicegate/core';
import { autoRenew, checkCallback, checkWhole, type RenewedSlots, show } from '@sluicegate/core/internal';
import type { Awaitable } from '../awaitable.js';
import { retryAfterSeconds } from '../headers.js';
import { COMMON_OPTIONS, type CommonOptions, checkCommonOptions, reporter } from '../options.js';
import type { Denial, Rejection } from '../rejection.js';
import { answerToAll, outageRefusal, type RefusedMessage, UnreadableBody } from './answers.js';
import { type McpMessage, type Message, messagesIn, type SizeLimit } from './body.js';

/**
 * Handshake, discovery, lists and the stream of notifications, in every version of the protocol, and the calls that
 * follow or stop work which was counted when it began. A trailing `*` matches any rest.
 */
export const FREE_METHODS: readonly string[] = Object.freeze([
  'initialize',
  'ping',
  'logging/setLevel',
  'notifications/*',
  'server/discover',
  'tools/list',
  'prompts/list',
  'resources/list',
  'resources/templates/list',
  'subscriptions/listen',
  'resources/unsubscribe',
  'events/unsubscribe',
  'tasks/list',
  'tasks/get',
  'tasks/result',
  'tasks/update',
  'tasks/cancel',
]);

/** The official SDK's own limit. */
const DEFAULT_MAX_BODY_BYTES = 4 * 1024 * 1024;
/** Enough for a handshake, and little enough that stalled uploads take about as much memory as their sockets do. */
const ANONYMOUS_MAX_BODY_BYTES = 64 * 1024;
const ANONYMOUS_LIMIT: SizeLimit = {
  bytes: ANONYMOUS_MAX_BODY_BYTES,
  message: `The body is over ${ANONYMOUS_MAX_BODY_BYTES} bytes, the limit for a caller without credentials`,
};

/** Options of `limitMcp` and `limitMcpNode`. */
export interface McpOptions<Args extends unknown[], Subject, Name extends string>
  extends CommonOptions<Args, Subject, Name> {
  /** The methods that are not counted. Default: `FREE_METHODS`. */
  free?: readonly string[] | undefined;
  /** What one message costs. Default: 1. */
  cost?: ((message: McpMessage) => Awaitable<Cost<NoInfer<Name>>>) | undefined;
  /** The JSON-RPC error code of a refusal. Default: 429, outside the range that the protocol reserves. */
  code?: number | undefined;
  /** The error's `data`. `seconds` is the `Retry-After`. Default: `{ retry_after_seconds: seconds }`. */
  data?: ((seconds: number | undefined, denial: Denial<NoInfer<Name>>) => unknown) | undefined;
  /** The largest body that is read. Default: 4 MiB. A caller whom `subject` does not name gets at most 64 KiB. */
  maxBodyBytes?: number | undefined;
}

/** What `skip` and `subject` gave. An error is kept for later, since it matters only if a message is counted. */
type Caller<Subject> =
  | { readonly kind: 'skipped' }
  | { readonly kind: 'subject'; readonly subject: Subject }
  | { readonly kind: 'failed'; readonly error: unknown };

/** What is left of a POST once each message is counted. */
export interface McpOutcome {
  /** Send this, if no message is left for the server. */
  readonly answer?: Rejection;
  /** The body for the server, without the refused messages. */
  readonly body?: unknown;
  /** To be added to the server's response. */
  readonly refusals: readonly RefusedMessage[];
  /** The slots of all the admitted messages, if they have any. They are renewed until the adapter stops that. */
  readonly slots?: RenewedSlots | undefined;
}

/** Reads and parses a request's body. */
type ReadBody = (limit: SizeLimit) => Promise<unknown>;

export interface McpGuard<Args extends unknown[]> {
  /** Rejects, with nothing charged, only for the application's own mistakes, such as an option that throws. */
  check(readBody: ReadBody, args: Args): Promise<McpOutcome>;
  /** The requests that went to the handler. A request that is routed back here must not be charged again. */
  readonly admitted: WeakSet<object>;
  report(error: unknown): void;
}

export function createMcpGuard<Args extends unknown[], Subject, Name extends string>(
  owner: string,
  options: McpOptions<Args, Subject, Name>,
): McpGuard<Args> {
  checkCommonOptions(owner, options, [...COMMON_OPTIONS, 'free', 'cost', 'code', 'data', 'maxBodyBytes']);
  const {
    limiter,
    skip,
    subject,
    cost,
    free = FREE_METHODS,
    code = 429,
    maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
  } = options;
  const { data = (seconds) => ({ retry_after_seconds: seconds }) } = options;
  if (!Array.isArray(free) || free.some((method) => typeof method !== 'string')) {
    throw new TypeError(`${owner}: free must be an array of method names, got ${show(free)}`);
  }
  if (!Number.isSafeInteger(code)) throw new TypeError(`${owner}: code must be a whole number, got ${show(code)}`);
  checkCallback(`${owner}: cost`, cost);
  checkCallback(`${owner}: data`, data);
  checkWhole(`${owner}: maxBodyBytes`, maxBodyBytes, 1);
  const fullLimit = { bytes: maxBodyBytes, message: `The body is over ${maxBodyBytes} bytes` };
  const anonymousLimit = ANONYMOUS_LIMIT.bytes < maxBodyBytes ? ANONYMOUS_LIMIT : fullLimit;
  const report = reporter(options.onError);

  async function check(readBody: ReadBody, args: Args): Promise<McpOutcome> {
    try {
      const caller = await identify(args);
      const isAnonymous = caller.kind === 'failed' || (caller.kind === 'subject' && (caller.subject ?? '') === '');
      const body = await readBody(isAnonymous ? anonymousLimit : fullLimit);
      const counted = messagesIn(body).filter((message) => isCounted(message, free));
      if (counted.length === 0 || caller.kind === 'skipped') return { body, refusals: [] };
      if (caller.kind === 'failed') throw caller.error;
      return await charge(caller.subject, counted, body);
    } catch (error) {
      if (error instanceof UnreadableBody) return { answer: error.answer, refusals: [] };
      throw error;
    }
  }

  async function identify(args: Args): Promise<Caller<Subject>> {
    try {
      if (skip !== undefined && (await skip(...args))) return { kind: 'skipped' };
      return { kind: 'subject', subject: await subject(...args) };
    } catch (error) {
      return { kind: 'failed', error };
    }
  }

  async function charge(who: Subject, counted: McpMessage[], body: unknown): Promise<McpOutcome> {
    const costs = cost === undefined ? [] : await Promise.all(counted.map(async (message) => cost(message)));
    const results = await Promise.allSettled(counted.map((_, index) => limiter.consume(who, { cost: costs[index] })));
    const allowed = results.flatMap((result) =>
      result.status === 'fulfilled' && result.value.allowed ? [result.value] : [],
    );
    try {
      const outcome = allowed.length === counted.length ? { body, refusals: [] } : refuseSome(body, counted, results);
      return Object.assign(outcome, { slots: slotsOf(allowed) });
    } catch (error) {
      // No message runs, so none stays charged.
      await Promise.all(allowed.map((decision) => limiter.refund(decision).catch(report)));
      throw error;
    }
  }

  function refuseSome(
    body: unknown,
    counted: McpMessage[],
    results: PromiseSettledResult<Decision<Name>>[],
  ): McpOutcome {
    const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    for (const error of errors) if (!(error instanceof StoreError)) throw error;
    if (errors.length > 0) report(errors[0]);

    const refused = new Map<unknown, RefusedMessage>();
    for (const [index, result] of results.entries()) {
      const message = counted[index];
      if (result.status === 'rejected') refused.set(message, outageRefusal(message.id));
      else if (!result.value.allowed) refused.set(message, refusalOf(message, result.value));
    }
    const refusals = [...refused.values()];
    const left = Array.isArray(body) ? body.filter((message) => !refused.has(message)) : [];
    return left.length > 0
      ? { body: left, refusals }
      : { answer: answerToAll(refusals, Array.isArray(body)), refusals };
  }

  function refusalOf({ id }: McpMessage, denial: Denial<Name>): RefusedMessage {
    if (denial.reason === 'store-unavailable') return outageRefusal(id);
    const seconds = retryAfterSeconds(denial);
    return { id, error: { code, message: 'Rate limit exceeded', data: data(seconds, denial) }, seconds, outage: false };
  }

  function slotsOf(decisions: Decision<Name>[]): RenewedSlots | undefined {
    const all = decisions.flatMap((decision) => autoRenew(limiter, decision) ?? []);
    if (all.length === 0) return undefined;
    return {
      async release() {
        await Promise.all(all.map((slots) => slots.release()));
      },
      stopRenewing() {
        for (const slots of all) slots.stopRenewing();
      },
      setIdle(isIdle) {
        for (const slots of all) slots.setIdle(isIdle);
      },
    };
  }

  return { check, admitted: new WeakSet(), report };
}

function isCounted(message: Message, free: readonly string[]): message is McpMessage {
  const { method } = message;
  if (method === undefined) return false;
  return !free.some((name) => (name.endsWith('*') ? method.startsWith(name.slice(0, -1)) : method === name));
}
