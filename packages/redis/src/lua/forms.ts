// The three ways through a batch's runs. `protocol.ts` describes the bytes that they read.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, hasMark, ROLE_CODES } from '@sluicegate/core/internal';
import { HEADER, PLACES, PLACES_BYTES, STRETCH_HEAD, TERMS, TERMS_BYTES } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName, admit, type Step, saveIfChanged } from './admission.js';
import type { LuaAlgorithm } from './algorithm.js';
import { type Form, renderScript } from './script.js';

/** What a straight-line script is made for: the algorithm and the role of each item. */
export type Shape = readonly (readonly [AlgorithmName, Role])[];

const scoped = (statements: string): string => (statements.trim() === '' ? '' : `do\n${statements}\nend`);

/** With more counts than this, copying a whole reply into Lua costs more than a command does. */
const LONG_BATCH = 16;

const HEADER_FIELDS = 'serial, now, notBefore, deadline, replyTtl, lastPacked, stretchesEnd';

/** For a batch with any number of counts. */
const ofBatch = (runs: string): Form => ({
  fetch: `local ${HEADER_FIELDS}, at = unpackFrom('${HEADER}', program)
    local old
    if lastPacked > ${LONG_BATCH} then
      -- The remembered reply is probably long too, so only its start is read. A count keeps its place in the list.
      old = call('MGET', KEYS[2], unpack(KEYS, 2, lastPacked))
      old[1] = call('GETRANGE', KEYS[1], '0', '15')
      if old[1] == '' then old[1] = false end
    else
      old = call('MGET', unpack(KEYS, 1, lastPacked))
    end`,
  eachPacked: (statements) => `for count = 2, lastPacked do\n${statements.trim()}\nend`,
  runs: `
    for count = lastPacked + 1, #KEYS do old[count] = MISSING end
    local values, expiries = { unpack(old) }, {}
    ${runs}`,
  joined: 'table.concat(old)',
});

const namesIn = (shape: Shape): AlgorithmName[] => shape.map(([name]) => name);

/** Renders something for each item of a shape, with the item's number in place of `@`. */
const eachIn =
  (shape: Shape) =>
  (render: (algorithm: LuaAlgorithm, role: Role) => string, separator = '\n'): string =>
    shape.map(([name, role], index) => render(ALGORITHMS[name], role).replaceAll('@', `${index + 1}`)).join(separator);

/** The variables that an item's terms are unpacked into. */
const termsOf = (role: Role): string =>
  `limit@, capacity@, period@, offset@, cost@, holdUse@${hasMark(role) ? ', markEra@, markTotal@' : ''}`;

/** The same, with `_` for each field that the item does not need. */
const allTermsOf = (role: Role): string => `_, _, ${termsOf(role)}${hasMark(role) ? '' : ', _, _'}`;

/** Applies a run to counts that are loaded into each item's own variables. */
function admitLoaded(shape: Shape): string {
  const each = eachIn(shape);
  return `
    if ${each(() => 'readable@', ' and ')} then
      local repeats = eachRepeats
      ${admit({
        first: (step) => each((algorithm, role) => `${algorithm.read}\n${scoped(step(role, algorithm))}`),
        later: (step) => each((algorithm, role) => scoped(step(role, algorithm))),
      })}
    end`;
}

/** For one run on one count that is not a log, as a lone call makes and most of a cluster's. It has no loops or tables. */
export function loneScript(name: AlgorithmName, role: Role): string {
  const shape: Shape = [[name, role]];
  const each = eachIn(shape);
  const layout = HEADER + STRETCH_HEAD.slice(1) + PLACES + TERMS.slice(1);
  const script = renderScript([name], {
    fetch: `local ${HEADER_FIELDS}, _, eachRepeats, _, _, intentAt, _, _, ${each(() => allTermsOf(role))} = unpackFrom('${layout}', program)
      local old = call('MGET', KEYS[1], KEYS[2])`,
    eachPacked: (statements) => statements.trim().replaceAll('[count]', '[2]'),
    runs: each(
      (algorithm) => `
        local newValue, newExpiry, readable@, changed@, hold@, ${algorithm.state.join(', ')} = old[2]
        ${scoped(algorithm.load)}
        ${admitLoaded(shape)}
        ${saveIfChanged(algorithm)}`,
    ).replaceAll('[count1]', '[2]'),
    joined: 'old[1] .. old[2]',
  });
  // The pieces reach a count through tables, of which this script would use one place each.
  return script.replaceAll('values[2]', 'newValue').replaceAll('expiries[2]', 'newExpiry');
}

