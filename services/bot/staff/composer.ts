import { fmt } from '@grammyjs/parse-mode';
import { Composer } from 'grammy';
import type { Message } from 'grammy/types';
import { may, memberOfAccount, type Member } from '../../domain/access/principal.ts';
import type { Intake } from '../../domain/documents/add-document.ts';
import { findUnaddressedDraft } from '../../domain/drafts/drafts.ts';
import { openDraft } from '../../domain/drafts/open-draft.ts';
import { searchRecipients } from '../../domain/drafts/recipients.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { verbatim } from '../message.ts';
import { shorten, storable } from '../user-text.ts';
import { readDraftButton } from './draft-button.ts';
import { choiceMessage } from './draft-messages.ts';
import { present } from './draft-steps.ts';
import { answerTap } from './draft-taps.ts';
import { createFetchAndSend } from './fetch-and-send.ts';
import { amendPrompt, prompt } from './prompts.ts';
import { readCaption, readFile } from './read-file.ts';
import type { TelegramFiles } from './telegram-files.ts';
import { STAFF_WORDING } from './wording.ts';

const ATTACHMENTS = [
  'message:document',
  'message:audio',
  'message:photo',
  'message:video',
] as const;
const MAX_SEARCH_LENGTH = 200;

/** Puts a message's file into a draft, and asks whom it is for. */
export type TakeFile = (ctx: BotContext, sender: Member, message: Message) => Promise<unknown>;

export function fileTaker({ database, limits }: Intake, files: TelegramFiles): TakeFile {
  const { maxSize } = limits.policy;
  return async (ctx, sender, message) => {
    const file = readFile(ctx, message, { limitMegabytes: files.limitMegabytes, maxSize });
    if (typeof file === 'string') {
      // Among an album's files, the words alone would not say which is meant.
      const name = message.media_group_id && message.document?.file_name;
      return reply(ctx, {
        text: name ? fmt`${verbatim(shorten(storable(name), 100))}\n${file}` : file,
      });
    }
    const opened = await openDraft(database, {
      staffId: sender.id,
      album: message.media_group_id ?? null,
      caption: readCaption(message),
      file,
    });
    if (!opened) return;
    const { draft, hasJoined } = opened;
    const asking = await present({ database, reader: ctx, sender }, draft);
    if (asking)
      await (hasJoined ? amendPrompt(ctx, draft, asking) : prompt(database, ctx, draft, asking));
  };
}

/** Staff send a file or an album, pick the client and confirm. To anybody else none of this exists. */
export function staffComposer(intake: Intake, files: TelegramFiles): Composer<BotContext> {
  const { database } = intake;
  const { maxSize } = intake.limits.policy;
  const send = createFetchAndSend(intake, files);

  const takeFile = fileTaker(intake, files);
  const composer = new Composer<BotContext>();
  composer.on([...ATTACHMENTS], async (ctx, next) => {
    const sender = await memberOfAccount(database, ctx.account.id);
    if (!sender) return next();
    if (!may(sender, 'send')) return reply(ctx, { text: ctx.words(STAFF_WORDING).viewer });
    await takeFile(ctx, sender, ctx.msg);
  });

  composer.on('callback_query:data', async (ctx, next) => {
    const button = readDraftButton(ctx.callbackQuery.data);
    const sender = button && (await memberOfAccount(database, ctx.account.id));
    if (!sender) return next();
    if (!may(sender, 'send')) return acknowledgeTap(ctx, ctx.words(STAFF_WORDING).viewer);
    const [message] = await Promise.all([
      answerTap({ database, reader: ctx, sender, send, maxSize }, button, ctx.msgId),
      acknowledgeTap(ctx),
    ]);
    await replaceTapped(ctx, message);
  });

  // Text searches the clients only while a file waits for one. Otherwise it is the inbox's.
  composer.on('message:text', async (ctx, next) => {
    const search = shorten(storable(ctx.msg.text), MAX_SEARCH_LENGTH);
    const sender = !search.startsWith('/') && (await memberOfAccount(database, ctx.account.id));
    const draft =
      sender && may(sender, 'send') && (await findUnaddressedDraft(database, sender.id));
    if (!draft) return next();
    const words = ctx.words(STAFF_WORDING);
    const { clients, hasMore } = await searchRecipients(database, sender, search);
    const found = hasMore ? `${words.more} ${words.found}` : words.found;
    return prompt(
      database,
      ctx,
      draft,
      choiceMessage(ctx, draft, clients.length > 0 ? found : words.nobody, clients),
    );
  });
  return composer;
}
