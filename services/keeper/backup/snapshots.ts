import { z } from 'zod';
import type { Repository } from './repository.ts';

/** Newer restic retries a silent remote for a quarter of an hour. */
const LISTING_DEADLINE_MS = 120_000;

export const DUMP_FILE = 'talon.dump';
/** In the documents' folder, where a restore puts files until they are checked. */
export const STAGING_DIR = '.restoring';

/** What both snapshots of a backup are tagged with. */
export interface Label {
  appliance: string;
  /** When the dump began. */
  at: Date;
  /** The name of the last migration. */
  schema: string;
  /** Set when the appliance had a bucket, whose files the backup does not hold. */
  store?: 'bucket';
}

export interface Snapshot extends Label {
  id: string;
  part: 'database' | 'documents';
}

/** The documents are saved only after a whole dump, so their snapshot stands for the backup. */
export interface Backup extends Snapshot {
  dumpId: string;
}

const listing = z.array(z.object({ id: z.string(), tags: z.array(z.string()).default([]) }));
const tagged = z.object({
  part: z.enum(['database', 'documents']),
  appliance: z.string(),
  at: z.coerce.date(),
  schema: z.string(),
  store: z.literal('bucket').optional(),
});

export const shortId = (id: string): string => id.slice(0, 8);

/** The host is fixed because restic finds unchanged files by it, and a container's name changes. */
export function labelArgs(
  { appliance, at, schema, store }: Label,
  part: Snapshot['part'],
): string[] {
  const tags = `part=${part},appliance=${appliance},at=${at.toISOString()},schema=${schema}`;
  return ['--host', 'talon', '--tag', store ? `${tags},store=${store}` : tags];
}

/** Talon's own, oldest first. Anything else in the repository is left alone. */
export async function listSnapshots(repository: Repository): Promise<Snapshot[]> {
  const json = await repository.restic(['snapshots', '--json', '--no-lock'], {
    timeout: LISTING_DEADLINE_MS,
  });
  return listing
    .parse(JSON.parse(json) ?? [])
    .flatMap(({ id, tags }) => {
      const { data } = tagged.safeParse(Object.fromEntries(tags.map((tag) => tag.split('='))));
      return data ? { id, ...data } : [];
    })
    .sort((a, b) => +a.at - +b.at);
}

export function backupsAmong(snapshots: Snapshot[]): Backup[] {
  return snapshots.flatMap((files) => {
    const dump = snapshots.find(
      ({ part, appliance, at }) =>
        part === 'database' && appliance === files.appliance && +at === +files.at,
    );
    return files.part === 'documents' && dump ? { ...files, dumpId: dump.id } : [];
  });
}