/**
 * For runs that all have this shape. Each item has variables of its own, and keeps its count in them for as long as
 * the next run has the same one, as with a workspace that many callers share.
 */
export function straightScript(shape: Shape): string {
  const each = eachIn(shape);
  const runs = `
    ${each(({ state }, role) => `local count@, readable@, changed@, ${termsOf(role)}\nlocal hold@, ${state.join(', ')}`)}
    local loadedTermsAt
    while at < stretchesEnd do
      local runs, eachRepeats, _, termsAt, intentAt, ${each(() => 'next@, step@', ', ')}, nextStretch = unpackFrom('${STRETCH_HEAD}${PLACES.repeat(shape.length)}', program, at)
      at = nextStretch
      for run = 1, runs do
        ${each((algorithm) => `if next@ ~= count@ then\n${saveIfChanged(algorithm)}\nend`)}
        if termsAt ~= loadedTermsAt then
          loadedTermsAt = termsAt
          local from = termsAt
          ${each((_, role) => `${allTermsOf(role)}, from = unpackFrom('${TERMS}', program, from)`)}
        end
        ${each(({ load }) => `if next@ ~= count@ then\ncount@ = next@\n${load}\nend`)}
        ${admitLoaded(shape)}
        ${each(() => 'next@ = next@ + step@')}
      end
    end
    ${each(saveIfChanged)}`;
  return renderScript(namesIn(shape), ofBatch(runs));
}

/** Lua that picks a branch by the number in a variable. Equal branches are one, and a number that has none is an error. */
function choose<Name extends string>(
  variable: string,
  codes: Partial<Record<Name, number>>,
  branch: (name: Name) => string,
): string {
  const namesByBranch = new Map<string, Name[]>();
  for (const name of Object.keys(codes) as Name[]) {
    const statements = branch(name);
    namesByBranch.set(statements, [...(namesByBranch.get(statements) ?? []), name]);
  }
  const branches = [...namesByBranch].map(([statements, names]) => {
    const tests = new Set(names.map((name) => `${variable} == ${codes[name]}`));
    return `${[...tests].join(' or ')} then -- ${names.join(', ')}\n${statements}\n`;
  });
  return `if ${branches.join('elseif ')}else\nerror('unknown ${variable} ' .. ${variable})\nend`;
}

/** For any runs at all. It loops over a run's items, and loads each count again whenever it needs it. */
export function loopingScript(names: readonly AlgorithmName[]): string {
  const codes = Object.fromEntries(names.map((name) => [name, ALGORITHM_CODES[name]]));
  const eachItem = (render: (algorithm: LuaAlgorithm) => string): string => `
    for item = 0, itemCount - 1 do
      local firstCount, step = unpackFrom('<${PLACES}', program, placesAt + ${PLACES_BYTES} * item)
      local count, readable, changed, hold = firstCount + step * run, false, false, false
      local algorithm, role, limit, capacity, period, offset, cost, holdUse, markEra, markTotal = unpackFrom('${TERMS}', program, termsAt + ${TERMS_BYTES} * item)
      ${choose<AlgorithmName>('algorithm', codes, (name) => {
        const algorithm = ALGORITHMS[name];
        return `local ${algorithm.state.join(', ')}\n${algorithm.load}\n${render(algorithm)}`;
      })}
    end`;
  const take = (step: Step, algorithm: LuaAlgorithm): string =>
    `${algorithm.read}\n${choose<Role>('role', ROLE_CODES, (role) => step(role, algorithm))}`;
  const first = (step: Step): string => `
    local readingsBefore, allReadable = readingCount, true
    ${eachItem((algorithm) => `if readable then\n${take(step, algorithm)}\nelse\nallReadable = false\nend`)}
    if not allReadable then
      readingCount = readingsBefore
      break
    end`;
  const later = (step: Step): string =>
    eachItem((algorithm) => `${take(step, algorithm)}\n${saveIfChanged(algorithm)}`);
  const runs = `
    while at < stretchesEnd do
      local runs, eachRepeats, itemCount, termsAt, intentAt, placesAt = unpackFrom('${STRETCH_HEAD}', program, at)
      at = placesAt + ${PLACES_BYTES} * itemCount
      for run = 0, runs - 1 do
        local repeats = eachRepeats
        ${admit({ first, later })}
      end
    end`;
  return renderScript(names, ofBatch(runs.replaceAll('@', '')));
}
