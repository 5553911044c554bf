import { PriorityQueue } from '../../priority-queue.js';

/** What a line has asked the store, and has yet to hear. */
interface Question {
  readonly priority: number;
  /** It never rejects. */
  readonly heard: Promise<unknown>;
}

/**
 * The questions that are out on one count. A line takes its ranks only when it hears a refusal, and until then a
 * lower priority could take what has been handed back meanwhile.
 */
export class OpenQuestions {
  readonly #open = new PriorityQueue<Question>();
  #allHeard: Promise<unknown> | undefined;

  add(question: Question): void {
    this.#open.add(question, question.priority);
    this.#allHeard = this.#allHeard?.then(() => question.heard) ?? question.heard;
  }

  remove(question: Question): void {
    this.#open.delete(question);
    if (this.#open.first === undefined) this.#allHeard = undefined;
  }

  /** If one has a higher priority, resolves once all that are out now have been heard. */
  above(priority: number): Promise<unknown> | undefined {
    return (this.#open.first?.priority ?? -Infinity) > priority ? this.#allHeard : undefined;
  }
}
