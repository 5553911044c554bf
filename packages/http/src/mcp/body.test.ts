import { expect, test } from 'vitest';
import { UnreadableBody } from './answers.js';
import { readText } from './body.js';

const limit = { bytes: 100, message: 'too long' };

test('a character may span chunks, and a source may reuse its buffer', async () => {
  function* byteByByte(text: string) {
    const chunk = Buffer.alloc(1);
    for (const byte of Buffer.from(text)) yield chunk.fill(byte);
  }
  expect(await readText(byteByByte('{"clé":12}'), limit)).toBe('{"clé":12}');
});

test('chunks that are not bytes make the body unreadable', async () => {
  await expect(readText(['{', '}'] as any, limit)).rejects.toBeInstanceOf(UnreadableBody);
});
