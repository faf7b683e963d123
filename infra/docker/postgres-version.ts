import { OperatorError } from '../../services/platform/operator-error.ts';
import type { Engine } from './engine.ts';

/** Postgres would refuse the data too, but only after the server that can read it was removed. */
export async function requireSameMajorVersion(
  engine: Engine,
  name: string,
  imageId: string,
): Promise<void> {
  const versions = await engine.postgresVersions(imageId);
  if (!versions || versions.data === versions.image) return;
  throw new OperatorError(
    [
      `The data is from Postgres ${versions.data}, and the image ${name} is Postgres ` +
        `${versions.image}, which cannot read it. Nothing was stopped. To stay on ${versions.data}:`,
      `  pulumi config set --path images.postgres postgres:${versions.data}`,
      'To move the data, see docs/upgrade.md#move-to-a-new-major-version-of-postgres.',
    ].join('\n'),
  );
}
