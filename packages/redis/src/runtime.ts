// All that the store takes from Node. The `workerd` and `edge-light` export conditions put `runtime.workerd.ts` in its place.
import { Buffer } from 'node:buffer';
import { hash, randomBytes } from 'node:crypto';
import { scheduler, setTimeout } from 'node:timers/promises';

export const sha256 = (text: string): string => hash('sha256', text, 'base64url');
export const sha1 = (text: string): string => hash('sha1', text);
export const randomName = (): string => randomBytes(12).toString('base64url');

export const toHex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** This is `setImmediate`. It and the two below have forms that test tools leave alone when they fake timers. */
export const nextTurn = (): Promise<void> => scheduler.yield();
export const sleep = (ms: number): Promise<void> => scheduler.wait(ms);
/** A sleep that does not keep the process alive. */
export const idle = (ms: number): Promise<void> => setTimeout(ms, undefined, { ref: false });
