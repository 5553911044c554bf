// Runs the code of the login recipe, as the page has it.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { codeIn } from './markdown.js';
import { root } from './shell.js';

const MINUTE = 60_000;
const folder = mkdtempSync(`${root}tests/.recipe-`);
afterAll(() => rmSync(folder, { recursive: true }));

const recipe = codeIn('docs/guides/logins.md').find((code) => code.includes('function logIn')) as string;
const withoutDemonstration = recipe.slice(0, recipe.indexOf('const guesses'));
writeFileSync(`${folder}/login.ts`, `${withoutDemonstration}export { logIn };`);

let logIn: (name: unknown, password: string, address: string) => Promise<string>;
let app: any;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.resetModules();
  ({ logIn, app } = await import(`${folder}/login.ts`));
  return () => vi.useRealTimers();
});

const addressOf = (index: number) => `10.0.${index >> 8}.${index & 255}`;

/** How many of the attempts, made at once, had their password checked. */
async function checked(attempts: number, attempt: (index: number) => Promise<string>) {
  const outcomes = await Promise.all(Array.from({ length: attempts }, (_, index) => attempt(index)));
  return outcomes.filter((outcome) => outcome !== 'locked').length;
}

test('1,000 addresses get 50 guesses at one account', async () => {
  expect(await checked(5000, (index) => logIn('ada', 'guess', addressOf(index % 1000)))).toBe(50);
});

test('one address gets 100 guesses at all accounts', async () => {
  expect(await checked(500, (index) => logIn(`user ${index}`, 'guess', '192.0.2.1'))).toBe(100);
});

test('every spelling that opens an account shares its guesses', async () => {
  const spellings = ['ada', 'ADA', ' ada\t', 'ａｄａ'];
  for (const name of spellings) expect(await logIn(name, 'analytical', '192.0.2.1')).toBe('welcome');
  expect(await checked(40, (index) => logIn(spellings[index % 4], 'guess', '192.0.2.1'))).toBe(5);
});

test('a lock-out grows, refuses the right password too, and spares other addresses', async () => {
  const guesses = () => checked(6, () => logIn('ada', 'guess', '192.0.2.1'));
  expect(await guesses()).toBe(5);
  vi.advanceTimersByTime(15 * MINUTE);
  expect(await guesses()).toBe(5);
  vi.advanceTimersByTime(59 * MINUTE);
  expect(await logIn('ada', 'analytical', '192.0.2.1')).toBe('locked');
  expect(await logIn('ada', 'analytical', '198.51.100.7')).toBe('welcome');
  vi.advanceTimersByTime(MINUTE);
  expect(await logIn('ada', 'analytical', '192.0.2.1')).toBe('welcome');
});

test('successes use up nothing', async () => {
  for (let visit = 0; visit < 200; visit++) expect(await logIn('ada', 'analytical', '192.0.2.1')).toBe('welcome');
});

test.for([undefined, '', ['ada'], 'a'.repeat(10_000)])('a name that cannot be one is only wrong (%#)', async (name) => {
  expect(await logIn(name, 'analytical', '192.0.2.1')).toBe('wrong');
});

test('the form redirects after a failure, and still counts it', async () => {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  async function submit(password: string) {
    const body = new URLSearchParams({ user: 'ada', password });
    const url = `http://127.0.0.1:${server.address().port}/login`;
    return (await fetch(url, { method: 'POST', body, redirect: 'manual' })).headers.get('location');
  }
  expect(await submit('analytical')).toBe('/');
  for (let guess = 0; guess < 5; guess++) expect(await submit('guess')).toBe('/login?wrong');
  expect(await submit('analytical')).toBe('/login?locked');
});
