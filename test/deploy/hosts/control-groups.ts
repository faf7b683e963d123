import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { waitFor } from '../../support/wait.ts';

const ROOT = '/sys/fs/cgroup';
export const IS_CGROUP_V2 = existsSync(join(ROOT, 'cgroup.controllers'));

/** Version 1 has a tree for each kind. In version 2 a group with processes cannot share out limits. */
async function parentGroups(): Promise<string[]> {
  if (IS_CGROUP_V2) return [ROOT];
  const lines = (await readFile('/proc/self/cgroup', 'utf8')).matchAll(
    /^\d+:(?:name=)?(.*?):(.*)/gm,
  );
  return [...lines].map(([, kind, path]) => join(ROOT, kind || 'unified', path)).filter(existsSync);
}

/** A host's systemd takes the group that it starts in for its root, so each boot needs a new one. */
export async function makeControlGroup(name: string): Promise<string[]> {
  const parents = await parentGroups();
  for (const parent of parents) {
    await mkdir(join(parent, name));
    // Version 1 admits no process to a group that has not been given processors and memory.
    for (const file of IS_CGROUP_V2 ? [] : ['cpuset.cpus', 'cpuset.mems']) {
      if (!existsSync(join(parent, file))) continue;
      await writeFile(join(parent, name, file), await readFile(join(parent, file)));
    }
  }
  return parents.map((parent) => join(parent, name));
}

/** Every group whose name is `prefix`, a dash and more. */
export async function removeControlGroups(prefix: string) {
  for (const parent of await parentGroups()) {
    for (const name of await readdir(parent)) {
      if (!name.startsWith(`${prefix}-`)) continue;
      await waitFor(() => $`find ${join(parent, name)} -depth -type d -delete`, `${name} to go`);
    }
  }
}
