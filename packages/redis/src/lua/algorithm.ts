import { MARK } from '../protocol.js';
import { areWhole, extendToHold, HOLD_BYTES, packHold, unpackHold } from './stored-values.js';

/**
 * An algorithm as pieces of Lua, which a script pastes in, because making or calling a function costs more than the
 * arithmetic.
 * `@` ends the name of a variable that each item has for itself. A script replaces it with the item's number.
 *
 * Every piece sees `now`, and the item's `count@`, `limit@`, `capacity@`, `period@`, `offset@` and `cost@`.
 */
export interface LuaAlgorithm {
  /** Functions and tables that the pieces share, declared once. */
  readonly prelude: string;
  /** The variables that hold a count's state between `load` and `save`. */
  readonly state: readonly string[];
  /** Sets the state and `hold@` from `values[count@]`, and `readable@` to whether that worked. */
  readonly load: string;
  /** Declares `used@` as of the time `asOf`, and whatever else the later pieces need. Changes no state. */
  readonly read: string;
  /** Follows `read` for an algorithm whose old state is too long for the reply. */
  readonly report: string;
  /** Takes the place of `report` for an item with a mark. */
  readonly reportMarked: string;
  /** Declares `retryAt`, exactly when a cost that does not fit will. The cost is within the capacity. */
  readonly retryAt: string;
  /** Adds `amount`, which is above 0. */
  readonly charge: string;
  /** Refunds up to `cost@ * admitted` of the charge that the item marks. */
  readonly refund: string;
  /** For slots: whether `reportMarked` found the marked lease. */
  readonly isHeld?: string;
  /** For slots: starts that lease again. */
  readonly renew?: string;
  /** Forgets the state and the hold. */
  readonly clear: string;
  /** Leaves the changed state and hold in `values[count@]`, and in `expiries[count@]` any new end of its key. */
  readonly save: string;
  /** For an algorithm whose `save` keeps its counts in a table of its own: writes those that changed. */
  readonly write?: string;
}

/** Declares the fields of the item's mark. */
export const unpackMark: string = `local markId, markTime, markCost, markTotal, markRate = unpackFrom('${MARK}', payload, markAt@)`;

/** Reads a range of a long count into `bytes`, and runs `open`. An empty string or another type of key stays unreadable. */
export const withRange = (from: number, to: number, open: string): string => `
  local bytes = redis.pcall('GETRANGE', KEYS[count@], '${from}', '${to}')
  if type(bytes) == 'string' then
    -- GETRANGE reads a missing key as it does one that was emptied.
    if bytes ~= '' or call('EXISTS', KEYS[count@]) == 0 then ${open} end
  elseif not bytes.err:find('WRONGTYPE') then
    return bytes
  end`;

/** The `load` of a log or of slots. `open` sets the `state` variable, once for each count, and the table `cache` keeps it. */
export const loadList = (state: string, cache: string, open: string): string => `
  ${state} = ${cache}[count@]
  if not ${state} then
    ${open}
    ${cache}[count@] = ${state}
    local stored = ${state} and ${state}.hold
    if stored then old[count@] = string.char(EXTENDED_FORMAT) .. ${packHold('stored')} end
  end
  readable@, hold@ = ${state} ~= nil, ${state} and ${state}.hold
  if not readable@ then old[count@], values[count@] = UNREADABLE, UNREADABLE end`;

/** Adds these numbers to the reply, in place of a long count's old state. */
export const addReading = (...numbers: string[]): string => `
  readingCount = readingCount + 1
  readings[readingCount] = pack('<${'d'.repeat(numbers.length)}', ${numbers.join(', ')})`;

/** What a {@link packedAlgorithm} adds to its arithmetic. */
interface Packed extends Pick<LuaAlgorithm, 'read' | 'retryAt' | 'charge' | 'refund'> {
  /** In the order stored. */
  readonly fields: readonly string[];
  /** What else must be true of the fields, beyond being whole numbers. */
  readonly invariant?: string;
  /** Declares `expiresAt`, which may be late but never early. */
  readonly expiresAt: string;
  /** May extend `expiresAt`, when the key's TTL has to be renewed anyway. */
  readonly prolong?: string;
}

/** An algorithm whose value is a few doubles: after the format byte, the end of its TTL, its fields, and any hold. */
export function packedAlgorithm({ fields, invariant, expiresAt, prolong = '', ...arithmetic }: Packed): LuaAlgorithm {
  const state = ['keptUntil@', ...fields];
  const layout = `'<B${'d'.repeat(state.length)}'`;
  const bytes = 1 + 8 * state.length;
  const clear = `${state.join(', ')} = ${state.map(() => 0).join(', ')}`;
  const isSound = `${areWhole(state)}${invariant ? ` and ${invariant}` : ''}`;
  return {
    ...arithmetic,
    prelude: '',
    state,
    report: '',
    reportMarked: '',
    clear: `${clear}\nhold@ = false`,
    load: `
      local value = values[count@]
      hold@, readable@ = false, true
      if value == MISSING then
        ${clear}
      else
        local format, expected
        if #value == ${bytes} then
          expected = FORMAT
        elseif #value == ${bytes + HOLD_BYTES} then
          ${unpackHold('hold@', 'value', bytes + 1)}
          expected = hold@ and EXTENDED_FORMAT
        end
        if expected then format, ${state.join(', ')} = unpackFrom(${layout}, value) end
        if not (expected and format == expected and ${isSound}) then
          readable@, old[count@], values[count@] = false, UNREADABLE, UNREADABLE
        end
      end`,
    save: `
      ${expiresAt}
      if hold@ then
        ${extendToHold}
        -- A hold comes and goes with a change of length, which takes a whole write and so a new TTL.
        keptUntil@ = 0
      end
      if expiresAt <= now then
        values[count@], usesExpire = MISSING, true
      else
        if clock then
          keptUntil@, expiries[count@], usesSet = 0, expiresAt, true
        elseif expiresAt > keptUntil@ then
          ${prolong}
          keptUntil@, expiries[count@], usesSet = expiresAt, expiresAt, true
        end
        if hold@ then
          values[count@] = pack(${layout}, EXTENDED_FORMAT, ${state.join(', ')}) .. ${packHold('hold@')}
        else
          values[count@] = pack(${layout}, FORMAT, ${state.join(', ')})
        end
      end`,
  };
}
