import { Composer } from 'grammy';
import { confirmReceipt } from '../../domain/links/confirm-receipt.ts';
import { issueLink, type Issuance } from '../../domain/links/issuing/issue-link.ts';
import { readProspect } from '../../domain/links/issuing/prospect.ts';
import type { Link } from '../../domain/links/link.ts';
import type { LinkTerms } from '../../domain/links/policy.ts';
import { readLastLink } from '../../domain/links/storage/read-links.ts';
import { parseSubject, type Subject } from '../../domain/links/subject.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { NEW_LINK_PREFIX } from '../invitations/find-code.ts';
import { editMessage, type BotMessage } from '../message.ts';
import { aboutDocument } from './link-messages.ts';
import { wordRewrite } from './notices.ts';
import { createUnsentTokens, sendLink } from './send-link.ts';
import { busyMessage, confirmationText, refusalMessage } from './tap-answers.ts';
import { LINK_WORDING } from './wording.ts';

export interface LinkParts {
  database: Database;
  publicUrl: string;
  terms: LinkTerms;
  onIssuance: (kind: Issuance['kind']) => void;
}

/** Data that names nothing is answered as an unknown document is. */
const NOTHING: Subject = { documentId: '00000000-0000-0000-0000-000000000000' };

/** Takes the button off an answered "Make one anyway?". Never fails: the link has gone out. */
async function closeQuestion(ctx: BotContext, link: Link): Promise<void> {
  const [button] = ctx.msg?.reply_markup?.inline_keyboard.flat() ?? [];
  if (!button || !('callback_data' in button) || !button.callback_data.startsWith('cut:')) return;
  const text = aboutDocument(ctx, link, ctx.words(LINK_WORDING).wasCut);
  await editMessage(ctx.api, ctx.account.telegramId, ctx.msgId!, { text }).catch(() => {});
}

/** A document, "Download all", "New link" from a message or a refusal page, and "I received it". */
export function linksComposer({
  database,
  publicUrl,
  terms,
  onIssuance,
}: LinkParts): Composer<BotContext> {
  const unsent = createUnsentTokens();

  function issue(ctx: BotContext, subject: Subject, mayCut?: number): Promise<Issuance> {
    // Update ids start afresh after a quiet week. These two never repeat for an account.
    const requestKey = ctx.callbackQuery ? `tap:${ctx.callbackQuery.id}` : `message:${ctx.msgId}`;
    const { id: accountId, language } = ctx.account;
    const locale = { language, timeZone: ctx.office.timeZone };
    return issueLink(database, {
      accountId,
      ...subject,
      locale,
      requestKey,
      terms,
      mayCut,
      unsent,
    });
  }

  async function refuse(ctx: BotContext, subject: Subject): Promise<BotMessage> {
    const order = { accountId: ctx.account.id, ...subject };
    const [prospect, last] = await Promise.all([
      readProspect(database, order),
      readLastLink(database, order),
    ]);
    return refusalMessage(ctx, subject, prospect, last);
  }

  async function answer(ctx: BotContext, key: string, mayCut?: number): Promise<unknown> {
    const subject = parseSubject(key) ?? NOTHING;
    const issuance = await issue(ctx, subject, mayCut);
    onIssuance(issuance.kind);
    switch (issuance.kind) {
      case 'duplicate':
        return;
      case 'no-right':
        return reply(ctx, await refuse(ctx, subject));
      case 'limit':
        return reply(ctx, refusalMessage(ctx, subject, issuance, issuance.link));
      case 'paused':
        return reply(ctx, refusalMessage(ctx, subject, issuance));
      case 'busy':
        return reply(ctx, busyMessage(ctx, subject, issuance.link));
      case 'issued':
        await sendLink({ database, api: ctx.api, publicUrl, unsent }, ctx, issuance);
        return mayCut !== undefined && closeQuestion(ctx, issuance.link);
    }
  }

  async function confirm(ctx: BotContext, key: string): Promise<void> {
    const subject = parseSubject(key) ?? NOTHING;
    const confirmation = await confirmReceipt(database, { accountId: ctx.account.id, ...subject });
    await acknowledgeTap(ctx, confirmationText(ctx, subject, confirmation));
    if (confirmation.kind !== 'confirmed') return;
    // The spent link's own message: the tapped one may hold a newer link, which an edit would lose.
    const rewrite = await wordRewrite(database, ctx, confirmation.link.id);
    if (!rewrite?.replaces) return;
    await editMessage(ctx.api, ctx.account.telegramId, rewrite.replaces, rewrite.message);
    await rewrite.onSent?.();
  }

  const composer = new Composer<BotContext>();
  composer.callbackQuery(/^(?:doc|new):(.*)$/s, (ctx) =>
    Promise.all([answer(ctx, ctx.match[1]!), acknowledgeTap(ctx)]),
  );
  composer.callbackQuery(/^all:/, (ctx) =>
    Promise.all([answer(ctx, ctx.callbackQuery.data), acknowledgeTap(ctx)]),
  );
  composer.callbackQuery(/^cut:(.*):(\d{1,15})$/, (ctx) =>
    Promise.all([answer(ctx, ctx.match[1]!, Number(ctx.match[2])), acknowledgeTap(ctx)]),
  );
  composer.callbackQuery(/^got:(.*)$/s, (ctx) => confirm(ctx, ctx.match[1]!));
  composer.command('start', (ctx, next) =>
    ctx.match.startsWith(NEW_LINK_PREFIX)
      ? answer(ctx, ctx.match.slice(NEW_LINK_PREFIX.length).trim())
      : next(),
  );
  return composer;
}
