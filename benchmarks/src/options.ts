import { parseArgs } from 'node:util';
import type { Case } from './cases/case.js';
import type { DistantCase } from './distance/cases.js';
import type { Pace } from './run-case.js';
import { selectCases, selectDistantCases } from './selection.js';
import { OURS } from './workload.js';

export const USAGE = `Usage: npm run bench -- [options]
  --store memory|redis|postgres   only this store; may be repeated
  --case TEXT                     only the case with this id, or else those whose id holds TEXT; may be repeated
  --only ALGORITHM                of ours, only gcra, fixedWindow or slidingLog; may be repeated
  --peer TEXT                     of the other libraries, only those whose name holds TEXT; may be repeated
  --rounds N                      default: 7
  --round-ms N                    default: 250
  --quick                         the targets, with one algorithm, one peer and short rounds: about a minute
  --json FILE                     also write the results there; a run of some cases keeps the file's others
  --soak [--minutes 10]           churn keys and watch memory, instead of the cases
  --list                          print the ids of the cases`;

export interface Plan extends Pace {
  readonly cases: Case[];
  readonly distantCases: DistantCase[];
  /** How long a distant case runs. */
  readonly distantMs: number;
  readonly soakMinutes: number | undefined;
  readonly json: string | undefined;
  /** Only some cases run, so the file's others are kept. */
  readonly keepsOtherCases: boolean;
  /** Print this and stop. */
  readonly text: string | undefined;
}

const FULL_PACE: Pace = { rounds: 7, roundMs: 250 };
const QUICK_PACE: Pace = { rounds: 3, roundMs: 50, warmUpMs: 150 };

function checkChoices(option: string, given: readonly string[] | undefined, choices: readonly string[]): void {
  const unknown = given?.find((name) => !choices.includes(name));
  if (unknown !== undefined) throw new Error(`--${option} must be one of ${choices.join(', ')}, got '${unknown}'`);
}

function wholeNumber(option: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`--${option} must be a whole number from 1 to ${most}, got '${text}'`);
}

export function planOf(args: string[]): Plan {
  const flag = { type: 'boolean' } as const;
  const text = { type: 'string' } as const;
  const list = { type: 'string', multiple: true } as const;
  const { values } = parseArgs({
    args,
    options: {
      store: list,
      case: list,
      only: list,
      peer: list,
      rounds: text,
      'round-ms': text,
      quick: flag,
      soak: flag,
      list: flag,
      help: flag,
      json: text,
      minutes: { type: 'string', default: '10' },
    },
  });
  checkChoices('store', values.store, ['memory', 'redis', 'postgres']);
  checkChoices('only', values.only, OURS);
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 1440))
    throw new Error(`--minutes must be above 0 and at most 1440, got '${values.minutes}'`);

  const { store: stores, case: ids, only: algorithms, peer: peers, quick } = values;
  const selection = { stores, ids, algorithms, peers, quick };
  const [cases, distantCases] = [selectCases(selection), selectDistantCases(selection)];
  const chosenIds = [...cases, ...distantCases].map(({ id }) => id);
  if (chosenIds.length === 0) throw new Error('No case matches; --list prints them, and not all run every algorithm');
  const pace = quick ? QUICK_PACE : FULL_PACE;
  return {
    rounds: wholeNumber('rounds', values.rounds, 1000) ?? pace.rounds,
    roundMs: wholeNumber('round-ms', values['round-ms'], 60_000) ?? pace.roundMs,
    warmUpMs: pace.warmUpMs,
    cases,
    distantCases,
    distantMs: quick ? 500 : 4000,
    soakMinutes: values.soak ? minutes : undefined,
    json: values.json,
    keepsOtherCases: !values.soak && (stores ?? ids ?? algorithms ?? quick) !== undefined,
    text: values.help ? USAGE : values.list ? chosenIds.join('\n') : undefined,
  };
}
