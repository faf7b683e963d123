import { createOutput } from '../../../services/platform/terminal/output.ts';
import { installedHost } from '../this-host.ts';
import type { UpgradeOptions } from './journal.ts';
// Loaded whole before it starts, because the upgrade replaces these files.
import { upgrade } from './upgrade.ts';

try {
  await upgrade(installedHost(process.env), JSON.parse(process.argv[2]!) as UpgradeOptions);
} catch (error) {
  await createOutput(() => false).failure(error);
  process.exitCode = 1;
}
