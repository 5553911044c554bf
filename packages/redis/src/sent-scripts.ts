import { upsert } from '@sluicegate/core/internal';
import type { Script } from './scripts.js';

/**
 * Knows which scripts each node has been sent, so that a script goes whole the first time. A NOSCRIPT would cost a
 * round trip, in which a later batch could overtake.
 */
export class SentScripts {
  readonly #byNode = new Map<string, Set<Script>>();

  /** Returns whether the script is new to the node. */
  add(node: string, script: Script): boolean {
    const scripts = upsert(this.#byNode, node, () => new Set<Script>());
    return scripts.size < scripts.add(script).size;
  }

  /** For a node that has lost its scripts, or may never have got one. */
  forget(node: string): void {
    this.#byNode.delete(node);
  }
}
