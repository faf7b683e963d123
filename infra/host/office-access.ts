import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { invitationWords } from '../../services/domain/invitations/invitation-words.ts';
import { backoffMs } from '../../services/platform/backoff.ts';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { keeperCommand } from '../docker/keeper-command.ts';
import { ensureFile, readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { readProgress, recordProgress } from './progress.ts';
import { MINUTE_MS, must } from './runner.ts';

const HTTPS_DEADLINE_MS = 5 * MINUTE_MS;
const invitation = z.object({ code: z.string(), url: z.string(), expiresAt: z.string() });

export const talonCommand = ({ paths }: Host, ...words: string[]): string[] => [
  join(paths.bin, 'talon'),
  ...words,
];

async function makeApiKey(host: Host): Promise<void> {
  const key = await must(host.run, keeperCommand('first-key', 'host'));
  await ensureFile(host.paths.apiKey, `${key.trim()}\n`);
}

/** Waits until `talon` works on this host, through the domain and its certificate. */
export async function awaitOffice(host: Host, deadlineMs = HTTPS_DEADLINE_MS): Promise<void> {
  let keyIsNew = (await readIfPresent(host.paths.apiKey)) === undefined;
  if (keyIsNew) await makeApiKey(host);
  const giveUpAt = Date.now() + deadlineMs;
  for (let tries = 0; ; tries += 1) {
    const { ok, stderr } = await host.run(talonCommand(host, 'key', 'list', '--json'));
    if (ok) return;
    // It was revoked, or a restore brought back a database that never knew it or holds it.
    if (!keyIsNew && stderr.includes('"kind":"unauthorized"')) {
      await makeApiKey(host);
      host.say(`This host's API key no longer worked. A new one is in ${host.paths.apiKey}`);
      keyIsNew = true;
      continue;
    }
    if (Date.now() >= giveUpAt) {
      const found = /"message":"([^"]*)"/.exec(stderr)?.[1] ?? stderr;
      throw new OperatorError(
        `Talon is deployed, but HTTPS does not answer. ${found}\n` +
          'Ports 80 and 443 must be open to the internet. See how the certificate fares with: ' +
          'docker logs talon-keeper\nThen run ./bootstrap.sh again: it goes on from here.',
      );
    }
    if (tries === 0) host.say('==> Waiting for HTTPS');
    await sleep(backoffMs(tries, 100, 5_000));
  }
}

/** Once in the appliance's life. */
export async function welcome(host: Host): Promise<void> {
  if ((await readProgress(host)).welcomed) return;
  const invite = ['staff', 'invite', 'Operator', '--role', 'admin', '--json'];
  const answer = invitation.parse(JSON.parse(await must(host.run, talonCommand(host, ...invite))));
  host.say(
    '',
    'Open the first staff invitation in Telegram:',
    ...invitationWords(answer, 'becomes an admin').map((line) => `  ${line}`),
    '',
    `An admin's API key. The talon command on this host reads it from ${host.paths.apiKey}:`,
    `  ${(await readIfPresent(host.paths.apiKey))!.trim()}`,
  );
  await recordProgress(host, { welcomed: true });
}
