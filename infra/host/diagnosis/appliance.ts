import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { z } from 'zod';
import type { Host } from '../host.ts';

export interface Appliance {
  domain: string;
  ownCertificate: string | undefined;
  hasOwnPostgres: boolean;
  hasRemoteBackups: boolean;
}

const stackFile = z.object({
  config: z.looseObject({
    'talon:domain': z.string(),
    'talon:certificate': z.unknown().optional(),
  }),
});

/**
 * Straight from Pulumi's file: Pulumi itself takes seconds, and fails on a full disk. Nothing for
 * a user who may not read it, or on a computer that is no appliance.
 */
export async function readAppliance({ paths }: Host): Promise<Appliance | undefined> {
  const text = await readFile(paths.stackConfig, 'utf8').catch(() => '');
  const config = stackFile.safeParse(parse(text, { logLevel: 'silent' })).data?.config;
  if (!config) return undefined;
  return {
    domain: config['talon:domain'].trim().toLowerCase(),
    ownCertificate: z.string().safeParse(config['talon:certificate']).data,
    hasOwnPostgres: !('talon:postgresUrl' in config),
    hasRemoteBackups: 'talon:backupRepository' in config,
  };
}
