import { type Entrant, OURS, type Ours, type PeerName, type Shape, type Workload } from '../workload.js';

/** Sluicegate itself, as something to compare with. */
const BASELINES = { 'Sluicegate on pg': { onPg: true } } as const;
type Baseline = keyof typeof BASELINES;

/** One line of the table of targets. With no bound, it is only a comparison. */
export interface Target {
  /** Speed is compared with the fastest configuration of these peers, or with a baseline's same algorithm. */
  readonly against?: readonly PeerName[] | Baseline;
  readonly atLeast?: number;
  readonly atMost?: number;
  /** The algorithms that must keep to the bound. */
  readonly binds: readonly Ours[];
}

/** Contenders that are measured together. */
export interface Case {
  readonly id: string;
  readonly title: string;
  /**
   * For growth, the workloads come in pairs, small and large, and the ratio is of their times for a call. For jobs,
   * each is compared with the first.
   */
  readonly measures: 'speed' | 'growth' | 'bytes' | 'jobs';
  /** The peer that is usually the fastest comes first among the peers: a quick run takes no other. */
  readonly workloads: readonly Workload[];
  readonly targets: readonly Target[];
}

interface Heading {
  readonly id: string;
  readonly title: string;
  readonly shape: Shape;
}

const BOUND: readonly Ours[] = ['gcra', 'fixedWindow'];

/** For what stands around a limiter, and costs the same under every algorithm. */
export const GCRA_ONLY: readonly Ours[] = ['gcra'];

export const untuned = (...libraries: Entrant['library'][]): Entrant[] => libraries.map((library) => ({ library }));

function workloadsOf(shape: Shape, entrants: readonly Entrant[]): Workload[] {
  return entrants.map((entrant) => ({ ...shape, ...entrant }));
}

interface PeerCase extends Heading {
  readonly peers: readonly Entrant[];
  readonly atLeast?: number;
  /** Default: those that targets bind. */
  readonly algorithms?: readonly Ours[];
  /** Peers that get a line of their own, with no target. */
  readonly alsoCompared?: readonly Entrant[];
}

export function againstPeers({ id, title, shape, peers, atLeast, algorithms = BOUND, alsoCompared }: PeerCase): Case {
  const targetOn = (entrants: readonly Entrant[]): Target => ({
    against: [...new Set(entrants.map(({ library }) => library as PeerName))],
    binds: BOUND,
  });
  return {
    id,
    title,
    measures: 'speed',
    workloads: workloadsOf(shape, [...untuned(...algorithms), ...peers, ...(alsoCompared ?? [])]),
    targets: [{ ...targetOn(peers), atLeast }, ...(alsoCompared ? [targetOn(alsoCompared)] : [])],
  };
}

interface BaselineCase extends Heading {
  readonly atLeast?: number;
  readonly algorithms?: readonly Ours[];
}

export function againstBaseline(
  baseline: Baseline,
  { id, title, shape, atLeast, algorithms = BOUND }: BaselineCase,
): Case {
  const entrants = algorithms.flatMap((library): Entrant[] => [{ library }, { library, ...BASELINES[baseline] }]);
  const targets: Target[] = [{ against: baseline, atLeast, binds: algorithms }];
  return { id, title, measures: 'speed', workloads: workloadsOf(shape, entrants), targets };
}

interface GrowthCase extends Heading {
  readonly larger: Partial<Shape>;
  readonly atMost?: number;
  readonly algorithms?: readonly Ours[];
}

export function growth({ id, title, shape, larger, atMost, algorithms = OURS }: GrowthCase): Case {
  const workloads = algorithms.flatMap((library): Workload[] => [
    { ...shape, library },
    { ...shape, ...larger, library },
  ]);
  return { id, title, measures: 'growth', workloads, targets: [{ atMost, binds: algorithms }] };
}

interface BytesCase extends Heading {
  readonly peers: readonly Entrant[];
  readonly atMost?: number;
}

export function bytesAKey({ id, title, shape, peers, atMost }: BytesCase): Case {
  const workloads = workloadsOf(shape, [...untuned(...OURS), ...peers]);
  return { id, title, measures: 'bytes', workloads, targets: [{ atMost, binds: BOUND }] };
}
