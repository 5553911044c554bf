/** Outside its strings, JSON has one colon for each name. */
function namesInText(text: string): number {
  let names = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') isInString = !isInString;
    else if (text[at] === ':' && !isInString) names++;
  }
  return names;
}

/** Uses no recursion, since a body may nest deeper than the stack. */
function namesInValue(value: object): number {
  let names = 0;
  const pending = [value];
  const visit = (member: unknown): unknown => typeof member === 'object' && member !== null && pending.push(member);
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (Array.isArray(next)) next.forEach(visit);
    else {
      for (const name of Object.keys(next)) {
        names++;
        visit(next[name as keyof object]);
      }
    }
  }
  return names;
}

/** Whether the text of `value` gives a name twice in one object. `JSON.parse` takes the last, and some parsers the first. */
export function repeatsAName(text: string, value: object): boolean {
  const names = namesInValue(value);
  // Each name ends in a quote and a colon. Counting those gives an upper bound, and is quicker on a large body.
  return (text.match(/"\s*:/g)?.length ?? 0) !== names && namesInText(text) !== names;
}
