import { Composer, InlineKeyboard } from 'grammy';
import type { Message } from 'grammy/types';
import { may, memberOfAccount, type Member } from '../../domain/access/principal.ts';
import { listOwnClients, type OwnClient } from '../../domain/directory/own-clients.ts';
import {
  directArrival,
  dropArrival,
  markAsked,
  noteArrival,
  type Destination,
} from '../../domain/incoming/arrivals.ts';
import type { IncomingPolicy } from '../../domain/incoming/policy.ts';
import { findOpenItem } from '../../domain/requests/account-requests.ts';
import { findAwaitedItem, type AwaitedItem } from '../../domain/requests/awaited-item.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { buttonPage } from '../button-pages.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import type { BotMessage } from '../message.ts';
import type { TakeFile } from '../staff/composer.ts';
import { clientLabel, shorten } from '../user-text.ts';
import { BUTTONS } from './buttons.ts';
import { CLIENT_ATTACHMENTS, readArriving } from './read-arriving.ts';
import { INCOMING_WORDING } from './wording.ts';

interface Parts {
  database: Database;
  policy: IncomingPolicy;
  /** Begins sending a message's file from the office to a client. */
  takeAsStaff: TakeFile;
}

interface Choices {
  clients: readonly OwnClient[];
  awaited: AwaitedItem | null;
  /** The member of staff whose account this is, if they may send. */
  sender: Member | null;
}

function question(
  ctx: BotContext,
  arrivalId: number,
  { clients, awaited, sender }: Choices,
  page = 0,
): BotMessage {
  const words = ctx.words(INCOMING_WORDING);
  const choices = [
    ...(awaited
      ? [
          InlineKeyboard.text(
            words.toOfficeFor(shorten(awaited.itemName, 40)),
            BUTTONS.forItem.data(arrivalId, awaited.itemId),
          ),
        ]
      : []),
    ...clients.map(({ id, name }) =>
      InlineKeyboard.text(
        sender ? words.toOffice(clientLabel(name)) : clientLabel(name),
        BUTTONS.ofClient.data(arrivalId, id),
      ),
    ),
  ];
  const keyboard = InlineKeyboard.from([
    ...buttonPage(choices, page, (other) => BUTTONS.choicesPage.data(arrivalId, other)),
    ...(sender ? [[InlineKeyboard.text(words.toClient, BUTTONS.asStaff.data(arrivalId))]] : []),
    [InlineKeyboard.text(words.cancel, BUTTONS.drop.data(arrivalId))],
  ]);
  return { text: sender ? words.whichWay : words.whose, keyboard };
}

/** Null where Talon could only guess. An item may have been tapped just to look at it. */
function destinationOf({ clients, awaited, sender }: Choices): Destination {
  if (sender || clients.length !== 1) return null;
  return awaited ?? { clientId: clients[0]!.id, itemId: null };
}

/** Takes the files of a client's accounts. The receipt is a notice, which comes once they are stored. */
export function incomingComposer({ database, policy, takeAsStaff }: Parts): Composer<BotContext> {
  async function choicesOf({ account }: BotContext): Promise<Choices> {
    const clients = await listOwnClients(database, account.id);
    const member = await memberOfAccount(database, account.id);
    const sender = member && may(member, 'send') ? member : null;
    return { clients, sender, awaited: await findAwaitedItem(database, account.id) };
  }

  const composer = new Composer<BotContext>();
  composer.on([...CLIENT_ATTACHMENTS], async (ctx, next) => {
    const choices = await choicesOf(ctx);
    const today = new Date().toLocaleDateString('sv', { timeZone: ctx.office.timeZone });
    const file = readArriving(ctx.msg, ctx.account.id, today);
    if (!file || choices.clients.length === 0 || (choices.sender && !policy.accept)) return next();
    const { document, audio, caption, forward_origin, media_group_id, message_id } = ctx.msg;
    const forStaff = {
      document,
      audio,
      caption,
      media_group_id,
      message_id,
      forward_origin: forward_origin && {},
    };
    const staffMessage = choices.sender && JSON.stringify(forStaff);
    const arrival = await noteArrival(database, { ...file, staffMessage }, destinationOf(choices));
    ctx.isUnanswered = !arrival.mustAsk;
    if (!arrival.mustAsk) return;
    await reply(ctx, question(ctx, arrival.id, choices));
    await markAsked(database, arrival.id);
  });

  const keyOf = (ctx: BotContext): { id: number; accountId: number } => ({
    id: Number(ctx.match![1]),
    accountId: ctx.account.id,
  });
  const conclude = (
    ctx: BotContext,
    says: 'passing' | 'cancelled' | 'asStaff' | false,
  ): Promise<unknown> =>
    Promise.all([
      acknowledgeTap(ctx),
      replaceTapped(ctx, { text: ctx.words(INCOMING_WORDING)[says || 'stale'] }),
    ]);

  composer.callbackQuery(BUTTONS.choicesPage.pattern, async (ctx) => {
    const message = question(ctx, keyOf(ctx).id, await choicesOf(ctx), Number(ctx.match[2]));
    await Promise.all([acknowledgeTap(ctx), replaceTapped(ctx, message)]);
  });
  composer.callbackQuery(BUTTONS.ofClient.pattern, async (ctx) => {
    const client = (await listOwnClients(database, ctx.account.id)).find(
      ({ id }) => id === ctx.match[2],
    );
    const isDirected =
      client && (await directArrival(database, keyOf(ctx), { clientId: client.id, itemId: null }));
    await conclude(ctx, isDirected === true && 'passing');
  });
  composer.callbackQuery(BUTTONS.forItem.pattern, async (ctx) => {
    const asked = await findOpenItem(database, ctx.account.id, ctx.match[2]!);
    const to = asked && { clientId: asked.request.clientId, itemId: asked.item.id };
    await conclude(
      ctx,
      to !== undefined && (await directArrival(database, keyOf(ctx), to)) && 'passing',
    );
  });
  composer.callbackQuery(BUTTONS.drop.pattern, async (ctx) => {
    await conclude(ctx, (await dropArrival(database, keyOf(ctx))).length > 0 && 'cancelled');
  });
  composer.callbackQuery(BUTTONS.asStaff.pattern, async (ctx) => {
    const { sender } = await choicesOf(ctx);
    const messages = sender ? await dropArrival(database, keyOf(ctx)) : [];
    for (const message of messages)
      if (message) await takeAsStaff(ctx, sender!, JSON.parse(message) as Message);
    await conclude(ctx, messages.length > 0 && 'asStaff');
  });
  return composer;
}
