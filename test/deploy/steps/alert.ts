import { call, postJson } from '../../support/api.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice, webhookSets } from '../operator/appliance.ts';
import { BOT, TELEGRAM_URL } from '../rig/layout.ts';
import type { Step } from './step.ts';

const DEADLINE_MS = 180_000;

const texts = async (): Promise<string[]> =>
  (await call(`${TELEGRAM_URL}/alerts`)).body.map(({ text }) => text);

export const alert: Step = {
  promise: 'on-call hears that the webhook was removed, and that it is back',
  async run(t) {
    const { api } = await openOffice();
    const [earlier, sets] = [(await texts()).length, await webhookSets()];
    const hears = (pattern: RegExp) =>
      waitFor(
        async () => (await texts()).slice(earlier).find((text) => pattern.test(text)),
        `a message like ${pattern}`,
        DEADLINE_MS,
      );

    await postJson(`${TELEGRAM_URL}/bot${BOT.token}/deleteWebhook`, {});
    t.match(await hears(/^🔴.*\nWebhookRemoved · /su), 'rules/runbooks/WebhookRemoved.md');
    t.equal(await webhookSets(), sets, 'nothing has set it back by itself');

    await api.post('/webhook');
    await hears(/^✅.*\nWebhookRemoved · /su);
  },
};
