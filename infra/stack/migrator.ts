import type { z } from 'zod';
import { createKeyWrapper } from '../../services/domain/store/encryption/key-wrapper.ts';
import type { migratorSettings } from '../../services/migrator/settings.ts';
import type { Component } from './component.ts';
import type { Placement } from './placement.ts';
import { OWNER, postgresUrl, rolePasswords } from './postgres.ts';
import type { Secrets } from './secrets.ts';
import { describeJob } from './talon-process.ts';

export function describeMigrator(
  secrets: Pick<
    Secrets,
    'postgresPasswords' | 'postgresUrl' | 'documentKey' | 'retiredDocumentKeys'
  >,
  placement: Placement,
): Component {
  const roles = Object.entries(rolePasswords(secrets)).filter(([role]) => role !== OWNER);
  const bytes = (hex: string): Buffer => Buffer.from(hex, 'hex');
  const keys = createKeyWrapper(bytes(secrets.documentKey), secrets.retiredDocumentKeys.map(bytes));
  return describeJob<z.input<typeof migratorSettings>>(
    {
      name: 'migrator',
      entryPoint: 'services/migrator/main',
      settings: {
        postgres: { url: postgresUrl(OWNER, secrets, placement), poolSize: 1 },
        rolePasswords: Object.fromEntries(roles),
        documentKeyFingerprints: keys.fingerprints,
      },
      after: ['postgres'],
    },
    placement,
  );
}
