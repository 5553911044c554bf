// Installs and builds the workspace with nothing but Node and npm. Quiet unless a step fails.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));

function pnpm(command) {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1' };
  const run = spawnSync(`npx --yes ${packageManager} ${command}`, { shell: true, encoding: 'utf8', env });
  if (run.status === 0) return;
  console.error(`pnpm ${command} failed:\n${run.stdout}${run.stderr}`);
  process.exit(1);
}

if (!existsSync('node_modules/.pnpm')) console.error('Installing dependencies and building...');
pnpm('install --frozen-lockfile --prod=false --ignore-scripts');
pnpm('exec turbo run prepare build');
