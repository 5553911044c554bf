import { existsSync, readFileSync } from 'node:fs';

/** Linux reports times to programs in hundredths of a second, whatever its own tick is. */
const MICROSECONDS_A_TICK = 10_000;

function runTimeOf(pid: number | string): number {
  try {
    return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, 'utf8'), 10) / 1000;
  } catch {
    // It has just ended, and its time has passed to its parent.
    return 0;
  }
}

function endedChildrenTimeOf(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fieldsAfterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [userTicks, systemTicks] = fieldsAfterName.slice(13, 15).map(Number);
  return (userTicks + systemTicks) * MICROSECONDS_A_TICK;
}

/** Microseconds of CPU that a process and its children have used. `undefined` where `/proc` does not say. */
export function cpuTimeWithChildren(pid: number): number | undefined {
  const childList = `/proc/${pid}/task/${pid}/children`;
  if (!existsSync(childList) || !existsSync(`/proc/${pid}/schedstat`)) return undefined;
  const children = readFileSync(childList, 'utf8').match(/\d+/g) ?? [];
  return children.reduce((sum, child) => sum + runTimeOf(child), runTimeOf(pid)) + endedChildrenTimeOf(pid);
}
