import type { Case, Target } from './cases.js';
import type { Measured } from './run-case.js';
import { OURS, type Ours, percentile, type Workload } from './workload.js';

/** A median, and the least and the most of the rounds. */
export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export interface Figure extends Spread {
  readonly name: string;
  readonly p50: number | undefined;
  readonly p99: number | undefined;
}

/** One line of the table of targets. */
export interface Comparison {
  readonly against: string;
  readonly atLeast: number | undefined;
  readonly atMost: number | undefined;
  readonly ratios: Partial<Record<Ours, Spread>>;
}

export interface CaseResult {
  readonly id: string;
  readonly title: string;
  readonly unit: 'calls/s' | 'bytes';
  readonly figures: Figure[];
  readonly comparisons: Comparison[];
  /** The sliding log's speed as a share of the slower of GCRA and the fixed window. */
  readonly logShare: Spread | undefined;
}

const round = (value: number): number => Number(value.toPrecision(4));

function spreadOf(values: number[]): Spread {
  return { median: round(percentile(values, 0.5)), min: round(Math.min(...values)), max: round(Math.max(...values)) };
}

const valuesOf = ({ rounds }: Measured): number[] => rounds.map(({ value }) => value);
const medianOf = (measured: Measured): number => percentile(valuesOf(measured), 0.5);

/** Each round is compared with its neighbour in time, and the median of those ratios is taken. */
function ratioOf(top: Measured, bottom: Measured | undefined): Spread {
  return spreadOf(valuesOf(top).map((value, index) => value / (bottom?.rounds[index].value ?? 1)));
}

function nameOf({ library, tuning, logLength, keys, inFlight }: Workload, growth: boolean): string {
  if (growth) return `${library}, ${logLength ? `${logLength} entries` : `${keys} keys, ${inFlight} in flight`}`;
  return tuning ? `${library}, ${tuning}` : library;
}

export function summarize({ id, title, targets, growth }: Case, measured: Measured[]): CaseResult {
  const of = (library: Workload['library']): Measured[] =>
    measured.filter(({ workload }) => workload.library === library);
  const ratios = (ratio: (own: Measured[]) => Spread): Comparison['ratios'] =>
    Object.fromEntries(
      OURS.filter((library) => of(library).length > 0).map((library) => [library, ratio(of(library))]),
    );

  function compare({ against, untuned, atLeast, atMost }: Target): Comparison {
    const best = against
      .flatMap(of)
      .filter(({ workload }) => !(untuned && workload.tuning))
      .sort((a, b) => medianOf(b) - medianOf(a))
      .at(0);
    return {
      against: best ? nameOf(best.workload, false) : '',
      atLeast,
      atMost,
      ratios: ratios(([own]) => ratioOf(own, best)),
    };
  }

  const figures = measured.map((one): Figure => {
    const latency = (field: 'p50' | 'p99'): number | undefined =>
      one.rounds[0][field] &&
      round(
        percentile(
          one.rounds.map((each) => each[field] as number),
          0.5,
        ),
      );
    return {
      name: nameOf(one.workload, growth !== undefined),
      ...spreadOf(valuesOf(one)),
      p50: latency('p50'),
      p99: latency('p99'),
    };
  });
  const unit = measured[0].workload.mode === 'bytes' ? 'bytes' : 'calls/s';
  const comparisons = growth
    ? [
        {
          against: 'time for a call',
          atLeast: undefined,
          atMost: growth.atMost,
          ratios: ratios(([small, large]) => ratioOf(small, large)),
        },
      ]
    : targets.map(compare);
  const [log] = of('slidingLog');
  const [slower] = [...of('gcra'), ...of('fixedWindow')].sort((a, b) => medianOf(a) - medianOf(b));
  return {
    id,
    title,
    unit,
    figures,
    comparisons,
    logShare: log && !growth && unit !== 'bytes' ? ratioOf(log, slower) : undefined,
  };
}

/** Targets bind GCRA and the fixed window, unless the case is the log's own. `undefined` when there is no target. */
export function isMet({ atLeast, atMost, ratios }: Comparison): boolean | undefined {
  if (atLeast === undefined && atMost === undefined) return undefined;
  const bound = ratios.gcra ? [ratios.gcra, ratios.fixedWindow] : [ratios.slidingLog];
  return bound.every(
    (ratio) => ratio === undefined || (ratio.median >= (atLeast ?? 0) && ratio.median <= (atMost ?? Infinity)),
  );
}
