import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { Composer, InlineKeyboard } from 'grammy';
import { listOwnClients, type OwnClient } from '../../domain/directory/own-clients.ts';
import { leaveClient } from '../../domain/directory/unbind.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { buttonPage } from '../button-pages.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { LEAVING_WORDING } from './wording.ts';

/** "Yes" takes the last row, which held no client, so a double tap on one cannot land on it. */
function confirmation(reader: Reader, { id, name, boundMicros }: OwnClient): BotMessage {
  const words = reader.words(LEAVING_WORDING);
  return {
    text: fmt`${FormattedString.bold(words.confirm)}\n\n${verbatim(name)}\n\n${words.meaning}`,
    keyboard: new InlineKeyboard()
      .text(words.stay, 'leave:no')
      .row()
      .text(words.leave, `leave:yes:${id}:${boundMicros}`),
  };
}

function question(reader: Reader, clients: readonly OwnClient[], page: number): BotMessage {
  const words = reader.words(LEAVING_WORDING);
  if (clients.length === 0) return { text: words.nobody };
  if (clients.length === 1) return confirmation(reader, clients[0]!);
  const namesakes = Map.groupBy(clients, ({ name }) => name);
  const buttons = clients.map(({ id, code, name }) => {
    const suffix = namesakes.get(name)!.length > 1 ? ` (${code})` : '';
    return InlineKeyboard.text(shorten(name, 44) + suffix, `leave:ask:${id}`);
  });
  const rows = buttonPage(buttons, page, (other) => `leave:page:${other}`);
  const cancel = InlineKeyboard.text(words.cancel, 'leave:no');
  return { text: words.which, keyboard: new InlineKeyboard([...rows, [cancel]]) };
}

/** `/leave`. A button's client is only ever looked for among the account's own. */
export function leavingComposer({ database }: { database: Database }): Composer<BotContext> {
  const ownClients = (ctx: BotContext): Promise<readonly OwnClient[]> =>
    listOwnClients(database, ctx.account.id);

  async function answer(
    ctx: BotContext,
    clientId: string,
    boundMicros: string | undefined,
  ): Promise<BotMessage> {
    const words = ctx.words(LEAVING_WORDING);
    const client = (await ownClients(ctx)).find(({ id }) => id === clientId);
    if (!client) return { text: words.notBound };
    if (boundMicros === undefined) return confirmation(ctx, client);
    if (boundMicros !== String(client.boundMicros)) return { text: words.boundSince };
    await leaveClient(database, { accountId: ctx.account.id, clientId });
    const comeBack = words.comeBack(ctx.office.contact);
    return { text: fmt`${words.left} ${verbatim(client.name)}\n\n${comeBack}` };
  }

  const show = (ctx: BotContext, message: BotMessage): Promise<unknown> =>
    Promise.all([acknowledgeTap(ctx), replaceTapped(ctx, message)]);

  const composer = new Composer<BotContext>();
  composer.command('leave', async (ctx) => reply(ctx, question(ctx, await ownClients(ctx), 0)));
  composer.callbackQuery(/^leave:page:(\d{1,6})$/, async (ctx) =>
    show(ctx, question(ctx, await ownClients(ctx), Number(ctx.match[1]))),
  );
  composer.callbackQuery([/^leave:ask:([\w-]+)$/, /^leave:yes:([\w-]+):(\d+)$/], async (ctx) =>
    show(ctx, await answer(ctx, ctx.match[1]!, ctx.match[2])),
  );
  composer.callbackQuery('leave:no', (ctx) =>
    show(ctx, { text: ctx.words(LEAVING_WORDING).stayed }),
  );
  return composer;
}
