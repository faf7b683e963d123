import { commitAs } from '../../domain/access/commit-as.ts';
import { requestWebhookSet } from '../../domain/webhook/request-webhook-set.ts';
import {
  awaitWebhookRecord,
  readWebhookRecord,
  webhookRecord,
} from '../../domain/webhook/webhook-record.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';

const ANSWER_DEADLINE_MS = 20_000;

export const webhookOperations = [
  operation({
    id: 'readWebhook',
    summary: 'Read what the webhook was last set to',
    method: 'get',
    path: '/webhook',
    right: 'manage-appliance',
    status: 200,
    answer: webhookRecord,
    handle: (_call, { database }) => readWebhookRecord(database),
  }),
  operation({
    id: 'setWebhook',
    summary: "Have the bot set the webhook, and wait for Telegram's answer",
    method: 'post',
    path: '/webhook',
    right: 'manage-appliance',
    status: 200,
    answer: webhookRecord,
    problems: ['webhook-not-set'],
    async handle({ permit }, { database }) {
      await commitAs(database, permit, (tx, { acting }) => requestWebhookSet(tx, acting));
      const record = await awaitWebhookRecord(
        database,
        ({ wanted, failure }) => !wanted || failure !== null,
        AbortSignal.timeout(ANSWER_DEADLINE_MS),
      );
      if (!record.wanted) return record;
      throw new Problem('webhook-not-set', record.failure ?? 'The bot does not seem to run.');
    },
  }),
];
