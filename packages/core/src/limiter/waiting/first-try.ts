import { steadyTime } from '../../clock.js';
import { handBacksSoFar, handedBackSince } from '../../layers/hand-backs.js';
import type { Clock } from '../../model/clock.js';
import type { StoreRequest } from '../../model/request.js';
import type { Decision } from '../types.js';
import { Claims } from './claims.js';
import { type Line, nextArrival } from './line.js';
import type { WaitCall } from './waiter.js';

/**
 * The question of a waiter that has nobody ahead of it. Most are admitted, and a line costs more than the question. So
 * it gets one only if it is not, or if another waiter comes who must stand behind it.
 */
export class FirstTry {
  /** Settles as the call does. */
  readonly outcome: Promise<Decision>;
  readonly #call: WaitCall;
  readonly #clock: Clock | undefined;
  readonly #openLine: (claims: Claims) => Line;
  readonly #claims = new Claims();
  readonly #handBacks = handBacksSoFar();
  readonly #arrival = nextArrival();
  readonly #startedAt: number;
  readonly #answer: Promise<StoreRequest>;
  #inLine: Promise<Decision> | undefined;

  /** `onEnd` is called when its answer comes, unless it heads a line by then. */
  constructor(call: WaitCall, clock: Clock | undefined, openLine: (claims: Claims) => Line, onEnd: () => void) {
    this.#call = call;
    this.#clock = clock;
    this.#openLine = openLine;
    this.#startedAt = steadyTime(clock);
    this.#answer = this.#claims.ask(call.request, call, []);
    const end = (answer?: StoreRequest): Decision | Promise<Decision> => {
      if (this.#inLine !== undefined) return this.#inLine;
      onEnd();
      return answer?.admitted && !call.signal?.aborted ? call.conclude(answer) : this.headLine();
    };
    this.outcome = this.#answer.then(end, () => end());
  }

  /** Opens its line, which takes the answer as that of its first round. */
  headLine(): Promise<Decision> {
    const call = this.#call;
    const elapsedMs = Math.max(steadyTime(this.#clock) - this.#startedAt, 0);
    const line = this.#openLine(this.#claims);
    this.#inLine = line.join(call, { asked: this.#answer, elapsedMs, arrival: this.#arrival });
    // `outcome` takes this up only once the answer has come.
    this.#inLine.catch(() => {});
    for (const item of call.request.items) {
      if (handedBackSince(this.#handBacks, item)) line.wake(item.terms.bucket, Infinity);
    }
    return this.#inLine;
  }
}
