import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Component } from '../stack/component.ts';

/** With no network and no volume, a job depends on its description alone, so one success stands. */
const isSelfContained = ({ readiness, networks, mounts }: Component): boolean =>
  readiness.kind === 'exit' && networks.length === 0 && mounts.length === 0;

const markOf = (job: Component, cacheDir: string): string =>
  join(cacheDir, `passed-${hash('sha256', JSON.stringify(job))}`);

export function hasPassed(component: Component, cacheDir: string): boolean {
  return isSelfContained(component) && existsSync(markOf(component, cacheDir));
}

/** For components that have all started. */
export async function markPassed(components: Component[], cacheDir: string): Promise<void> {
  await mkdir(cacheDir, { recursive: true });
  for (const job of components.filter(isSelfContained)) await writeFile(markOf(job, cacheDir), '');
}
