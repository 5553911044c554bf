// The examples in the docs of every earlier release still hold.
import { describe } from 'vitest';
import { testExamples } from './examples.js';
import { read } from './markdown.js';

describe.each(['0.1.0', '0.2.0'])('of release %s', (version) => {
  const released: Record<string, string> = JSON.parse(read(`tests/fixtures/releases/examples-${version}.json`));
  testExamples(
    `released-${version}`,
    Object.entries(released).map(([name, code]) => ({ name, code })),
  );
});
