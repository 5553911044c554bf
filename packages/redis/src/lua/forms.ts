// The two ways through a batch's runs. `protocol.ts` describes the bytes that they read.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, hasMark, ROLE_CODES } from '@sluicegate/core/internal';
import { PLACES, PLACES_BYTES, STRETCH_HEAD, TERMS, TERMS_BYTES } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName, admit, type Step, saveIfChanged } from './admission.js';
import type { LuaAlgorithm } from './algorithm.js';
import { renderScript } from './script.js';

/** What a straight-line script is made for: the algorithm and the role of each item. */
export type Shape = readonly (readonly [AlgorithmName, Role])[];

const scoped = (statements: string): string => (statements.trim() === '' ? '' : `do\n${statements}\nend`);

/** Renders something for each item of a shape, with the item's number in place of `@`. */
const eachIn =
  (shape: Shape) =>
  (render: (algorithm: LuaAlgorithm, role: Role) => string, separator = '\n'): string =>
    shape.map(([name, role], index) => render(ALGORITHMS[name], role).replaceAll('@', `${index + 1}`)).join(separator);

/** The variables that an item's terms are unpacked into. */
const termsOf = (role: Role): string => `limit@, capacity@, period@, offset@, cost@${hasMark(role) ? ', markAt@' : ''}`;

/** The same, with `_` for each field that the item does not need. */
const allTermsOf = (role: Role): string => `_, _, ${termsOf(role)}${hasMark(role) ? '' : ', _'}`;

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
      local runs, eachRepeats, _, termsAt, intentAt, leaseIdsAt, ${each(() => 'next@, step@', ', ')}, nextStretch = unpackFrom('${STRETCH_HEAD}${PLACES.repeat(shape.length)}', program, at)
      at = nextStretch
      for run = 0, runs - 1 do
        ${each((algorithm) => `if next@ ~= count@ then\n${saveIfChanged(algorithm)}\nend`)}
        if termsAt ~= loadedTermsAt then
          loadedTermsAt = termsAt
          local from = termsAt
          ${each((_, role) => `${allTermsOf(role)}, from = unpackFrom('${TERMS}', program, from)`)}
        end
        ${each(({ load }) => `if next@ ~= count@ then\ncount@ = next@\n${load}\nend`)}
        if ${each(() => 'readable@', ' and ')} then
          local repeats = eachRepeats
          ${admit({
            first: (step) => each((algorithm, role) => `${algorithm.read}\n${scoped(step(role, algorithm))}`),
            later: (step) => each((algorithm, role) => scoped(step(role, algorithm))),
          })}
        end
        ${each(() => 'next@ = next@ + step@')}
      end
    end
    ${each(saveIfChanged)}`;
  return renderScript(
    shape.map(([name]) => name),
    runs,
  );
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
      local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('${TERMS}', program, termsAt + ${TERMS_BYTES} * item)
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
      local runs, eachRepeats, itemCount, termsAt, intentAt, leaseIdsAt, placesAt = unpackFrom('${STRETCH_HEAD}', program, at)
      at = placesAt + ${PLACES_BYTES} * itemCount
      for run = 0, runs - 1 do
        local repeats = eachRepeats
        ${admit({ first, later })}
      end
    end`;
  return renderScript(names, runs.replaceAll('@', ''));
}
