import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Driver } from './drivers/driver.js';
import { loopbackDriver } from './drivers/loopback.js';
import { checkAdmissions } from './limits.js';
import type { Assignment, Command, Ready } from './worker.js';
import { nameOf, type Round, type Workload } from './workload.js';

/** A worker, as the main process sees it. No round leaves here with its admissions unchecked. */
export class ContenderProcess {
  readonly #workload: Workload;
  readonly #child: ChildProcess;
  /** Requests come from the main process, so that making them is not the contender's work. */
  #sendRequests: Driver | undefined;

  constructor(workload: Workload) {
    this.#workload = workload;
    // JSON would turn `keys: Infinity` into null.
    this.#child = fork(new URL('worker.js', import.meta.url), { execArgv: ['--expose-gc'], serialization: 'advanced' });
  }

  async start(url: string): Promise<void> {
    const { port } = await this.#ask<Ready>({ workload: this.#workload, url });
    if (port !== undefined) this.#sendRequests = loopbackDriver(port, this.#workload);
  }

  /** Calls each key once, so that the rounds find it in the store. */
  async fill(): Promise<void> {
    const { keys } = this.#workload;
    if (keys === Infinity) return;
    const round = await (this.#sendRequests?.(Infinity, keys) ?? this.#ask<Round>('fill'));
    checkAdmissions({ ...this.#workload, admits: undefined }, round);
  }

  async weigh(): Promise<Round> {
    const round = await this.#ask<Round>('weigh');
    checkAdmissions(this.#workload, round);
    return round;
  }

  async run(ms: number): Promise<Round> {
    const round = await (this.#sendRequests?.(ms, Infinity) ?? this.#ask<Round>({ runMs: ms }));
    checkAdmissions(this.#workload, round);
    return round;
  }

  async stop(): Promise<void> {
    if (this.#child.kill()) await once(this.#child, 'exit');
  }

  #ask<Answer>(message: Assignment | Command): Promise<Answer> {
    const child = this.#child;
    return new Promise((resolve, reject) => {
      const died = (): void => reject(new Error(`the process of ${nameOf(this.#workload)} died`));
      child.once('exit', died).once('message', (answer) => {
        child.off('exit', died);
        resolve(answer as Answer);
      });
      child.send(message, (error) => error && died());
    });
  }
}
