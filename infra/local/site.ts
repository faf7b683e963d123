import { chmod, chown, mkdir, open, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { lockName } from './machine-lock.ts';
import { findExecutables, type Executables } from './executables.ts';
import { TOOL_DEADLINE_MS } from './tool-deadline.ts';

/**
 * Every process gets the state folder open as descriptor 3, and names it by this path. It is short
 * enough for a Unix socket, needs no quoting, and works below a folder that only root may enter.
 */
export const STATE_HANDLE = '/proc/self/fd/3';

export interface Account {
  user: string;
  group: string;
  uid: number;
  gid: number;
}

/** The folder in which one local stack lives, and what it has of this machine. */
export interface Site {
  dir: string;
  logsDir: string;
  stateDir: string;
  stateFd: number;
  /** Exists only while the stack is ready. */
  stackFile: string;
  executables: Executables;
  /** Whom the servers run as, when the stack was started by root. */
  unprivileged?: Account;
}

async function findNobody(): Promise<Account> {
  const id = async (flag: string): Promise<string> =>
    (await execa('id', [flag, 'nobody'], { timeout: TOOL_DEADLINE_MS })).stdout;
  const [group, uid, gid] = await Promise.all([id('-gn'), id('-u'), id('-g')]);
  return { user: 'nobody', group, uid: Number(uid), gid: Number(gid) };
}

/** Makes the folder if need be, and keeps other stacks out of it until `held` is disposed of. */
export async function openSite(folder: string, held: AsyncDisposableStack): Promise<Site> {
  const dir = resolve(folder);
  const [logsDir, stateDir] = [join(dir, 'logs'), join(dir, 'state')];
  const executables = await findExecutables();
  const unprivileged = process.getuid?.() === 0 ? await findNobody() : undefined;
  try {
    for (const path of [logsDir, stateDir]) await mkdir(path, { recursive: true, mode: 0o700 });
    // The sockets in it are open to all, so this mode is what keeps other users away from them.
    await chmod(stateDir, unprivileged ? 0o750 : 0o700);
    if (unprivileged) await chown(stateDir, 0, unprivileged.gid);
  } catch (error) {
    throw new OperatorError(
      `Cannot keep state in ${dir} (${(error as NodeJS.ErrnoException).code}). ` +
        'Choose a folder of your own with --dir.',
    );
  }
  const { dev, ino } = await stat(stateDir, { bigint: true });
  if (!held.use(await lockName(`site/${dev}/${ino}`))) {
    throw new OperatorError(
      `Another demo is running in ${dir}. Stop it, or choose another folder with --dir.`,
    );
  }
  // A killed demo leaves one behind, which would say that this start is over.
  const stackFile = join(dir, 'stack.json');
  await rm(stackFile, { force: true });
  const stateFd = held.use(await open(stateDir)).fd;
  return { dir, logsDir, stateDir, stateFd, stackFile, executables, unprivileged };
}
