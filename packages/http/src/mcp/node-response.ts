import type { ServerResponse } from '../node-types.js';
import { destroyIfClosed, nodeWriter, sendInstead } from '../node-writer.js';
import type { Rejection } from '../rejection.js';
import type { Refusal } from './answers.js';
import { asEvents, mergedHeaders, mergeJson, mergeKind } from './merge.js';

/** Sends the whole response. If earlier middleware has flushed the headers, it sends what still can be. */
export function sendAnswer(response: ServerResponse, answer: Rejection, refusals: readonly Refusal[]): void {
  if (destroyIfClosed(response)) return;
  if (response.headersSent) {
    const isStream = mergeKind(response.statusCode, response.getHeader('Content-Type')) === 'events';
    response.end(isStream ? asEvents(refusals) : answer.body);
    return;
  }
  sendInstead(response, answer);
}

/** `writeHead` takes a record, a list of pairs, or one list in which names and values take turns. */
function headerPairs(given: object): [name: string, value: string][] {
  if (!Array.isArray(given)) return Object.entries(given);
  if (Array.isArray(given[0])) return given;
  return given.flatMap((name, at) => (at % 2 === 0 ? [[name, given[at + 1]]] : []));
}

/** The transport writes straight to the response, so the refusals can only be added on the way out. */
export function addRefusals(response: ServerResponse, refusals: readonly Refusal[]): void {
  const { writeHead, write, end, flushHeaders } = response;
  const chunks: Uint8Array[] = [];
  const restore = (): unknown => Object.assign(response, { writeHead, write, end, flushHeaders });
  let held = false;

  /** Lets a stream or an error go on untouched, and holds JSON back until it is whole. */
  function begin(): void {
    const kind = mergeKind(response.statusCode, response.getHeader('Content-Type'));
    held = kind === 'json';
    if (!held) restore();
    if (kind === undefined) return;
    if (!response.headersSent) {
      response.removeHeader('Content-Length');
      for (const [name, value] of Object.entries(mergedHeaders(refusals))) response.setHeader(name, value);
    }
    if (kind === 'events') response.write(asEvents(refusals));
  }

  const relay =
    (method: typeof write | typeof end) =>
    (...args: unknown[]): unknown => {
      if (!held) begin();
      if (!held) return Reflect.apply(method, response, args);
      const [chunk] = args;
      if (typeof chunk === 'string' || chunk instanceof Uint8Array) chunks.push(Buffer.from(chunk));
      const callback = args.find((arg) => typeof arg === 'function') as (() => void) | undefined;
      if (callback) queueMicrotask(callback);
      if (method === write) return true;
      restore();
      const body = mergeJson(response.statusCode, Buffer.concat(chunks).toString(), refusals);
      sendAnswer(response, { status: 200, headers: { 'Content-Type': 'application/json' }, body }, refusals);
      return response;
    };

  Object.assign(response, {
    write: relay(write),
    end: relay(end),
    flushHeaders: () => undefined,
    writeHead(status: number, ...rest: unknown[]) {
      response.statusCode = status;
      const given = headerPairs(rest.find((arg) => typeof arg === 'object') ?? {});
      for (const [name] of given) nodeWriter.removeHeader(response, name);
      for (const [name, value] of given) response.appendHeader(name, value);
      begin();
      return response;
    },
  });
}
