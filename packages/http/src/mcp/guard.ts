import { type Decision, StoreError } from '@sluicegate/core';
import { type HeldSlots, holdSlots } from '@sluicegate/core/internal';
import { reporter } from '../options.js';
import type { Denial, Rejection } from '../rejection.js';
import { retryAfterSeconds } from '../seconds.js';
import { answerToAll, outageRefusal, type Refusal, UnreadableBody } from './answers.js';
import type { SizeLimit } from './body.js';
import { identify, sizeLimits } from './caller.js';
import { FREE_METHODS, isCounted, type McpMessage, messagesIn } from './messages.js';
import { checkMcpOptions, type McpOptions } from './options.js';

/** What is left of a POST once each message is counted. */
export interface McpVerdict {
  /** Send this, if no message is left for the server. */
  readonly answer?: Rejection;
  /** The body for the server: the one that came, if nothing was refused. */
  readonly body?: unknown;
  /** To be added to the server's response. */
  readonly refusals: readonly Refusal[];
  /** The slots of all the admitted messages, if they have any. They are renewed until the adapter stops that. */
  readonly slots?: HeldSlots | undefined;
}

/** Reads and parses a request's body. */
type ReadBody = (limit: SizeLimit) => Promise<unknown>;

export interface McpGuard<Args extends unknown[]> {
  /** It rejects, with nothing charged, only for the application's own mistakes, such as an option that throws. */
  check(readBody: ReadBody, args: Args): Promise<McpVerdict>;
  /** The requests that went to the handler. One that is routed back here must not be charged again. */
  readonly admitted: WeakSet<object>;
  report(error: unknown): void;
}

export function createMcpGuard<Args extends unknown[], Subject, Name extends string>(
  owner: string,
  options: McpOptions<Args, Subject, Name>,
): McpGuard<Args> {
  checkMcpOptions(owner, options);
  const { limiter, cost, free = FREE_METHODS, code = 429 } = options;
  const { data = (seconds) => ({ retry_after_seconds: seconds }) } = options;
  const sizeLimitOf = sizeLimits(options.maxBodyBytes);
  const report = reporter(options.onError);

  async function check(readBody: ReadBody, args: Args): Promise<McpVerdict> {
    try {
      const caller = await identify(options, args);
      const body = await readBody(sizeLimitOf(caller));
      const counted = messagesIn(body).filter((message) => isCounted(message, free));
      if (counted.length === 0 || caller.kind === 'skipped') return { body, refusals: [] };
      if (caller.kind === 'failed') throw caller.error;
      return await charge(caller.subject, counted, body);
    } catch (error) {
      if (error instanceof UnreadableBody) return { answer: error.answer, refusals: [] };
      throw error;
    }
  }

  async function charge(subject: Subject, counted: McpMessage[], body: unknown): Promise<McpVerdict> {
    const costs = cost === undefined ? [] : await Promise.all(counted.map(async (message) => cost(message)));
    const results = await Promise.allSettled(
      counted.map((_, index) => limiter.consume(subject, { cost: costs[index] })),
    );
    const allowed = results.flatMap((result) =>
      result.status === 'fulfilled' && result.value.allowed ? [result.value] : [],
    );
    try {
      const verdict = allowed.length === counted.length ? { body, refusals: [] } : refuseSome(body, counted, results);
      return Object.assign(verdict, { slots: holdAll(allowed) });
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
  ): McpVerdict {
    const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    for (const error of errors) if (!(error instanceof StoreError)) throw error;
    if (errors.length > 0) report(errors[0]);

    const refused = new Map<unknown, Refusal>();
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

  function refusalOf({ id }: McpMessage, denial: Denial<Name>): Refusal {
    if (denial.reason === 'store-unavailable') return outageRefusal(id);
    const seconds = retryAfterSeconds(denial);
    return { id, error: { code, message: 'Rate limit exceeded', data: data(seconds, denial) }, seconds, outage: false };
  }

  function holdAll(decisions: Decision<Name>[]): HeldSlots | undefined {
    const all = decisions.flatMap((decision) => holdSlots(limiter, decision) ?? []);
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
