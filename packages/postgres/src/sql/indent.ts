const CLOSES = /^(END( IF| LOOP)?;?$|ELSE$|ELSIF\b|EXCEPTION\b|\))/;
const OPENS = /(\bTHEN|\bLOOP|^ELSE|^BEGIN|^DECLARE|\(|^FOR .* IN)$/;

/**
 * Indents PL/pgSQL by its own blocks, however its pieces were nested in the source, so that the installed functions
 * can be read. It leaves alone whatever is inside a quoted name.
 */
export function indent(text: string, start = 0): string {
  let depth = start;
  let last = '';
  const lines: string[] = [];
  for (const [raw] of text.matchAll(/(?:--.*|'[^']*'|"[^"]*"|[^\n])+/g)) {
    const line = raw.trim();
    if (line === '') continue;
    const code = line.replace(/\s*--[^"]*$/, '');
    const endsHeading =
      (code === 'BEGIN' && depth === start + 1) || (code === 'LOOP' && !/(;|THEN|LOOP|^)$/.test(last));
    if (CLOSES.test(code) || endsHeading) depth = Math.max(depth - 1, 0);
    const continues =
      depth > start && !endsHeading && !/(;|^)$/.test(last) && !OPENS.test(last) && !code.startsWith(')');
    lines.push('  '.repeat(depth + Number(continues)) + line);
    if (OPENS.test(code)) depth++;
    last = code;
  }
  return lines.join('\n');
}
