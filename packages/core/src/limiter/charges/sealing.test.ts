import { expect, test, vi } from 'vitest';
import { seal, unseal } from './sealing.js';

test('texts of any length open again, after their pad has been let go too', async () => {
  const texts = Array.from({ length: 300 }, (_, index) => `clé ${index} `.padEnd(index % 50 ? 1500 : 20_000, 'x'));
  const sealed = await Promise.all(texts.slice(0, 20).map(seal));
  for (const text of texts.slice(20)) sealed.push(await seal(text));
  expect(await Promise.all(sealed.map(unseal))).toEqual(texts);
});

test('no part of a pad hides two texts, even when they come at once', async () => {
  const zeros = '\0'.repeat(48);
  const sealed: string[] = [];
  for (let burst = 0; burst < 100; burst++) sealed.push(...(await Promise.all(Array(10).fill(zeros).map(seal))));
  const blocks = sealed.flatMap((text) => text.split('.')[2].match(/.{16}/g));
  expect(new Set(blocks).size).toBe(4000);
});

test('hundreds of keys share one call to Web Crypto', async () => {
  const encrypt = vi.spyOn(crypto.subtle, 'encrypt');
  for (let key = 0; key < 500; key++) await unseal(await seal(`["","user-${key}"]`));
  expect(encrypt.mock.calls.length).toBeLessThanOrEqual(1);
  encrypt.mockRestore();
});
