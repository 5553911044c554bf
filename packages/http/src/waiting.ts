// Delays a request that does not fit, for as long as its client stays.

import type { Cost, Decision, Limiter, WaitOptions } from '@sluicegate/core';
import { checkWhole, parseDuration } from '@sluicegate/core/internal';

/** Calls `listener` when a request's client has gone, which may be so already. It may also call it after the response. */
export type OnLeave<Args> = (args: Args, listener: () => void) => void;

/** What a wait rejects with when its client has gone. */
export const CLIENT_LEFT: unique symbol = Symbol('the client left');

/** Each waiting request holds a connection, so their number needs a bound. */
const DEFAULT_MAX_QUEUE = 100;

/** Checks `maxWait` and `maxQueue`, and gives what to call in place of `consume`, or `undefined` if nothing waits. */
export function waitFunction<Args, Subject, Name extends string>(
  owner: string,
  options: { limiter: Limiter<Subject, Name> } & Pick<WaitOptions, 'maxWait' | 'maxQueue'>,
  onLeave: OnLeave<Args>,
): ((subject: Subject, cost: Cost<Name> | undefined, args: Args) => Promise<Decision<Name>>) | undefined {
  if (options.maxWait === undefined) {
    if (options.maxQueue !== undefined) throw new TypeError(`${owner}: maxQueue needs maxWait, or no request waits`);
    return undefined;
  }
  const { limiter, maxQueue = DEFAULT_MAX_QUEUE } = options;
  const maxWait = parseDuration(`${owner}: maxWait`, options.maxWait, 0);
  checkWhole(`${owner}: maxQueue`, maxQueue);
  if (maxWait === 0) return undefined;
  return (subject, cost, args) => {
    const leaving = new AbortController();
    onLeave(args, () => leaving.abort(CLIENT_LEFT));
    return limiter.wait(subject, { cost, maxWait, maxQueue, signal: leaving.signal });
  };
}
