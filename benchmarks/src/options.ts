import { parseArgs } from 'node:util';
import { type Case, cases } from './cases.js';
import type { Pace } from './run-case.js';

export const USAGE = `Usage: npm run bench -- [options]
  --store memory|redis|postgres   only this store; may be repeated
  --case TEXT                     only cases whose id holds TEXT; may be repeated
  --quick                         GCRA alone, short rounds, no large cases: under a minute
  --json FILE                     also write the results there
  --soak [--minutes 10]           churn keys and watch memory, instead of the cases
  --list                          print the ids of the cases`;

export interface Plan extends Pace {
  readonly cases: Case[];
  readonly soakMinutes: number | undefined;
  readonly json: string | undefined;
  /** Print this and stop. */
  readonly text: string | undefined;
}

/** GCRA, and the libraries that a target names. On a server, where filling takes long, only their defaults. */
function trimmed(full: Case): Case {
  const named = ['gcra', ...full.targets.flatMap(({ against }) => against)];
  return {
    ...full,
    workloads: full.workloads.filter(
      ({ library, store, tuning }) => named.includes(library) && (store === 'memory' || !tuning),
    ),
  };
}

export function planOf(args: string[]): Plan {
  const [flag, list] = [{ type: 'boolean' }, { type: 'string', multiple: true }] as const;
  const { values } = parseArgs({
    args,
    options: {
      store: list,
      case: list,
      quick: flag,
      soak: flag,
      list: flag,
      help: flag,
      json: { type: 'string' },
      minutes: { type: 'string', default: '10' },
    },
  });
  const stranger = values.store?.find((name) => !cases.some(({ store }) => store === name));
  if (stranger !== undefined) throw new Error(`--store must be memory, redis or postgres, got '${stranger}'`);
  const minutes = Number(values.minutes);
  if (!(minutes > 0 && minutes <= 1440))
    throw new Error(`--minutes must be above 0 and at most 1440, got '${values.minutes}'`);

  let chosen = cases.filter(
    ({ id, store }) =>
      (values.store?.includes(store) ?? true) && (values.case?.some((text) => id.includes(text)) ?? true),
  );
  if (values.quick)
    chosen = chosen.filter(({ slow, targets }) => !slow && targets.some(({ atLeast }) => atLeast)).map(trimmed);
  if (chosen.length === 0)
    throw new Error('No case matches; --list prints them, and --quick leaves out the large ones');
  return {
    ...(values.quick ? { rounds: 3, roundMs: 50, warmUpMs: 100 } : { rounds: 7, roundMs: 300, warmUpMs: 1500 }),
    cases: chosen,
    soakMinutes: values.soak ? minutes : undefined,
    json: values.json,
    text: values.help ? USAGE : values.list ? chosen.map(({ id }) => id).join('\n') : undefined,
  };
}
