// The two ways through a batch's runs. `protocol.ts` describes the bytes that they read.
import type { Role } from '@sluicegate/core';
import { ALGORITHM_CODES, ROLE_CODES } from '@sluicegate/core/internal';
import { RUN_HEAD, TERMS, TERMS_BYTES } from '../protocol.js';
import { ALGORITHMS, type AlgorithmName, act, admit, check, saveIfChanged } from './admission.js';
import type { LuaAlgorithm } from './algorithm.js';

const block = (statements: string): string => (statements.trim() === '' ? '' : `do\n${statements}\nend`);

/**
 * For runs that all have these algorithms and this role. Each item has variables of its own, and keeps its count
 * in them for as long as the next run has the same one, as with a workspace that many callers share.
 */
export function straightLine(names: readonly AlgorithmName[], role: Role): string {
  const each = (render: (algorithm: LuaAlgorithm) => string, separator = '\n'): string =>
    names.map((name, index) => render(ALGORITHMS[name]).replaceAll('@', `${index + 1}`)).join(separator);
  const marks = role === 'refund' ? 'markEra@, markTotal@' : '_, _';
  const own = `limit@, capacity@, period@, offset@, cost@`;
  return `
    ${each(({ state }) => `local count@, readable@, changed@, ${own}${role === 'refund' ? `, ${marks}` : ''}\nlocal ${state.join(', ')}`)}
    local loadedTermsAt, _
    while at < runsEnd do
      local repeats, _, termsAt, ${each(() => 'next@', ', ')}, nextRun = unpackFrom('${RUN_HEAD}${'H'.repeat(names.length)}', program, at)
      at = nextRun
      ${each((algorithm) => `if next@ ~= count@ then\n${saveIfChanged(algorithm)}\nend`)}
      if termsAt ~= loadedTermsAt then
        loadedTermsAt = termsAt
        ${each(() => `_, _, ${own}, ${marks}, termsAt = unpackFrom('${TERMS}', program, termsAt)`)}
      end
      ${each(({ load }) => `if next@ ~= count@ then\ncount@ = next@\n${load}\nend`)}
      if ${each(() => 'readable@', ' and ')} then
        ${admit(
          each(({ read, report }) => `${read}\n${block(`${report}\n${check(role)}`)}`),
          each((algorithm) => block(act(role, algorithm))),
        )}
      end
    end
    ${each(saveIfChanged)}`;
}

/** Lua that picks a branch by the number in a variable. A number that has none is an error. */
function choose<Name extends string>(
  variable: string,
  codes: Partial<Record<Name, number>>,
  branch: (name: Name) => string,
): string {
  const branches = (Object.keys(codes) as Name[]).map(
    (name) => `${variable} == ${codes[name]} then -- ${name}\n${branch(name)}\n`,
  );
  return `if ${branches.join('elseif ')}else\nerror('unknown ${variable} ' .. ${variable})\nend`;
}

/** For any runs at all. It loops over a run's items, and loads each count again whenever it needs it. */
export function looping(names: readonly AlgorithmName[]): string {
  const codes = Object.fromEntries(names.map((name) => [name, ALGORITHM_CODES[name]]));
  const eachItem = (render: (algorithm: LuaAlgorithm) => string): string => `
    for item = 0, itemCount - 1 do
      local count, readable, changed = unpackFrom('<H', program, countsAt + 2 * item), false, false
      local algorithm, role, limit, capacity, period, offset, cost, markEra, markTotal = unpackFrom('${TERMS}', program, termsAt + ${TERMS_BYTES} * item)
      ${choose<AlgorithmName>('algorithm', codes, (name) => {
        const algorithm = ALGORITHMS[name];
        return `local ${algorithm.state.join(', ')}\n${algorithm.load}\n${render(algorithm)}`;
      })}
    end`;
  const checkAll = `
    local readingsBefore, allReadable = readingCount, true
    ${eachItem(
      ({ read, report }) => `
        if readable then
          ${read}
          ${report}
          if role == ${ROLE_CODES.fit} then -- fit
            ${check('fit')}
          end
        else
          allReadable = false
        end`,
    )}
    if not allReadable then admitted, readingCount = 0, readingsBefore end`;
  const actOnAll = eachItem(
    (algorithm) => `
      ${algorithm.read}
      ${choose<Role>('role', ROLE_CODES, (role) => act(role, algorithm))}
      ${saveIfChanged(algorithm)}`,
  );
  return `
    while at < runsEnd do
      local repeats, itemCount, termsAt, countsAt = unpackFrom('${RUN_HEAD}', program, at)
      at = countsAt + 2 * itemCount
      ${admit(checkAll, actOnAll)}
    end`.replaceAll('@', '');
}
