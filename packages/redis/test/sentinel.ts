import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { environmentFor, findProgram } from '../../../servers/src/programs.js';
import { freePort, HOST, Server, scratchFolder } from '../../../servers/src/server.js';

/** One Sentinel, which knows this server as `main`. */
export async function startSentinel(primary: Server): Promise<Server> {
  const program = findProgram('redis-server');
  const [port, folder] = [await freePort(), scratchFolder()];
  const settings = join(folder, 'sentinel.conf');
  writeFileSync(settings, `bind ${HOST}\nport ${port}\nsentinel monitor main ${HOST} ${primary.port} 1\n`);
  return new Server({
    program: program.path,
    args: [settings, '--sentinel'],
    options: { env: environmentFor(program) },
    ready: /\+monitor/,
    folder,
    port,
    url: `redis://${HOST}:${port}`,
  }).start();
}
