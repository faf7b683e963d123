import { existsSync } from 'node:fs';
import { chmod, chown, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Component } from '../stack/component.ts';
import { accountFor } from './launch.ts';
import { runJob } from './run-job.ts';
import { STATE_HANDLE, type Account, type Site } from './site.ts';

async function makeFolder(path: string, mode: number, owner?: Account): Promise<void> {
  await mkdir(path, { recursive: true });
  await chmod(path, mode);
  if (owner) await chown(path, owner.uid, owner.gid);
}

async function writeFiles(site: Site, { name, program, files }: Component): Promise<void> {
  const folder = join(site.stateDir, 'config', name);
  await makeFolder(join(site.stateDir, 'config'), 0o755);
  await rm(folder, { recursive: true, force: true });
  await makeFolder(folder, 0o755);
  // nginx's workers read its error pages.
  const reader = program === 'talon' ? undefined : site.unprivileged;
  for (const [file, content] of Object.entries(files)) {
    await writeFile(join(folder, file), content, { mode: 0o600 });
    if (reader) await chown(join(folder, file), reader.uid, reader.gid);
  }
}

/** What the official image's entrypoint does on a first run. A cut run leaves no half cluster. */
async function createCluster(site: Site, postgres: Component, signal: AbortSignal): Promise<void> {
  const { PGDATA, POSTGRES_DB, POSTGRES_USER, POSTGRES_PASSWORD, POSTGRES_INITDB_ARGS } =
    postgres.env;
  const data = join(site.stateDir, PGDATA!.slice(STATE_HANDLE.length));
  if (existsSync(data)) return;
  await rm(`${data}.new`, { recursive: true, force: true });
  await writeFiles(site, { ...postgres, files: { password: POSTGRES_PASSWORD! } });
  const command = [
    'initdb',
    `--pgdata=${PGDATA}.new`,
    `--username=${POSTGRES_USER}`,
    `--pwfile=${STATE_HANDLE}/config/${postgres.name}/password`,
    ...POSTGRES_INITDB_ARGS!.split(' '),
  ];
  await runJob(site, { ...postgres, command, env: {} }, { signal });
  const single = ['postgres', '--single', '-D', `${PGDATA}.new`, '-c', 'exit_on_error=on'];
  await runJob(
    site,
    { ...postgres, command: [...single, 'template1'], env: {} },
    { signal, input: `create database ${POSTGRES_DB}\n` },
  );
  await rename(`${data}.new`, data);
}

/** Makes what a component expects to find: its volumes and its config files. */
export async function prepare(
  site: Site,
  component: Component,
  signal: AbortSignal,
): Promise<void> {
  const owner = accountFor(site, component.program);
  for (const { volume } of component.mounts) {
    const workersEnter = volume.startsWith('socket-') || ['nginx', 'certificates'].includes(volume);
    await makeFolder(join(site.stateDir, volume), workersEnter ? 0o755 : 0o700, owner);
  }
  if (component.program === 'postgres') await createCluster(site, component, signal);
  await writeFiles(site, component);
}
