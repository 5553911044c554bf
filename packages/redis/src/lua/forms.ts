// The two forms of script, which differ in how they visit a batch's runs. `protocol.ts` describes the bytes that they read.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, hasMark, ROLE_CODES, upsert } from '@sluicegate/core/internal';
import { KEY_RANGE, KEY_RANGE_BYTES, SEGMENT, TERMS, TERMS_BYTES } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName, admit, type ItemLua, saveIfChanged } from './admission.js';
import type { LuaAlgorithm } from './algorithm.js';
import { renderScript } from './script.js';

/** What a straight-line script is made for: the algorithm and the role of each item. */
export type Shape = readonly (readonly [AlgorithmName, Role])[];

const scoped = (statements: string): string => statements && `do\n${statements}\nend`;

/** The variables that an item's terms are unpacked into. */
const termsOf = (role: Role): string => `limit@, capacity@, period@, offset@, cost@${hasMark(role) ? ', markAt@' : ''}`;

/**
 * For runs that all have this shape. Each item has variables of its own, and keeps its count in them for as long as
 * the next run has the same count, as with a workspace that many callers share.
 */
export function straightScript(shape: Shape): string {
  const each = (itemLua: ItemLua, separator = '\n'): string =>
    shape.map(([name, role], index) => itemLua(ALGORITHMS[name], role).replaceAll('@', `${index + 1}`)).join(separator);
  const firstPass = (itemLua: ItemLua): string =>
    each((algorithm, role) => `${algorithm.read}\n${scoped(itemLua(algorithm, role))}`);
  const laterPass = (itemLua: ItemLua): string => each((algorithm, role) => scoped(itemLua(algorithm, role)));
  const runs = `
    ${each(({ state }, role) => `local count@, readable@, changed@, ${termsOf(role)}\nlocal hold@, ${state.join(', ')}`)}
    local loadedTermsAt
    while at < segmentsEnd do
      local runs, eachRepeats, _, termsAt, intentAt, leaseIdsAt, ${each(() => 'next@, step@', ', ')}, nextSegment = unpackFrom('${SEGMENT}${KEY_RANGE.repeat(shape.length)}', payload, at)
      at = nextSegment
      for run = 0, runs - 1 do
        ${each((algorithm) => `if next@ ~= count@ then\n${saveIfChanged(algorithm)}\nend`)}
        if termsAt ~= loadedTermsAt then
          loadedTermsAt = termsAt
          local from = termsAt
          ${each((_, role) => `_, _, ${termsOf(role)}${hasMark(role) ? '' : ', _'}, from = unpackFrom('${TERMS}', payload, from)`)}
        end
        ${each(({ load }) => `if next@ ~= count@ then\ncount@ = next@\n${load}\nend`)}
        if ${each(() => 'readable@', ' and ')} then
          local repeats = eachRepeats
          ${admit(firstPass, laterPass)}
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

/** A `switch` on the code in a variable. Equal branches are merged, and an unknown code is an error. */
function switchOn<Name extends string>(
  variable: string,
  codes: Partial<Record<Name, number>>,
  branch: (name: Name) => string,
): string {
  const namesByBranch = new Map<string, Name[]>();
  for (const name of Object.keys(codes) as Name[]) upsert(namesByBranch, branch(name), () => []).push(name);
  const branches = [...namesByBranch].map(([statements, names]) => {
    const tests = new Set(names.map((name) => `${variable} == ${codes[name]}`));
    return `${[...tests].join(' or ')} then -- ${names.join(', ')}\n${statements}\n`;
  });
  return `if ${branches.join('elseif ')}else\nerror('unknown ${variable} ' .. ${variable})\nend`;
}

/** For any runs at all. It loops over a run's items, and loads each count again in every pass. */
export function loopingScript(names: readonly AlgorithmName[]): string {
  const codes = Object.fromEntries(names.map((name) => [name, ALGORITHM_CODES[name]]));
  const eachItem = (render: (algorithm: LuaAlgorithm) => string): string => `
    for item = 0, itemCount - 1 do
      local firstCount, step = unpackFrom('<${KEY_RANGE}', payload, rangesAt + ${KEY_RANGE_BYTES} * item)
      local count, readable, changed, hold = firstCount + step * run, false, false, false
      local algorithm, role, limit, capacity, period, offset, cost, markAt = unpackFrom('${TERMS}', payload, termsAt + ${TERMS_BYTES} * item)
      ${switchOn<AlgorithmName>('algorithm', codes, (name) => {
        const algorithm = ALGORITHMS[name];
        return `local ${algorithm.state.join(', ')}\n${algorithm.load}\n${render(algorithm)}`;
      })}
    end`;
  const byRole = (itemLua: ItemLua, algorithm: LuaAlgorithm): string =>
    `${algorithm.read}\n${switchOn<Role>('role', ROLE_CODES, (role) => itemLua(algorithm, role))}`;
  const firstPass = (itemLua: ItemLua): string => `
    local readingsBefore, allReadable = readingCount, true
    ${eachItem((algorithm) => `if readable then\n${byRole(itemLua, algorithm)}\nelse\nallReadable = false\nend`)}
    if not allReadable then
      readingCount = readingsBefore
      break
    end`;
  const laterPass = (itemLua: ItemLua): string =>
    eachItem((algorithm) => `${byRole(itemLua, algorithm)}\n${saveIfChanged(algorithm)}`);
  const runs = `
    while at < segmentsEnd do
      local runs, eachRepeats, itemCount, termsAt, intentAt, leaseIdsAt, rangesAt = unpackFrom('${SEGMENT}', payload, at)
      at = rangesAt + ${KEY_RANGE_BYTES} * itemCount
      for run = 0, runs - 1 do
        local repeats = eachRepeats
        ${admit(firstPass, laterPass)}
      end
    end`;
  return renderScript(names, runs.replaceAll('@', ''));
}
