import { z } from 'zod';
import { status, warning } from '../../domain/status.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { readStatus } from '../status/read-status.ts';
import { sendTestAlert } from '../status/send-test-alert.ts';
import { readWarnings } from '../status/warnings.ts';

const UNDELIVERED = {
  'no-answer': 'Alertmanager does not answer.',
  refused:
    'Alertmanager tried, and Telegram did not take the message. The usual causes are a wrong ' +
    'alertBotToken or alertChatId, and a chat that the alert bot is not in.',
  silenced: 'A silence in Alertmanager holds the test back, and may hold real alerts back too.',
  'not-sent': 'Alertmanager took the alert, but no message had gone out after 20 s.',
};

export const statusOperations = [
  operation({
    id: 'readStatus',
    summary: 'Tell how each part of the appliance is',
    method: 'get',
    path: '/status',
    right: 'read-appliance',
    status: 200,
    answer: status,
    handle: (_call, { database, monitors, hasMail }) => readStatus(database, monitors, hasMail),
  }),
  operation({
    id: 'listWarnings',
    summary: "List the risks that the appliance's operator should remove",
    method: 'get',
    path: '/status/warnings',
    right: 'manage-appliance',
    status: 200,
    answer: z.object({ warnings: z.array(warning) }),
    handle: async (_call, { monitors }) => ({ warnings: await readWarnings(monitors) }),
  }),
  operation({
    id: 'testAlert',
    summary: 'Send on-call a test alert, and wait until Telegram has taken it',
    method: 'post',
    path: '/alerts/test',
    right: 'manage-appliance',
    status: 200,
    answer: z.object({ deliveredAt: z.date() }),
    problems: ['alert-not-delivered'],
    async handle(_call, { monitors }) {
      const outcome = await sendTestAlert(monitors).catch(() => 'no-answer' as const);
      if (outcome === 'delivered') return { deliveredAt: new Date() };
      throw new Problem('alert-not-delivered', UNDELIVERED[outcome]);
    },
  }),
];
