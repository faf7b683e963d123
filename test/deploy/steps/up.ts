import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:tls';
import { generateSecrets } from '../../../infra/stack/secrets.ts';
import { WEBHOOK_PATH } from '../../../services/platform/telegram/webhook.ts';
import { TEST_OFFICE, writePolicies } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { buildStandIns } from '../images/stand-ins.ts';
import { webhookInfo, webhookSets } from '../operator/appliance.ts';
import { containers, JOBS } from '../operator/docker.ts';
import { ACME_URL, ALERT_BOT, ALERT_CHAT_ID, BOT, DOMAIN } from '../rig/layout.ts';
import { PUBLIC_URL, SITE_URL, TELEGRAM_URL } from '../rig/layout.ts';
import type { Site, Step } from './step.ts';

/** The certificate that nginx serves. Rejects unless a client would trust it. */
export async function servedCertificate() {
  const socket = connect({ host: DOMAIN, servername: DOMAIN, port: 443 });
  try {
    await once(socket, 'secureConnect', { signal: AbortSignal.timeout(10_000) });
    return socket.getPeerX509Certificate()!;
  } finally {
    socket.destroy();
  }
}

export const httpsWorks = () => waitFor(servedCertificate, 'a trusted certificate', 180_000);

async function configure({ layout, pulumi }: Site, images: object) {
  await pulumi.init();
  const secrets = await pulumi.generatedSecrets();
  const trackSources = ['tube', 'cloud'].map((name) => ({
    name,
    search: `${SITE_URL}/tracks/${name}?q={query}`,
  }));
  await pulumi.configure(
    {
      domain: DOMAIN,
      officeName: TEST_OFFICE.name,
      officeContact: TEST_OFFICE.contact,
      timeZone: TEST_OFFICE.timeZone,
      language: TEST_OFFICE.language,
      botUsername: BOT.username,
      alertChatId: ALERT_CHAT_ID,
      acmeDirectoryUrl: ACME_URL,
      caCertificate: await readFile(layout.caFile, 'utf8'),
      telegramApiRoot: TELEGRAM_URL,
      policiesDir: await writePolicies(layout.policiesDir, { media: { trackSources } }),
      images: JSON.stringify(images),
      // The smallest plan.
      hostMemoryMiB: 2048,
      hostCpus: 1,
    },
    {
      botToken: BOT.token,
      alertBotToken: ALERT_BOT.token,
      secrets: JSON.stringify({ ...generateSecrets(), ...secrets }),
    },
  );
}

export const up: Step = {
  promise: 'from nothing to HTTPS, with the webhook set once',
  async run(t, site) {
    const [images] = await Promise.all([
      buildStandIns(site),
      site.checkout.pull(site.earlierCommit),
    ]);
    await configure(site, images);
    await site.pulumi.up();

    for (const [name, { State }] of Object.entries(await containers())) {
      if (JOBS.includes(name)) t.match(State, { Status: 'exited', ExitCode: 0 }, `${name} is done`);
      else t.equal(State.Health?.Status, 'healthy', `${name} is healthy`);
    }
    t.match((await httpsWorks()).issuer, /Pebble/, 'the certificate is from the CA');
    const url = await waitFor(async () => (await webhookInfo()).url, 'the webhook', 180_000);
    t.equal(url, PUBLIC_URL + WEBHOOK_PATH, 'the webhook leads here');
    t.equal(await webhookSets(), 1, 'and was set once');
  },
};
