// What the drivers share in finding out whether a connection can be replaced.

/** A strategy is the application's code, which may log or count, so it is asked only once for each socket. */
const retriesBySocket = new WeakMap<object, boolean>();

/** The obstacle of a client whose strategy, the option of this name, gives no delay for the next attempt. */
export function obstacleInStrategy(socket: object, option: string, nextDelay: () => unknown): string | undefined {
  if (!retriesBySocket.has(socket)) {
    try {
      retriesBySocket.set(socket, typeof nextDelay() === 'number');
    } catch {
      retriesBySocket.set(socket, false);
    }
  }
  if (retriesBySocket.get(socket)) return undefined;
  return `the client would stay closed. Give it a ${option} that returns a delay`;
}

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms).unref());

export function succeedsWithin(ms: number, attempt: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const end = (succeeded: boolean) => (): void => {
      clearTimeout(timer);
      resolve(succeeded);
    };
    attempt.then(end(true), end(false));
  });
}
