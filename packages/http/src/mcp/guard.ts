import { type Cost, type Decision, StoreError } from '@sluicegate/core';
import { checkCallback, holdSlots, isRecord, show } from '@sluicegate/core/internal';
import type { Awaitable } from '../awaitable.js';
import { retryAfterSeconds } from '../headers.js';
import { checkSource, reporter, type SourceOptions } from '../options.js';
import { type Denial, internalError, type Rejection } from '../rejection.js';
import type { Release } from '../slots.js';
import { json, messagesIn, UnreadableBody } from './body.js';

/** Handshake, discovery and lists, in every version of the protocol. A trailing `*` matches any rest. */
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
  'tasks/list',
]);

/** A JSON-RPC request or notification, as the client sent it. */
export interface McpMessage {
  readonly method: string;
  readonly id?: unknown;
  readonly params?: unknown;
}

/** Options of `limitMcp` and `limitMcpNode`. */
export interface McpOptions<Args extends unknown[], Subject, Name extends string>
  extends SourceOptions<Args, Subject, Name> {
  /** The methods that are not counted. Default: {@link FREE_METHODS}. */
  free?: readonly string[] | undefined;
  /** What one message costs. Default: 1. */
  cost?: ((message: McpMessage) => Awaitable<Cost<NoInfer<Name>>>) | undefined;
  /** The JSON-RPC error code of a refusal. Default: 429, outside the range that the protocol reserves. */
  code?: number | undefined;
  /** The error's `data`. `seconds` is the `Retry-After`. Default: `{ retry_after_seconds: seconds }`. */
  data?: ((seconds: number | undefined, denial: Denial<NoInfer<Name>>) => unknown) | undefined;
}

/** What is left of a POST once each message is counted. */
export interface McpVerdict {
  /** Send this, if no message is left for the server. */
  readonly answer?: Rejection;
  /** The body for the server: the one that came, if nothing was refused. */
  readonly body: unknown;
  /** JSON-RPC errors to add to the server's response. */
  readonly refusals: readonly object[];
  readonly headers: Record<string, string>;
  /** If admitted messages hold slots, call this when the response has ended or the client has gone. */
  readonly release?: Release | undefined;
}

export interface McpGuard<Args extends unknown[]> {
  check(body: unknown, ...args: Args): Promise<McpVerdict>;
  /** The response to anything thrown while reading, counting or handling. */
  answerTo(error: unknown): Rejection;
}

interface Refusal {
  readonly id: unknown;
  readonly error: object;
  readonly seconds: number | undefined;
  readonly outage: boolean;
}

export function createMcpGuard<Args extends unknown[], Subject, Name extends string>(
  owner: string,
  options: McpOptions<Args, Subject, Name>,
): McpGuard<Args> {
  checkSource(owner, options, ['free', 'cost', 'code', 'data']);
  const { limiter, subject, skip, cost, free = FREE_METHODS, code = 429 } = options;
  const { data = (seconds) => ({ retry_after_seconds: seconds }) } = options;
  if (!Array.isArray(free) || free.some((method) => typeof method !== 'string')) {
    throw new TypeError(`${owner}: free must be an array of method names, got ${show(free)}`);
  }
  if (!Number.isSafeInteger(code)) throw new TypeError(`${owner}: code must be a whole number, got ${show(code)}`);
  checkCallback(`${owner}: cost`, cost);
  checkCallback(`${owner}: data`, data);
  const report = reporter(options.onError);

  // Only a method counts: a message without one answers the server's own request, or is invalid.
  function counts(message: unknown): message is McpMessage {
    if (!isRecord(message) || typeof message.method !== 'string') return false;
    const { method } = message;
    return !free.some((name) => (name.endsWith('*') ? method.startsWith(name.slice(0, -1)) : method === name));
  }

  async function decideAll(who: Subject, messages: McpMessage[]): Promise<(Decision<Name> | undefined)[]> {
    const costs = await Promise.all(messages.map((message) => cost?.(message)));
    const results = await Promise.allSettled(costs.map((each) => limiter.consume(who, { cost: each })));
    const decisions = results.map((result) => (result.status === 'fulfilled' ? result.value : undefined));
    const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    const badInput = errors.find((error) => !(error instanceof StoreError));
    if (badInput !== undefined) {
      await Promise.allSettled(decisions.map((decision) => decision && limiter.refund(decision)));
      throw badInput;
    }
    if (errors.length > 0) report(errors[0]);
    return decisions;
  }

  function refusalOf({ id }: McpMessage, denial: Denial<Name> | undefined): Refusal {
    if (denial === undefined || denial.reason === 'store-unavailable') {
      return { id, error: { code: -32603, message: 'Temporarily unavailable' }, seconds: 1, outage: true };
    }
    const seconds = retryAfterSeconds(denial);
    return { id, error: { code, message: 'Rate limit exceeded', data: data(seconds, denial) }, seconds, outage: false };
  }

  async function check(body: unknown, ...args: Args): Promise<McpVerdict> {
    const messages = messagesIn(body);
    const counted = messages.filter(counts);
    const isCounted = counted.length > 0 && !(await skip?.(...args));
    const decisions = isCounted ? await decideAll(await subject(...args), counted) : [];
    const release = holdAll(decisions);
    try {
      const refused = new Map<unknown, Refusal>();
      for (const [index, decision] of decisions.entries()) {
        if (!decision?.allowed) refused.set(counted[index], refusalOf(counted[index], decision));
      }
      if (refused.size === 0) return { body, refusals: [], headers: {}, release };
      const admitted = messages.filter((message) => !refused.has(message));
      return { ...withRefusals(admitted, [...refused.values()], Array.isArray(body)), release };
    } catch (error) {
      release?.();
      throw error;
    }
  }

  function holdAll(decisions: (Decision<Name> | undefined)[]): Release | undefined {
    const releases = decisions.flatMap((decision) => (decision?.allowed ? (holdSlots(limiter, decision) ?? []) : []));
    if (releases.length === 0) return undefined;
    return () => {
      for (const release of releases) release();
    };
  }

  function answerTo(error: unknown): Rejection {
    if (error instanceof UnreadableBody) return error.answer;
    report(error);
    return internalError();
  }

  return { check, answerTo };
}

function withRefusals(admitted: unknown[], refused: Refusal[], batch: boolean): McpVerdict {
  const waits = refused.flatMap(({ seconds }) => seconds ?? []);
  const headers: Record<string, string> = waits.length > 0 ? { 'Retry-After': `${Math.max(...waits)}` } : {};
  const replyTo = ({ id = null, error }: Refusal): object => ({ jsonrpc: '2.0', id, error });
  const refusals = refused.filter(({ id }) => id !== undefined).map(replyTo);
  if (admitted.length > 0) return { body: admitted, refusals, headers };
  // A notification gets no JSON-RPC reply, so only an HTTP error can refuse it.
  const status = refused.some(({ outage }) => outage) ? 503 : refusals.length > 0 ? 200 : 429;
  const answer = json(status, batch && refusals.length > 0 ? refusals : replyTo(refused[0]), headers);
  return { answer, body: admitted, refusals, headers };
}
