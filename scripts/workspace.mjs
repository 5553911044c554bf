// The published packages and their entry points. The one list of these is the keys of `exports` in packages/*.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** The parts that `sluicegate` itself exports. The others get a subpath. */
export const MAIN_PARTS = ['core', 'memory'];

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const writeManifest = (folder, manifest) =>
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

/** An entry point's `name` is its path in dist/, and its `source` is its path under `sources`. Neither has an extension. */
function readPart(name) {
  const folder = join(root, 'packages', name);
  const manifest = manifestIn(folder);
  const entries = Object.keys(manifest.exports)
    .filter((subpath) => subpath !== './package.json')
    .map((subpath) => {
      const file = subpath === '.' ? 'index' : posix.basename(subpath);
      return { subpath, name: file, source: file };
    });
  return { name, folder, sources: join(folder, 'src'), manifest, entries };
}

export const parts = readdirSync(join(root, 'packages'), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => readPart(entry.name));

const subpathEntries = parts
  .filter((part) => !MAIN_PARTS.includes(part.name))
  .flatMap((part) =>
    part.entries.map(({ subpath, source }) => {
      const name = posix.join(part.name, subpath);
      return { subpath: `./${name}`, name, source: `${part.name}/src/${source}` };
    }),
  );

export const allInOne = {
  name: 'sluicegate',
  folder: join(root, '.'),
  sources: join(root, 'packages'),
  manifest: manifestIn(root),
  entries: [{ subpath: '.', name: 'index', source: 'index' }, ...subpathEntries],
};

export const published = [allInOne, ...parts];

export const holdsCore = ({ name }) => name === 'core' || name === allInOne.name;

/** A part with a `runtime.workerd.ts` has a third build, for these export conditions. The others ask core where they run. */
export const EDGE_CONDITIONS = ['workerd', 'edge-light'];
export const hasEdgeBuild = (target) => target === allInOne || existsSync(join(target.sources, 'runtime.workerd.ts'));
