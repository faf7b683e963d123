import type { z } from 'zod';
import type { migratorSettings } from '../../services/migrator/settings.ts';
import type { Component } from './component.ts';
import type { Placement } from './placement.ts';
import { OWNER, postgresUrl } from './postgres.ts';
import type { Secrets } from './secrets.ts';
import { describeJob } from './talon-process.ts';

export function describeMigrator(
  secrets: Pick<Secrets, 'postgresPasswords'>,
  placement: Placement,
): Component {
  const roles = Object.entries(secrets.postgresPasswords).filter(([role]) => role !== OWNER);
  return describeJob<z.input<typeof migratorSettings>>(
    {
      name: 'migrator',
      entryPoint: 'services/migrator/main',
      settings: {
        postgres: { url: postgresUrl(OWNER, secrets, placement), poolSize: 1 },
        rolePasswords: Object.fromEntries(roles),
      },
      after: ['postgres'],
    },
    placement,
  );
}
