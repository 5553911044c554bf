import type { Case } from './cases.js';
import type { Measured } from './run-case.js';
import { percentile, type Spread, spreadOf } from './statistics.js';
import { isSluicegate, nameOf } from './workload.js';

/** One contender's calls a second, or bytes a key. Its times are medians over the rounds, in microseconds. */
export interface Figure extends Spread {
  readonly name: string;
  readonly p50: number | undefined;
  readonly p99: number | undefined;
  readonly serverCpu: number | undefined;
}

export interface CaseResult extends Pick<Case, 'id' | 'title' | 'weighs'> {
  /** Each has its ratio to the best peer. */
  readonly ours: (Figure & { readonly ratio: Spread })[];
  /** The best comes first. */
  readonly peers: Figure[];
  /** The peer is a plainer use of Sluicegate, so a ratio under 1 is no loss. */
  readonly againstItself: boolean;
}

const valuesOf = ({ rounds }: Measured): number[] => rounds.map(({ value }) => value);
const medianOf = (measured: Measured): number => percentile(valuesOf(measured), 0.5);

/** Each round is compared with its neighbour in time, and the median of those ratios is taken. */
function ratioOf(top: Measured, bottom: Measured): Spread {
  return spreadOf(valuesOf(top).map((value, index) => value / bottom.rounds[index].value));
}

function figureOf(measured: Measured): Figure {
  const medianTime = (field: 'p50' | 'p99' | 'serverCpu'): number | undefined => {
    const times = measured.rounds.flatMap((round) => round[field] ?? []);
    return times.length > 0 ? spreadOf(times).median : undefined;
  };
  return {
    name: nameOf(measured.workload),
    ...spreadOf(valuesOf(measured)),
    p50: medianTime('p50'),
    p99: medianTime('p99'),
    serverCpu: medianTime('serverCpu'),
  };
}

export function summarize({ id, title, weighs, ours }: Case, measured: Measured[]): CaseResult {
  const peers = measured.slice(ours.length).sort((a, b) => (medianOf(b) - medianOf(a)) * (weighs ? -1 : 1));
  return {
    id,
    title,
    weighs,
    againstItself: isSluicegate(peers[0].workload),
    ours: measured.slice(0, ours.length).map((own) => ({ ...figureOf(own), ratio: ratioOf(own, peers[0]) })),
    peers: peers.map(figureOf),
  };
}
