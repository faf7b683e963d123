import { awaitHealthy } from './container-health.ts';
import type { Host } from './host.ts';
import { awaitOffice, talonCommand, welcome } from './office-access.ts';
import { settleOwnerPassword } from './owner-password.ts';
import { readProgress, recordProgress } from './progress.ts';
import { pulumiUp } from './pulumi-up.ts';
import { refreshKit, writeKit } from './recovery-kit.ts';
import { finishRestore } from './restore.ts';
import { must } from './runner.ts';
import { readConfig } from './stack-config.ts';

/** Brings the appliance to what the stack says, and does whatever an earlier run left owing. */
export async function deploy(host: Host): Promise<void> {
  const config = await readConfig(host);
  // A key gets its second copy before anything is encrypted with it.
  await writeKit(host, config);
  await settleOwnerPassword(host, config.values);
  await pulumiUp(host);
  await finishRestore(host, config.values);
  await awaitOffice(host);
  await awaitHealthy(host);
  if ((await readProgress(host)).owedWebhook) {
    await must(host.run, talonCommand(host, 'webhook', 'set'), { shown: true });
    await recordProgress(host, { owedWebhook: undefined });
  }
  host.say(`Talon is running at https://${config.values.domain}`);
  await welcome(host);
  await refreshKit(host, config);
}
