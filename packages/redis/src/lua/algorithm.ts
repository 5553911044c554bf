/**
 * An algorithm as pieces of Lua, which a script pastes in, because a call costs more than the arithmetic.
 * `@` ends the name of a variable that each item has for itself. A script replaces it with the item's number.
 *
 * Every piece sees `now`, and the item's `count@`, `limit@`, `capacity@`, `period@`, `offset@` and `cost@`.
 */
export interface LuaAlgorithm {
  /** Functions and tables that the pieces share, declared once. */
  readonly prelude: string;
  /** The variables that hold a count's state between `load` and `save`. */
  readonly state: readonly string[];
  /** Sets the state from `values[count@]`, and `readable@` to whether that worked. */
  readonly load: string;
  /** Declares `used@`, and whatever else `charge` and `refund` need. Changes no state. */
  readonly read: string;
  /** Follows `read` for an algorithm whose old state is too long for the reply. */
  readonly report: string;
  /** Adds `amount`, which is above 0. */
  readonly charge: string;
  /** Hands back up to `cost@` of the charge that `markEra@` and `markTotal@` name. */
  readonly refund: string;
  readonly clear: string;
  /** Leaves the changed state in `values[count@]`, and in `expiries[count@]` any new end of its key. */
  readonly save: string;
}

/** The first byte of a stored value. */
export const FORMAT = 1;

/** In a reply, the one byte that stands for a count that does not exist, or that the script cannot read. */
export const MISSING = 0;
export const UNREADABLE = 255;

/** Lua that says whether the numbers are all whole, at least 0, and of a size that a state can have. */
export const areWhole = (names: readonly string[]): string =>
  `${names.map((name) => `${name} >= 0`).join(' and ')}
    and ${names.map((name) => `${name} % 1`).join(' + ')} == 0
    and ${names.join(' + ')} < 2 ^ 55`;

/** What a {@link packedAlgorithm} adds to its arithmetic. */
interface Packed extends Pick<LuaAlgorithm, 'prelude' | 'read' | 'charge' | 'refund'> {
  /** In the order stored. */
  readonly fields: readonly string[];
  /** Declares `expiresAt`, which may be late but never early. */
  readonly expiresAt: string;
  /** May put `expiresAt` off, when the key's TTL has to be renewed anyway. */
  readonly prolong?: string;
}

/** An algorithm whose state is a few doubles in one value, after the format and the time at which its TTL ends. */
export function packedAlgorithm({ fields, expiresAt, prolong = '', ...arithmetic }: Packed): LuaAlgorithm {
  const state = ['keptUntil@', ...fields];
  const layout = `'<B${'d'.repeat(state.length)}'`;
  const clear = `${state.join(', ')} = ${state.map(() => 0).join(', ')}`;
  return {
    ...arithmetic,
    state,
    report: '',
    clear,
    load: `
      local value, format = values[count@], nil
      if #value == ${1 + 8 * state.length} then
        format, ${state.join(', ')} = unpackFrom(${layout}, value)
      elseif value == MISSING then
        format, ${state.join(', ')} = FORMAT, ${state.map(() => 0).join(', ')}
      end
      readable@ = format == FORMAT and ${areWhole(state)}
      if not readable@ then old[count@], values[count@] = UNREADABLE, UNREADABLE end`,
    save: `
      ${expiresAt}
      if expiresAt <= now then
        values[count@], deletes = MISSING, true
      else
        if clock then
          keptUntil@, expiries[count@], renews = 0, expiresAt, true
        elseif expiresAt > keptUntil@ then
          ${prolong}
          keptUntil@, expiries[count@], renews = expiresAt, expiresAt, true
        end
        values[count@] = pack(${layout}, FORMAT, ${state.join(', ')})
      end`,
  };
}
