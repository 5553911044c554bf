import type { Engine } from 'sluicegate';

/** The least engine for `createStore`. It ignores expiry. */
export function mapEngine(values = new Map<string, string>()): Engine {
  return {
    transact(keys, step) {
      const { result, writes } = step(keys.map((key) => values.get(key)));
      for (const { key, value } of writes) value === undefined ? values.delete(key) : values.set(key, value);
      return result;
    },
  };
}
