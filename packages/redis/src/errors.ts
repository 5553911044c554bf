const COMMANDS = 'eval evalsha time mget exists getrange set setrange pexpire pexpireat'.split(' ');

/** A `sendCommand` may reject with anything, and under Jest even an error may be of another realm. */
export const messageOf = (error: unknown): string => String((error as Error | undefined)?.message ?? error);

export function isMissingScript(error: unknown): boolean {
  // Valkey GLIDE has a word of its own.
  return /NOSCRIPT|NoScriptError/.test(messageOf(error));
}

/**
 * What a node-redis cluster does not wait out: a slot on the move, an election, and its own closing of a demoted
 * primary's connection. After such a closing the batch may have run, and it then gets the reply that was remembered.
 */
export function isTransient(error: unknown): boolean {
  return /^(TRYAGAIN |CLUSTERDOWN |Disconnects client)/.test(messageOf(error));
}

/** A cluster's replica redirects a write, and its client gives that up only if it led back to the replica. */
export function isFromReplica(error: unknown, isCluster: boolean): boolean {
  return (isCluster ? /\b(READONLY|MOVED)\b/ : /\bREADONLY\b/).test(messageOf(error));
}

/** Advice for an error that comes of how the server or the client is set up. */
export function adviceFor(error: unknown, isCluster: boolean): string | undefined {
  const message = messageOf(error);
  // Redis words a refusal inside a script differently before and since 7.2.
  if (/NOPERM|can't run this command|no permissions to run/.test(message) && !message.includes('refused TIME')) {
    const grant = `ACL SETUSER <user> ${COMMANDS.map((command) => `+${command}`).join(' ')}`;
    return `the user needs these commands on the store's keys: ${grant}`;
  }
  // An older server knows no SET with PXAT.
  if (/@user_script.*ERR syntax error/.test(message)) return 'the store needs Redis 6.2 or later';
  if (!isCluster && /\b(CROSSSLOT|MOVED)\b/.test(message)) {
    return "the server is a cluster. If this one address serves all its slots, put a hash tag in prefix, such as prefix: '{sluicegate}:'. Otherwise use a cluster client";
  }
  return undefined;
}

export function withAdvice(error: unknown, advice: string | undefined): unknown {
  if (advice === undefined) return error;
  return new Error(`${messageOf(error).replace(/\.$/, '')}: ${advice}`, { cause: error });
}
