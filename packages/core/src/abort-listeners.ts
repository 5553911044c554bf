/** A signal searches all of its listeners to add one, so many waiters on one signal share a single listener. */
const shared = new WeakMap<AbortSignal, Set<() => void>>();

function tellAll(this: AbortSignal): void {
  for (const listener of shared.get(this) ?? []) listener();
}

/** Returns the function that stops listening. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = shared.get(signal) ?? new Set();
  if (listeners.size === 0) {
    shared.set(signal, listeners);
    signal.addEventListener('abort', tellAll);
  }
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) signal.removeEventListener('abort', tellAll);
  };
}
