import type { Command } from 'commander';
import type { WebhookRecord } from '../../domain/webhook/webhook-record.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';

export function addWebhookCommands(program: Command, { connect, output }: CommandContext): void {
  const webhook = program.command('webhook').description('where Telegram delivers updates');

  webhook
    .command('set')
    .description('point Telegram at this appliance again')
    .action(async () => {
      const api = await connect();
      const record = await api.post<WebhookRecord>(['webhook']);
      const uploaded = record.hasCertificate ? ', with its certificate' : '';
      output.result(record, `Telegram accepted the webhook ${record.url}${uploaded}.`);
    });

  webhook
    .command('show')
    .description('show what Talon last set it to')
    .action(async () => {
      const api = await connect();
      const record = await api.get<WebhookRecord>(['webhook']);
      const { url, setAt, wanted, failure } = record;
      output.result(
        record,
        setAt ? `Set to ${url} at ${readableTime(setAt)}.` : 'Never set.',
        ...(wanted ? [`The bot is trying to set it. ${failure ?? ''}`.trim()] : []),
      );
    });
}
