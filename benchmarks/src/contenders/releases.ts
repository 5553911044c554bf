import type { Entrant } from '../workload.js';

interface EntryPoints {
  '': typeof import('sluicegate');
  '/redis': typeof import('sluicegate/redis');
  '/postgres': typeof import('sluicegate/postgres');
}

/** The last release has the same entry points, and everything that its cases use. */
export function load<Path extends keyof EntryPoints>(
  { lastRelease }: Pick<Entrant, 'lastRelease'>,
  path: Path,
): Promise<EntryPoints[Path]> {
  return import(`${lastRelease ? 'sluicegate-0-1' : 'sluicegate'}${path}`);
}
