/** How refusals join the server's response to the rest of a batch. `undefined` for an HTTP error, which stands. */
export function mergeKind(status: number, contentType: unknown): 'events' | 'json' | undefined {
  if (status === 200 && String(contentType).startsWith('text/event-stream')) return 'events';
  return status === 200 || status === 202 ? 'json' : undefined;
}

/** Goes ahead of the server's own events. */
export function asEvents(refusals: readonly object[]): Uint8Array {
  return new TextEncoder().encode(
    refusals.map((refusal) => `event: message\ndata: ${JSON.stringify(refusal)}\n\n`).join(''),
  );
}

/** The server's body is one reply, an array of them, or, for notifications, nothing. */
export function mergeJson(status: number, serverBody: string, refusals: readonly object[]): string {
  return JSON.stringify([status === 202 ? [] : JSON.parse(serverBody), refusals].flat());
}
