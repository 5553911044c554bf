const COMMANDS = 'eval evalsha time mget exists getrange set setrange pexpire pexpireat'.split(' ');

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : '');

export function isMissingScript(error: unknown): boolean {
  return messageOf(error).includes('NOSCRIPT');
}

/** Adds the cure to an error that has one. */
export function withAdvice(error: unknown): unknown {
  const message = messageOf(error);
  // Redis words a refusal inside a script differently before and since 7.2.
  if (/NOPERM|can't run this command|no permissions to run/.test(message) && !message.includes('refused TIME')) {
    const grant = `ACL SETUSER <user> ${COMMANDS.map((command) => `+${command}`).join(' ')}`;
    return new Error(`${message}. The user needs these commands on the store's keys: ${grant}`, { cause: error });
  }
  return error;
}
