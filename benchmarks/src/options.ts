import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { type Case, cases } from './cases.js';
import { type Flood, floods } from './floods/cases.js';
import type { Pace } from './run-case.js';

const FULL_PACE: Pace = { rounds: 11, roundMs: 200 };
const QUICK_PACE: Pace = { rounds: 3, roundMs: 50, warmUpMs: 150 };

export const USAGE: string = `Usage: npm run bench -- [options]
With no option, every case runs, in under 10 minutes. The first run of an SQLite case also compiles better-sqlite3.
  --list                  print the ids of the cases
  --case TEXT             only the cases whose id holds TEXT, such as redis/ or lone; may be repeated
  --quick                 one peer, few keys and short rounds: too short to quote. SQLite runs only if --case names it
  --rounds N              default: ${FULL_PACE.rounds}
  --round-ms N            default: ${FULL_PACE.roundMs}
  --json FILE             also write the results there; with --case, the file keeps its other cases
  --record                write the results to docs/reference/, and rewrite the page, its chart and the README's table
  --soak [--minutes 10]   churn keys and watch memory, instead of the cases`;

export interface Plan extends Pace {
  readonly cases: Case[];
  readonly floods: Flood[];
  readonly floodMs: number;
  readonly soakMinutes: number | undefined;
  /** Where the results go. */
  readonly file: string | undefined;
  /** Only some cases run, so the file's others are kept. */
  readonly keepsOtherCases: boolean;
  readonly publishes: boolean;
  /** Print this and stop. */
  readonly text: string | undefined;
}

function wholeNumber(option: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  const value = Number(text);
  if (Number.isInteger(value) && value >= 1 && value <= most) return value;
  throw new Error(`--${option} must be a whole number from 1 to ${most}, got '${text}'`);
}

/** On a server, filling all the keys would take most of a quick run. */
function shortened(full: Case): Case {
  const keys = Math.min(full.shape.keys, full.shape.store === 'memory' ? 10_000 : 1000);
  return { ...full, shape: { ...full.shape, keys }, peers: full.peers.slice(0, 1) };
}

export function planOf(args: string[]): Plan {
  const flag = { type: 'boolean' } as const;
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: {
      case: { type: 'string', multiple: true },
      rounds: text,
      'round-ms': text,
      quick: flag,
      record: flag,
      soak: flag,
      list: flag,
      help: flag,
      json: text,
      minutes: { type: 'string', default: '10' },
    },
  });
  const { case: texts, quick, record = false, soak, json } = values;
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 1440))
    throw new Error(`--minutes must be above 0 and at most 1440, got '${values.minutes}'`);
  if (record && quick) throw new Error('--quick is too short to record; leave out --quick or --record');
  if (record && json) throw new Error('--record writes to docs/reference/; leave out --json or --record');
  const all = [...cases, ...floods];
  const unmatched = texts?.find((part) => !all.some(({ id }) => id.includes(part)));
  if (unmatched !== undefined) throw new Error(`No case matches '${unmatched}'; --list prints them`);

  const isChosen = ({ id }: { id: string }): boolean =>
    texts?.some((part) => id.includes(part)) ?? !(quick && id.startsWith('sqlite/'));
  const ids = all.filter(isChosen).map(({ id }) => id);
  const pace = quick ? QUICK_PACE : FULL_PACE;
  const recording = new URL(`../../docs/reference/${soak ? 'soak' : 'benchmarks'}.json`, import.meta.url);
  return {
    rounds: wholeNumber('rounds', values.rounds, 1000) ?? pace.rounds,
    roundMs: wholeNumber('round-ms', values['round-ms'], 60_000) ?? pace.roundMs,
    warmUpMs: pace.warmUpMs,
    cases: cases.filter(isChosen).map((one) => (quick ? shortened(one) : one)),
    floods: floods.filter(isChosen),
    floodMs: quick ? 500 : 4000,
    soakMinutes: soak ? minutes : undefined,
    file: record ? fileURLToPath(recording) : json && resolve(process.env.INIT_CWD ?? '', json),
    keepsOtherCases: !soak && texts !== undefined,
    publishes: record,
    text: values.help ? USAGE : values.list ? ids.join('\n') : undefined,
  };
}
