import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { schemaFaults } from '../../services/platform/config/schema-faults.ts';
import { faultList, OperatorError } from '../../services/platform/operator-error.ts';
import { stackSettings } from '../docker/settings.ts';
import { withMissingSecrets, type GeneratedSecrets } from '../stack/secrets.ts';
import type { HostPaths } from './host.ts';
import type { Config } from './stack-config.ts';

const PUT_IT_BACK = 'Put it back: see docs/backup.md#recover-lost-settings.';

/** As any version may have left them: an older one with fewer, a newer one with more. */
const keptSecrets = z.looseObject({
  documentKey: z.string().optional(),
  retiredDocumentKeys: z.array(z.string()).optional(),
  postgresPasswords: z.record(z.string(), z.string()).optional(),
});

function readKept(json = '{}'): z.output<typeof keptSecrets> {
  try {
    return keptSecrets.parse(JSON.parse(json));
  } catch {
    throw new OperatorError(`The setting "secrets" is damaged. ${PUT_IT_BACK}`);
  }
}

/** The current one first. */
export function documentKeysOf({ secrets }: Config): string[] {
  const { documentKey, retiredDocumentKeys = [] } = readKept(secrets);
  return documentKey ? [documentKey, ...retiredDocumentKeys] : [];
}

export function secretsOf(config: Config): GeneratedSecrets {
  const { data, error } = stackSettings.shape.secrets.safeParse(config.secrets);
  if (data) return data;
  const faults = schemaFaults(error).map(({ text }) => text);
  throw faultList(`The setting "secrets" has faults. ${PUT_IT_BACK}`, faults);
}

export function lostKey({ kit }: HostPaths): OperatorError {
  return new OperatorError(
    "This host has Talon's data, but the stack has no document key, and a new one would open " +
      'nothing. Take it from the recovery kit, which leaves the data as it is:\n' +
      `  ./bootstrap.sh --restore <your copy, or ${kit}>`,
  );
}

/** The `secrets` setting with whatever it lacks added. Nothing present is replaced. */
export function completeSecrets(json: string | undefined): string {
  const kept = readKept(json);
  const complete = withMissingSecrets(kept);
  return json !== undefined && isDeepStrictEqual(complete, kept) ? json : JSON.stringify(complete);
}
