import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Driver } from './drivers/driver.js';
import { loopbackDriver } from './drivers/loopback.js';
import { checkAdmissions } from './limits.js';
import { sum } from './statistics.js';
import type { Assignment, Command, Ready } from './worker.js';
import { nameOf, type Round, type Workload } from './workload.js';

/** Five digits, since a name's length counts in the bytes of a key. */
let lastName = 10_000;

/** The rounds of several processes as one, which lasts until the last has finished. Their latencies are left out. */
function together(rounds: Round[]): Round {
  if (rounds.length === 1) return rounds[0];
  const calls = sum(rounds.map((round) => round.calls));
  const seconds = Math.max(...rounds.map((round) => round.calls / round.value));
  return { calls, admitted: sum(rounds.map((round) => round.admitted)), value: calls / seconds };
}

/** A contender's workers, as the main process sees them. No round leaves here with its admissions unchecked. */
export class ContenderProcess {
  readonly #workload: Workload;
  readonly #children: ChildProcess[];
  /** Requests come from the main process, so that making them is not the contender's work. */
  #sendRequests: Driver | undefined;

  constructor(workload: Workload) {
    const name = `${++lastName}`;
    this.#workload = workload;
    this.#children = Array.from({ length: workload.processes ?? 1 }, () =>
      fork(new URL('worker.js', import.meta.url), [name], { execArgv: ['--expose-gc'] }),
    );
  }

  async start(url: string): Promise<void> {
    const assignment = { workload: this.#workload, url };
    for (const child of this.#children) {
      const { port } = await this.#ask<Ready>(child, assignment);
      if (port !== undefined) this.#sendRequests = loopbackDriver(port, this.#workload);
    }
  }

  /** Calls each key once, so that the rounds find it in the store. */
  async fill(command: 'fill' | 'weigh'): Promise<Round> {
    const round = await (this.#sendRequests?.(Infinity, this.#workload.keys) ??
      this.#ask<Round>(this.#children[0], command));
    checkAdmissions({ ...this.#workload, admits: undefined }, round);
    return round;
  }

  async run(runMs: number): Promise<Round> {
    const round = this.#sendRequests
      ? await this.#sendRequests(runMs, Infinity)
      : together(await Promise.all(this.#children.map((child) => this.#ask<Round>(child, { runMs }))));
    checkAdmissions(this.#workload, round);
    return round;
  }

  async stop(): Promise<void> {
    await Promise.all(this.#children.map((child) => child.kill() && once(child, 'exit')));
  }

  #ask<Answer>(child: ChildProcess, message: Assignment | Command): Promise<Answer> {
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
