// `runtime.ts` without Node. Web Crypto's digests are asynchronous, and a call is routed by one as it is made.
import { sha1 as sha1Bytes } from '@noble/hashes/legacy.js';
import { sha256 as sha256Bytes } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { toBase64url } from '@sluicegate/core/internal';

const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export const sha256 = (text: string): string => toBase64url(sha256Bytes(utf8(text)));
export const sha1 = (text: string): string => bytesToHex(sha1Bytes(utf8(text)));
export const randomName = (): string => toBase64url(randomBytes(12));

export const toHex = (bytes: Uint8Array): string => bytesToHex(bytes);

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
export const nextTurn = (): Promise<void> => sleep(0);
export const idle = (ms: number): Promise<void> => sleep(ms);
