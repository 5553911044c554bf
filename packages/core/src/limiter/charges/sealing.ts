// A store inside the process finds a count by its key's text, which a receipt must not show. So it is encrypted with
// AES-CTR, under a secret that lives as long as that store's counts. The receipt's marker vouches for the result.
import { sharedByCopies } from '../../across-copies.js';
import { fromBase64url, toBase64url } from '../../input/base64url.js';

/** Web Crypto answers from another thread, so one call makes the key stream for hundreds of receipts. */
const PAD_BYTES = 16_384;
/** So many pads are kept for unsealing. An older one is made again. */
const PADS_KEPT = 16;

interface Pad {
  /** Its first counter, which is random. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** No byte encrypts twice. */
  used: number;
}

const kept = sharedByCopies<{ secret?: CryptoKey; pads: Pad[]; isFilling?: boolean }>('sealing', { pads: [] });

/** It keeps results and no promise, which on workerd only the first request could wait for. */
async function makePad(counter: Uint8Array<ArrayBuffer>, length: number): Promise<Pad> {
  const made = kept.secret ?? (await crypto.subtle.generateKey({ name: 'AES-CTR', length: 256 }, false, ['encrypt']));
  kept.secret ??= made;
  const stream = crypto.subtle.encrypt({ name: 'AES-CTR', counter, length: 128 }, kept.secret, new Uint8Array(length));
  return { name: toBase64url(counter), bytes: new Uint8Array(await stream), used: 0 };
}

/** Calls that come while the next pad is being made get one of their own, which is no longer than they need. */
async function newPad(length: number): Promise<Pad> {
  const counter = crypto.getRandomValues(new Uint8Array(16));
  if (kept.isFilling || length > PAD_BYTES) return makePad(counter, length);
  kept.isFilling = true;
  const pad = await makePad(counter, PAD_BYTES).finally(() => (kept.isFilling = false));
  pad.used = length;
  kept.pads = [pad, ...kept.pads.slice(0, PADS_KEPT - 1)];
  return pad;
}

function masked(bytes: Uint8Array, pad: Pad, from: number): Uint8Array {
  for (let at = 0; at < bytes.length; at++) bytes[at] ^= pad.bytes[from + at];
  return bytes;
}

export async function seal(text: string): Promise<string> {
  const bytes = new TextEncoder().encode(text);
  let [pad] = kept.pads;
  let from = 0;
  if (pad === undefined || pad.used + bytes.length > PAD_BYTES) pad = await newPad(bytes.length);
  else {
    from = pad.used;
    pad.used += bytes.length;
  }
  return `${pad.name}.${from}.${toBase64url(masked(bytes, pad, from))}`;
}

/** Unless this process sealed it, it rejects or gives nonsense. */
export async function unseal(sealed: string): Promise<string> {
  const [name, place, body] = sealed.split('.');
  const [from, bytes] = [Math.min(Number(place), PAD_BYTES), fromBase64url(body)];
  const pad = kept.pads.find((one) => one.name === name) ?? (await makePad(fromBase64url(name), from + bytes.length));
  return new TextDecoder().decode(masked(bytes, pad, from));
}
