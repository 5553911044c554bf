/** A figure to three digits, such as `12.3k`. */
export function format(value: number): string {
  const [divisor, suffix] = value >= 1e6 ? [1e6, 'M'] : value >= 1e4 ? [1e3, 'k'] : [1, ''];
  return `${Number((value / divisor).toPrecision(value < 1 ? 2 : 3))}${suffix}`;
}

/** Markdown, padded so that it reads in a terminal too. Empty columns are left out. */
export function table(fullHead: string[], fullBody: string[][]): string {
  if (fullBody.length === 0) return 'No run is recorded.';
  const isUsed = (_: string, column: number): boolean => fullBody.some((row) => row[column] !== '');
  const [head, ...body] = [fullHead, ...fullBody].map((row) => row.filter(isUsed));
  const widths = head.map((title, column) => Math.max(title.length, ...body.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [head, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}
