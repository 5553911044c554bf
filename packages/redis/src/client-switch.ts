// Picks the client to send on. That is the application's client, or the store's own copy of it while the client is silent
// or read-only. The store switches back once the client takes a write, and closes the copy when the client closes.
import type { Batch } from '@sluicegate/core';
import { upsert } from '@sluicegate/core/internal';
import { driverFor, type RedisClient } from './drivers/choose.js';
import {
  type Connection,
  type Copy,
  ignore,
  type KeyLocation,
  probeKeyOf,
  type RedisDriver,
} from './drivers/driver.js';
import { messageOf } from './errors.js';
import { idle, sleep } from './runtime.js';
import { scriptOf } from './scripts.js';

/** Several kinds of client have no event for being ready or closed, so the store polls. */
const READY_POLL_MS = 5;
const CLOSE_POLL_MS = 100;
/** How long a new copy has to connect and take a write. */
const PROBE_TIMEOUT_MS = 3000;
/** The time between two probes, of new copies or of the client. */
const PROBE_INTERVAL_MS = 1000;
/** How long a copy that is no longer used stays open for replies. */
const DRAIN_MS = 2000;

export function takesWrite(connection: Connection, location: KeyLocation): Promise<boolean> {
  // A replica refuses this as a write, and a primary makes no key for an empty value.
  const script = scriptOf("redis.call('SETRANGE', KEYS[1], '0', '')\nreturn ''\n");
  const call = { script, whole: true, keys: [probeKeyOf(location)], payload: new Uint8Array() };
  return connection.evaluate(call).then(
    () => true,
    () => false,
  );
}

/** Wraps a copy so that `close` lets its pending calls finish first. */
function draining(copy: Copy): Copy {
  let pending = 0;
  async function close(): Promise<void> {
    for (let waited = 0; pending > 0 && waited < DRAIN_MS; waited += CLOSE_POLL_MS) await idle(CLOSE_POLL_MS);
    copy.close();
  }
  return {
    ...copy,
    evaluate(call) {
      pending++;
      return copy.evaluate(call).finally(() => pending--);
    },
    close: () => void close().catch(ignore),
  };
}

export class ClientSwitch {
  readonly driver: RedisDriver;
  #copy: Copy | undefined;
  #isProbing = false;
  /** By node, the locations where the client must take a write before the store goes back to it. */
  readonly #failedLocations = new Map<string, KeyLocation>();
  /** By slot, the next poll. Waiting batches share it, so that they keep their order. */
  readonly #polls = new Map<number, Promise<unknown>>();

  constructor(driver: RedisDriver) {
    this.driver = driver;
  }

  nodeOf({ slot }: KeyLocation): string {
    return (this.#copy ?? this.driver).nodeOf(slot);
  }

  /** The connection to send on now, if there is one. */
  readyConnection(location: KeyLocation): Connection | undefined {
    return this.#polls.has(location.slot) ? undefined : this.#readyOrThrow(location);
  }

  /**
   * Batches wait here and not in a client's offline queue. There they could not be withdrawn, and would keep node-redis's
   * `close()` from resolving.
   */
  async waitForConnection(location: KeyLocation, batch: Batch): Promise<Connection> {
    const { slot } = location;
    for (;;) {
      await upsert(this.#polls, slot, () => sleep(READY_POLL_MS).then(() => this.#polls.delete(slot)));
      if (batch.abandoned) throw new Error('the batch was given up before it had a connection');
      const connection = this.#readyOrThrow(location);
      if (connection !== undefined) return connection;
    }
  }

  #readyOrThrow(location: KeyLocation): Connection | undefined {
    const { driver } = this;
    const state = driver.state(location.slot);
    if (state === 'closed') throw new Error('the Redis client is closed, or was never opened: call its connect()');
    // ioredis closes itself if a failover is announced while it is asking a Sentinel for the primary.
    if (this.#copy?.state() === 'closed') this.#use(undefined);
    if (this.#copy === undefined && driver.needsCopy) this.#use(driver.copy?.(location));
    if (this.#copy?.state(location.slot) === 'ready') return this.#copy;
    if (state === 'offline') throw new Error('the Redis client is not connected, and its offline queue is turned off');
    return state === 'ready' && this.#copy === undefined && !driver.needsCopy ? driver : undefined;
  }

  /** Hears that the connection in use was silent or read-only at this location, and tries a new copy. */
  onFailure(location: KeyLocation): void {
    if (this.#isProbing || this.driver.state() === 'closed') return;
    this.#isProbing = true;
    // Nobody awaits a probe, and the calls have their error already. The next failure starts another probe.
    void this.#tryNewCopy(location)
      .catch(ignore)
      .then(() => idle(PROBE_INTERVAL_MS))
      .then(() => {
        this.#isProbing = false;
      });
  }

  causeOfSilence({ slot }: KeyLocation): string | undefined {
    const copy = this.#copy;
    if ((copy ?? this.driver).state(slot) === 'ready') return this.driver.adviceOnSilence?.();
    if (copy === undefined) return 'the client is not connected';
    const error = copy.lastError();
    return `the store's copy of the client is not connected${error === undefined ? '' : `: ${messageOf(error)}`}`;
  }

  async #tryNewCopy(location: KeyLocation): Promise<void> {
    const copy = this.driver.copy?.(location);
    if (copy === undefined) return;
    let isOver = false;
    const timeUp = idle(PROBE_TIMEOUT_MS).then(() => {
      isOver = true;
      return false;
    });
    const isWanted = (): boolean => !isOver && this.driver.state() !== 'closed';
    while (isWanted() && copy.state(location.slot) === 'connecting') await idle(READY_POLL_MS);
    const works = isWanted() && (await Promise.race([takesWrite(copy, location), timeUp]));
    if (works && isWanted()) {
      this.#failedLocations.set(this.nodeOf(location), location);
      this.#use(copy);
    } else copy.close();
  }

  #use(copy: Copy | undefined): void {
    this.#copy?.close();
    this.#copy = copy && draining(copy);
    if (this.#copy === undefined) return;
    void this.#closeWithClient(this.#copy);
    if (!this.driver.needsCopy) void this.#switchBack(this.#copy);
  }

  async #closeWithClient(copy: Copy): Promise<void> {
    while (this.#copy === copy && this.driver.state() !== 'closed') await idle(CLOSE_POLL_MS);
    if (this.#copy === copy) this.#use(undefined);
  }

  /** Each probe waits for the last one's answer, so probes do not pile up on a silent client. */
  async #switchBack(copy: Copy): Promise<void> {
    const { driver } = this;
    const isHealthy = async (location: KeyLocation): Promise<boolean> =>
      driver.state(location.slot) === 'ready' && takesWrite(driver, location);
    const isClientBack = async (): Promise<boolean> =>
      (await Promise.all([...this.#failedLocations.values()].map(isHealthy))).every(Boolean);
    do await idle(PROBE_INTERVAL_MS);
    while (this.#copy === copy && !(await isClientBack()));
    if (this.#copy !== copy) return;
    this.#failedLocations.clear();
    this.#use(undefined);
  }
}

const switches = new WeakMap<RedisClient, ClientSwitch>();

/** The stores on one client share its copy. */
export function switchFor(client: RedisClient): ClientSwitch {
  return upsert(switches, client, () => new ClientSwitch(driverFor(client)));
}
