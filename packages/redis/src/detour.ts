// The store sends on the application's client. While that is silent or read-only it sends on a copy, which is its own to
// drop, and it goes back once the client takes a write. A copy ends with the client. While all is well, nothing runs here.
import type { Batch } from '@sluicegate/core';
import { upsert } from '@sluicegate/core/internal';
import { driverFor, type RedisClient } from './drivers/choose.js';
import { type Copy, ignore, type Link, type Place, type RedisDriver, trialKeyOf } from './drivers/driver.js';
import { messageOf } from './errors.js';
import { idle, sleep } from './runtime.js';
import { trialScript } from './scripts.js';

/** How often a waiting batch looks for a ready link. Several kinds of client have no event for that, or for their end. */
const READY_LOOK_MS = 5;
const END_LOOK_MS = 100;
/** How long a new copy has to connect and take a write. */
const TRIAL_MS = 3000;
/** The time between two trials, of new copies or of the client. */
const REST_MS = 1000;
/** How long a copy that is no longer used stays open for replies. */
const DRAIN_MS = 2000;

export function takesWrite(link: Link, place: Place): Promise<boolean> {
  const call = { script: trialScript(), whole: true, keys: [trialKeyOf(place)], program: new Uint8Array() };
  return link.evaluate(call).then(
    () => true,
    () => false,
  );
}

/** The same copy, but it lets its pending calls finish before it closes. */
function draining(copy: Copy): Copy {
  let pending = 0;
  async function close(): Promise<void> {
    for (let waited = 0; pending > 0 && waited < DRAIN_MS; waited += END_LOOK_MS) await idle(END_LOOK_MS);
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

export class Detour {
  readonly driver: RedisDriver;
  #copy: Copy | undefined;
  #isInTrial = false;
  /** By node, the places where the client must take a write before the store goes back to it. */
  readonly #troubled = new Map<string, Place>();
  /** By slot, the next look. Batches share it, so that they leave in the order that they came. */
  readonly #looks = new Map<number, Promise<unknown>>();

  constructor(driver: RedisDriver) {
    this.driver = driver;
  }

  nodeOf({ slot }: Place): string {
    return (this.#copy ?? this.driver).nodeOf(slot);
  }

  /** The link to send on now, if there is one. */
  readyLink(place: Place): Link | undefined {
    return this.#looks.has(place.slot) ? undefined : this.#look(place);
  }

  /**
   * Batches wait here and not in a client's offline queue. There they could not be withdrawn, and would keep node-redis's
   * `close()` from resolving.
   */
  async waitForLink(place: Place, batch: Batch): Promise<Link> {
    const { slot } = place;
    for (;;) {
      await upsert(this.#looks, slot, () => sleep(READY_LOOK_MS).then(() => this.#looks.delete(slot)));
      if (batch.abandoned) throw new Error('the batch was given up before it had a connection');
      const link = this.#look(place);
      if (link !== undefined) return link;
    }
  }

  #look(place: Place): Link | undefined {
    const { driver } = this;
    const state = driver.state(place.slot);
    if (state === 'closed') throw new Error('the Redis client is closed, or was never opened: call its connect()');
    // ioredis closes itself if a failover is announced while it is asking a Sentinel for the primary.
    if (this.#copy?.state() === 'closed') this.#use(undefined);
    if (this.#copy === undefined && driver.needsCopy) this.#use(driver.copy?.(place));
    if (this.#copy?.state(place.slot) === 'ready') return this.#copy;
    if (state === 'offline') throw new Error('the Redis client is not connected, and its offline queue is turned off');
    return state === 'ready' && this.#copy === undefined && !driver.needsCopy ? driver : undefined;
  }

  /** The link in use was silent or read-only at this place. */
  onTrouble(place: Place): void {
    if (this.#isInTrial || this.driver.state() === 'closed') return;
    this.#isInTrial = true;
    // Nobody awaits a trial, and the calls have their error already. The next report starts another.
    void this.#tryNewCopy(place)
      .catch(ignore)
      .then(() => idle(REST_MS))
      .then(() => {
        this.#isInTrial = false;
      });
  }

  causeOfSilence({ slot }: Place): string | undefined {
    const copy = this.#copy;
    if ((copy ?? this.driver).state(slot) === 'ready') return this.driver.adviceOnSilence?.();
    if (copy === undefined) return 'the client is not connected';
    const error = copy.lastError();
    return `the store's copy of the client is not connected${error === undefined ? '' : `: ${messageOf(error)}`}`;
  }

  async #tryNewCopy(place: Place): Promise<void> {
    const copy = this.driver.copy?.(place);
    if (copy === undefined) return;
    let isOver = false;
    const timeUp = idle(TRIAL_MS).then(() => {
      isOver = true;
      return false;
    });
    const isWanted = (): boolean => !isOver && this.driver.state() !== 'closed';
    while (isWanted() && copy.state(place.slot) === 'connecting') await idle(READY_LOOK_MS);
    const works = isWanted() && (await Promise.race([takesWrite(copy, place), timeUp]));
    if (works && isWanted()) {
      this.#troubled.set(this.nodeOf(place), place);
      this.#use(copy);
    } else copy.close();
  }

  #use(copy: Copy | undefined): void {
    this.#copy?.close();
    this.#copy = copy && draining(copy);
    if (this.#copy === undefined) return;
    void this.#endWithClient(this.#copy);
    if (!this.driver.needsCopy) void this.#goBack(this.#copy);
  }

  async #endWithClient(copy: Copy): Promise<void> {
    while (this.#copy === copy && this.driver.state() !== 'closed') await idle(END_LOOK_MS);
    if (this.#copy === copy) this.#use(undefined);
  }

  /** A silent client leaves its trial unanswered, so no more pile up on it. */
  async #goBack(copy: Copy): Promise<void> {
    const { driver } = this;
    const isWell = async (place: Place): Promise<boolean> =>
      driver.state(place.slot) === 'ready' && takesWrite(driver, place);
    do {
      await idle(REST_MS);
    } while (this.#copy === copy && (await Promise.all([...this.#troubled.values()].map(isWell))).includes(false));
    if (this.#copy !== copy) return;
    this.#troubled.clear();
    this.#use(undefined);
  }
}

const detours = new WeakMap<RedisClient, Detour>();

/** The stores on one client share its copy. */
export function detourFor(client: RedisClient): Detour {
  const detour = detours.get(client) ?? new Detour(driverFor(client));
  detours.set(client, detour);
  return detour;
}
