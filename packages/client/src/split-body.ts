type Body = ReadableStream<Uint8Array>;
type Controller = ReadableStreamDefaultController<Uint8Array>;

/**
 * A body and a copy of it. Either reader draws chunks for both, as with `tee()`. But there the source stays open until
 * both are cancelled, so a server would go on with a stream that its caller has left.
 */
export class SplitBody {
  readonly main: Body;
  readonly copy: Body;
  /** Whether the copy was cut short, because `main` was cancelled or the source failed. */
  isCut = false;
  /** `main` ends only once this has settled. */
  lastWork: Promise<void> | undefined;
  readonly #source: ReadableStreamDefaultReader<Uint8Array>;
  /** Each is `undefined` once its stream takes no more. */
  #toMain: Controller | undefined;
  #toCopy: Controller | undefined;
  #reading: Promise<void> | undefined;

  constructor(body: Body) {
    this.#source = body.getReader();
    const pull = (): Promise<void> => (this.#reading ??= this.#read());
    // With no queue of its own, a stream pulls only for a reader that is waiting.
    const onDemand = { highWaterMark: 0 };
    this.main = new ReadableStream(
      {
        start: (controller) => {
          this.#toMain = controller;
        },
        pull,
        cancel: (reason) => {
          this.#toMain = undefined;
          this.#cutCopy(new DOMException('The response was cancelled', 'AbortError'));
          return this.#source.cancel(reason);
        },
      },
      onDemand,
    );
    this.copy = new ReadableStream(
      {
        start: (controller) => {
          this.#toCopy = controller;
        },
        pull,
        cancel: () => {
          this.#toCopy = undefined;
        },
      },
      onDemand,
    );
  }

  /** Keeps no more chunks for the copy, even if a reader still has it locked. */
  endCopy(): void {
    this.#toCopy?.close();
    this.#toCopy = undefined;
  }

  /** With an error, so that its reader does not take a part for the whole. */
  #cutCopy(error: unknown): void {
    this.isCut ||= this.#toCopy !== undefined;
    this.#toCopy?.error(error);
    this.#toCopy = undefined;
  }

  async #read(): Promise<void> {
    try {
      const { done, value } = await this.#source.read();
      if (done) {
        this.endCopy();
        await this.lastWork;
        this.#toMain?.close();
        return;
      }
      this.#reading = undefined;
      // A reader may change or transfer its chunk.
      this.#toCopy?.enqueue(new Uint8Array(value));
      this.#toMain?.enqueue(value);
    } catch (error) {
      this.#cutCopy(error);
      this.#toMain?.error(error);
    }
  }
}
