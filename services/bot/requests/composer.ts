import { Composer } from 'grammy';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import {
  answerNothing,
  findOpenItem,
  readAccountRequests,
} from '../../domain/requests/account-requests.ts';
import { awaitFilesFor } from '../../domain/requests/awaited-item.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { INBOX_WORDING } from '../inbox/wording.ts';
import { BUTTONS } from '../incoming/buttons.ts';
import type { BotMessage } from '../message.ts';
import { itemMessage, requestsMessage } from './messages.ts';
import { ASKING_WORDING } from './wording.ts';

/** `/send`, and the buttons by which a client answers a request. */
export function requestsComposer({ database }: { database: Database }): Composer<BotContext> {
  async function list(ctx: BotContext, page: number): Promise<BotMessage> {
    const { account, office } = ctx;
    await awaitFilesFor(database, account.id, null);
    const { clientCount } = await accountStanding(database, account.id);
    if (clientCount === 0)
      return { text: ctx.words(INBOX_WORDING).unbound(office.name, office.contact) };
    return requestsMessage(ctx, await readAccountRequests(database, account.id), page);
  }

  async function showItem(
    ctx: BotContext,
    show: typeof replaceTapped | typeof reply,
  ): Promise<void> {
    const asked = await findOpenItem(database, ctx.account.id, ctx.match![1]!);
    await awaitFilesFor(
      database,
      ctx.account.id,
      asked && !asked.item.isNothing ? asked.item.id : null,
    );
    if (!asked) return acknowledgeTap(ctx, ctx.words(ASKING_WORDING).closed);
    await Promise.all([
      acknowledgeTap(ctx),
      show(ctx, itemMessage(ctx, asked.request, asked.item)),
    ]);
  }

  const saying = (isNothing: boolean) => async (ctx: BotContext) => {
    await answerNothing(database, ctx.account.id, { itemId: ctx.match![1]!, isNothing });
    await showItem(ctx, replaceTapped);
  };

  const composer = new Composer<BotContext>();
  composer.command('send', async (ctx) => reply(ctx, await list(ctx, 0)));
  composer.callbackQuery(BUTTONS.requests.pattern, async (ctx) => {
    await Promise.all([
      acknowledgeTap(ctx),
      replaceTapped(ctx, await list(ctx, Number(ctx.match[1]))),
    ]);
  });
  // In a new message, so that the checklist stays for the next item.
  composer.callbackQuery(BUTTONS.item.pattern, (ctx) => showItem(ctx, reply));
  composer.callbackQuery(BUTTONS.nothing.pattern, saying(true));
  composer.callbackQuery(BUTTONS.notNothing.pattern, saying(false));
  return composer;
}
