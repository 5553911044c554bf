/** One call of a script. */
export interface ScriptCall {
  readonly command: 'EVAL' | 'EVALSHA';
  /** The script's text, or its SHA-1. */
  readonly script: string;
  /** The keys are the driver's prefix, then this hash tag, and then each name. Both are ASCII. */
  readonly tag: string;
  readonly names: readonly string[];
  /** The script's one argument. The driver must copy it before it returns. */
  readonly program: Buffer;
}

/** All that the store needs of a Redis client. */
export interface RedisDriver {
  /** Starts every key: the client's own prefix, and then the store's. */
  readonly prefix: string;
  /** On a cluster, names the primary that has the keys with this hash tag. `undefined` for a single server. */
  readonly nodeOf: ((tag: string) => string) | undefined;
  evaluate(call: ScriptCall): Promise<Uint8Array>;
}
