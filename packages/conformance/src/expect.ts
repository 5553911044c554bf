/** Where two values first differ, in words. */
function difference(actual: unknown, expected: unknown, path: string): string | undefined {
  if (Object.is(actual, expected)) return undefined;
  if (typeof actual !== 'object' || typeof expected !== 'object' || actual === null || expected === null) {
    return `${path} is ${String(actual)}, but must be ${String(expected)}`;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    const found = difference(Reflect.get(actual, key), Reflect.get(expected, key), `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}

/** Throws, naming `what`, unless the two are deeply equal. */
export function expectEqual(what: string, actual: unknown, expected: unknown): void {
  const found = difference(actual, expected, what);
  if (found) throw new Error(found);
}
