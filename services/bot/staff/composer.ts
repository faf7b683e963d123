import { Composer } from 'grammy';
import { may, memberOfAccount, permitFor, type Member } from '../../domain/access/principal.ts';
import type { Intake } from '../../domain/documents/add-document.ts';
import {
  addressDraft,
  cancelDraft,
  findDraft,
  findUnaddressedDraft,
  openDraft,
  type Draft,
  type DraftKey,
} from '../../domain/drafts/drafts.ts';
import {
  findRecipient,
  recentRecipients,
  searchRecipients,
  type Recipient,
} from '../../domain/drafts/recipients.ts';
import { sendDraft } from '../../domain/drafts/send-draft.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import type { BotMessage } from '../message.ts';
import { shorten, storable } from '../user-text.ts';
import { choiceMessage, confirmMessage, DRAFT_BUTTON, sentMessage } from './draft-messages.ts';
import { readFile } from './read-file.ts';
import type { TelegramFiles } from './telegram-files.ts';
import { STAFF_WORDING } from './wording.ts';

const ATTACHMENTS = [
  'message:document',
  'message:audio',
  'message:photo',
  'message:video',
] as const;
const MAX_SEARCH_LENGTH = 200;

type Sending = Awaited<ReturnType<typeof sendDraft>>;

/** Staff send a file, pick the client and confirm. To anybody else none of this exists. */
export function staffComposer(intake: Intake, files: TelegramFiles): Composer<BotContext> {
  const { database } = intake;
  const { maxSize } = intake.limits.policy;
  /** Only spares a repeated tap a second download. The commit is what makes it store once. */
  const underWay = new Map<string, Promise<Sending>>();

  async function offerRecent(ctx: BotContext, sender: Member, draft: Draft): Promise<BotMessage> {
    const words = ctx.words(STAFF_WORDING);
    const recent = await recentRecipients(database, sender);
    const prompt = recent.length > 0 ? `${words.choose} ${words.recent}` : words.choose;
    return choiceMessage(ctx, draft, prompt, recent);
  }

  async function fetchAndSend(sender: Member, draft: Draft, client: Recipient): Promise<Sending> {
    const done = new AbortController();
    try {
      const body = await files.open(draft.fileId, draft.sizeBytes, done.signal);
      return body
        ? await sendDraft(intake, permitFor(sender, 'send'), draft, { client, body })
        : 'cut-short';
    } finally {
      done.abort();
    }
  }

  /** Null if the draft has moved on meanwhile. */
  async function send(
    ctx: BotContext,
    sender: Member,
    draft: Draft,
    client: Recipient,
  ): Promise<BotMessage | null> {
    const words = ctx.words(STAFF_WORDING);
    const key = `${draft.id} ${client.id}`;
    const sending =
      underWay.get(key) ?? fetchAndSend(sender, draft, client).finally(() => underWay.delete(key));
    underWay.set(key, sending);
    const outcome = await sending;
    if (outcome === 'added') return sentMessage(ctx, draft, client);
    if (outcome === 'overtaken') return null;
    const troubles = {
      'cut-short': words.notFetched,
      'no-room': words.noRoom,
      'too-large': words.overOffice(ctx.formats.size(maxSize)),
      empty: words.empty,
    };
    return confirmMessage(ctx, draft, client, troubles[outcome]);
  }

  /** What the tapped message becomes. Null if the button no longer fits the draft. */
  async function act(
    ctx: BotContext,
    sender: Member,
    action: string,
    key: DraftKey,
    clientId?: string,
  ): Promise<BotMessage | null> {
    if (action === 'drop') {
      const isCancelled = await cancelDraft(database, key);
      return isCancelled ? { text: ctx.words(STAFF_WORDING).cancelled } : null;
    }
    if (action === 'back') {
      const draft = await addressDraft(database, key, null);
      return draft && offerRecent(ctx, sender, draft);
    }
    const client = clientId && (await findRecipient(database, sender, clientId));
    if (!client) return null;
    if (action === 'pick') {
      const draft = await addressDraft(database, key, client.id);
      return draft && confirmMessage(ctx, draft, client);
    }
    const draft = await findDraft(database, key);
    return draft?.clientId === client.id && !draft.sent ? send(ctx, sender, draft, client) : null;
  }

  async function standing(ctx: BotContext, sender: Member, key: DraftKey): Promise<BotMessage> {
    const draft = await findDraft(database, key);
    const client =
      draft?.sent && draft.clientId && (await findRecipient(database, sender, draft.clientId));
    return client ? sentMessage(ctx, draft, client) : { text: ctx.words(STAFF_WORDING).over };
  }

  const composer = new Composer<BotContext>();
  composer.on([...ATTACHMENTS], async (ctx, next) => {
    const sender = await memberOfAccount(database, ctx.account.id);
    if (!sender) return next();
    if (!may(sender, 'send')) return reply(ctx, { text: ctx.words(STAFF_WORDING).viewer });
    const file = readFile(ctx, ctx.msg, { limitMegabytes: files.limitMegabytes, maxSize });
    if (typeof file === 'string') return reply(ctx, { text: file });
    const draft = await openDraft(
      database,
      { staffId: sender.id, messageId: ctx.msg.message_id },
      file,
    );
    return draft && reply(ctx, await offerRecent(ctx, sender, draft));
  });

  composer.callbackQuery(DRAFT_BUTTON, async (ctx, next) => {
    const sender = await memberOfAccount(database, ctx.account.id);
    if (!sender) return next();
    if (!may(sender, 'send')) return acknowledgeTap(ctx, ctx.words(STAFF_WORDING).viewer);
    const [, action, id, clientId] = ctx.match;
    const key = { id: Number(id), staffId: sender.id };
    const [message] = await Promise.all([
      act(ctx, sender, action!, key, clientId),
      acknowledgeTap(ctx),
    ]);
    await replaceTapped(ctx, message ?? (await standing(ctx, sender, key)));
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
    return reply(
      ctx,
      choiceMessage(ctx, draft, clients.length > 0 ? found : words.nobody, clients),
    );
  });
  return composer;
}
