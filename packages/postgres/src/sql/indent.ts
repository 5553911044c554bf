const CLOSES = /^(END( IF| LOOP)?;?$|ELSE$|ELSIF\b|EXCEPTION\b|\))/;
const OPENS = /(\bTHEN|\bLOOP|^ELSE|^BEGIN|^DECLARE|\(|^FOR .* IN)$/;
const ENDS_STATEMENT = /(;|^)$/;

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
    const isMidStatement = !ENDS_STATEMENT.test(last) && !OPENS.test(last);
    // The declarations end at BEGIN, and the query of a FOR at LOOP.
    const endsHeading = (code === 'BEGIN' && depth === start + 1) || (code === 'LOOP' && isMidStatement);
    if (CLOSES.test(code) || endsHeading) depth = Math.max(depth - 1, 0);
    const continues = isMidStatement && depth > start && !endsHeading && !code.startsWith(')');
    lines.push('  '.repeat(depth + Number(continues)) + line);
    if (OPENS.test(code)) depth++;
    last = code;
  }
  return lines.join('\n');
}
