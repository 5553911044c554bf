import type { Count } from './model/batch.js';
import type { Item } from './model/request.js';
import type { Sha256 } from './model/store.js';

/** Characters of base64url kept from a SHA-256 digest: 132 bits. */
const DIGEST_LENGTH = 22;

/** Text without these is its own JSON, which a template writes in a quarter of the time. */
const NEEDS_ESCAPE = /[^ !#-[\]-~]/;

/** The text whose digest stands for a partition and a key. JSON keeps lone surrogates apart, which UTF-8 would not. */
export function secretOf(partition: string, key: string): string {
  const isPlain = !NEEDS_ESCAPE.test(key) && (partition === '' || !NEEDS_ESCAPE.test(partition));
  return isPlain ? `["${partition}","${key}"]` : JSON.stringify([partition, key]);
}

/**
 * The names to store counts under, such as `api|token|gcra:60000|k49WFcTsVOVAGY6GpWz1W3`. They hold no key's text.
 *
 * @example
 * const names = countNames(batch.counts, (text) => hash('sha256', text, 'base64url'));
 */
export function countNames(counts: readonly Count[], sha256: Sha256): string[] {
  const digests = new Array<string>(counts.length);
  const names = new Array<string>(counts.length);
  for (let place = 0; place < counts.length; place++) {
    const { terms, partition, key, sameDigestAs } = counts[place];
    if (sameDigestAs >= 0) digests[place] = digests[sameDigestAs];
    else digests[place] = terms.digested ? key : sha256(secretOf(partition, key)).slice(0, DIGEST_LENGTH);
    names[place] = `${terms.series}|${digests[place]}`;
  }
  return names;
}

/**
 * {@link countNames} by Web Crypto, which every runtime has.
 *
 * @example
 * const names = await countNamesAsync(batch.counts);
 */
export async function countNamesAsync(counts: readonly Count[]): Promise<string[]> {
  const secrets = new Set(counts.map(({ partition, key }) => secretOf(partition, key)));
  const digests = new Map(await Promise.all([...secrets].map(async (text) => [text, await webSha256(text)] as const)));
  return countNames(counts, (text) => digests.get(text) as string);
}

/** The part of a count's name that stands for this partition and key. */
export async function digestOf(partition: string, key: string, sha256: Sha256 | undefined): Promise<string> {
  return (await (sha256 ?? webSha256)(secretOf(partition, key))).slice(0, DIGEST_LENGTH);
}

/** 32 bits of an item's partition and key, which are the same in every process. */
export function fingerprintOf({ terms, partition, key }: Item | Count): number {
  if (terms.digested !== undefined) return terms.digested.fingerprint;
  const text = partition + key;
  let hash = partition.length;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x9e3779b1);
  return hash >>> 0;
}

async function webSha256(text: string): Promise<string> {
  return toBase64url(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))));
}

export function toBase64url(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at++) binary += String.fromCharCode(bytes[at]);
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
