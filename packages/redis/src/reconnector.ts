import type { Connection, RedisDriver, Trouble } from './drivers/driver.js';
import { pause } from './drivers/reconnecting.js';

/** The least time between two looks at a connection, and so between two reconnections. */
const LEAST_PAUSE_MS = 1000;
/** With the timeout that began the watch, a connection has been silent for three. */
const SILENT_LOOKS = 2;
/** How long the store looks for a writable server after one refused write. The next refusal starts it again. */
const READ_ONLY_LOOKS = 10;

const heardNothing = (before: Connection, after: Connection): boolean =>
  before.socket === after.socket && before.heard === after.heard;

/**
 * Gets a client off a connection that is read-only or silent, where it would stay for good. The client is the
 * application's, so a connection is dropped only when that repeats none of its commands, and a new one is seen to work.
 * While all is well, nothing here runs.
 */
export class Reconnector {
  readonly #driver: RedisDriver;
  readonly #watched: Record<Trouble, Set<string>> = { 'read-only': new Set(), silent: new Set() };
  /** The shortest silence that was ever reported, which is a limiter's timeout. */
  #timeoutMs = Infinity;

  constructor(driver: RedisDriver) {
    this.#driver = driver;
  }

  /** Returns what the user must do, if the store cannot reconnect. */
  onReadOnly(node: string): string | undefined {
    return this.#report('read-only', node, (connection) => this.#watchReadOnly(node, connection));
  }

  /** Returns what the user must do, if the store cannot reconnect. */
  onSilence(node: string, silentMs: number): string | undefined {
    const cause = this.#driver.causeOfSilence?.();
    if (cause !== undefined || silentMs === 0) return cause;
    this.#timeoutMs = Math.min(this.#timeoutMs, silentMs);
    return this.#report('silent', node, (connection) => this.#watchSilence(node, connection));
  }

  #report(trouble: Trouble, node: string, watch: (connection: Connection) => Promise<void>): string | undefined {
    const connection = this.#driver.connectionTo(node, trouble);
    if (connection === undefined) return undefined;
    const watched = this.#watched[trouble];
    if (!watched.has(node)) {
      watched.add(node);
      // Nobody awaits a watch, and the calls have their error already. The next report starts another.
      const end = (): boolean => watched.delete(node);
      watch(connection).then(end, end);
    }
    return adviceOn(connection, trouble);
  }

  async #watchReadOnly(node: string, { socket }: Connection): Promise<void> {
    const isSame = (connection: Connection): boolean => connection.socket === socket;
    for (let look = 0; look < READ_ONLY_LOOKS; look++) {
      const connection = this.#driver.connectionTo(node, 'read-only');
      if (connection === undefined || !isSame(connection)) return;
      await this.#replace('read-only', node, connection, LEAST_PAUSE_MS, isSame);
      await pause(LEAST_PAUSE_MS);
    }
  }

  /** Goes on through reconnections, since a handshake can go silent too, and no call may come to report it. */
  async #watchSilence(node: string, first: Connection): Promise<void> {
    const pauseMs = Math.max(this.#timeoutMs, LEAST_PAUSE_MS);
    for (let last = first, silentLooks = 0; ; ) {
      await pause(pauseMs);
      const connection = this.#driver.connectionTo(node, 'silent');
      if (connection === undefined || (connection.isReady && !connection.awaitsReply)) return;
      if (heardNothing(last, connection)) silentLooks++;
      else if (last.isReady && last.socket === connection.socket) return;
      else silentLooks = 0;
      last = connection;
      if (silentLooks < SILENT_LOOKS) continue;
      await this.#replace('silent', node, connection, pauseMs, (later) => heardNothing(connection, later));
    }
  }

  async #replace(
    trouble: Trouble,
    node: string,
    connection: Connection,
    roundTripMs: number,
    isStillUseless: (later: Connection) => boolean,
  ): Promise<void> {
    // A cluster may have promoted another node, and the client then closes this connection by itself.
    if (!connection.isInUse) connection.refreshNodes();
    if (connection.socket === undefined || connection.obstacle !== undefined) return;
    // Without this trial, a client that allows itself only a few attempts could spend them all, and close for good.
    if (!(await connection.newOneWorks(2 * roundTripMs))) return;
    const later = this.#driver.connectionTo(node, trouble);
    if (later !== undefined && isStillUseless(later) && !later.isInUse) later.drop();
  }
}

function adviceOn(connection: Connection, trouble: Trouble): string | undefined {
  if (connection.obstacle !== undefined)
    return `the store cannot replace this connection, since ${connection.obstacle}`;
  if (!connection.isInUse) return undefined;
  const option = connection.optionFor(trouble);
  return `the store cannot replace this connection while the application's own commands are pending on it. Give the store a client of its own${option ? `, or set ${option}` : ''}`;
}
