// Builds dist/, the `sluicegate` package. It needs only tsc, because a git install runs it under plain npm.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';

rmSync('dist', { recursive: true, force: true });
execSync('tsc -p tsconfig.build.json', { stdio: 'inherit' });

const siblingImport = /^((?:import|export|\}).* from )'@sluicegate\/(\w+)(?:\/(\w+))?'/gm;

for (const name of readdirSync('dist', { recursive: true })) {
  if (!/\.(js|ts)$/.test(name)) continue;
  const file = join('dist', name);
  const linked = readFileSync(file, 'utf8').replace(siblingImport, (_, statement, folder, entry = 'index') => {
    const path = relative(dirname(file), join('dist', folder, 'src', `${entry}.js`)).replaceAll(sep, '/');
    return `${statement}'${path.startsWith('.') ? path : `./${path}`}'`;
  });
  writeFileSync(file, linked);
}
