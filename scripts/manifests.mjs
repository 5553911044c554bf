// Writes the fields of each published package.json that follow from others. With --check, it fails if any is out of date.
import { allInOne, EDGE_CONDITIONS, hasEdgeBuild, parts, published, writeManifest } from './workspace.mjs';

function entryFields(target) {
  const conditions = (name) => ({
    ...(hasEdgeBuild(target) && Object.fromEntries(EDGE_CONDITIONS.map((edge) => [edge, `./dist/workerd/${name}.js`]))),
    require: `./dist/${name}.cjs`,
    default: `./dist/${name}.js`,
  });
  const subpaths = target.entries.filter(({ subpath }) => subpath !== '.');
  return {
    exports: {
      ...Object.fromEntries(target.entries.map(({ subpath, name }) => [subpath, conditions(name)])),
      './package.json': './package.json',
    },
    // These three serve `moduleResolution: node10`, which does not read `exports`.
    main: './dist/index.cjs',
    types: './dist/index.d.cts',
    typesVersions:
      subpaths.length > 0
        ? { '*': Object.fromEntries(subpaths.map(({ name }) => [name, [`./dist/${name}.d.cts`]])) }
        : undefined,
  };
}

function fieldsOfParts() {
  const merged = (field) =>
    Object.fromEntries(
      parts
        .flatMap(({ manifest }) => Object.entries(manifest[field] ?? {}))
        .filter(([name]) => !name.startsWith('@sluicegate/'))
        .sort(([a], [b]) => (a < b ? -1 : 1)),
    );
  return Object.fromEntries(
    ['dependencies', 'peerDependencies', 'peerDependenciesMeta'].map((field) => [field, merged(field)]),
  );
}

for (const target of published) {
  const manifest = { ...target.manifest, ...entryFields(target), ...(target === allInOne && fieldsOfParts()) };
  if (JSON.stringify(manifest) === JSON.stringify(target.manifest)) continue;
  if (process.argv.includes('--check')) {
    console.error(`The package.json of ${manifest.name} is out of date. Run \`npm run format\`.`);
    process.exitCode = 1;
  } else writeManifest(target.folder, manifest);
}
