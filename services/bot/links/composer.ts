import { Composer } from 'grammy';
import { z } from 'zod';
import { confirmReceipt, type Confirmation } from '../../domain/links/confirm-receipt.ts';
import { issueLink, type Issuance } from '../../domain/links/issuing/issue-link.ts';
import { readProspect } from '../../domain/links/issuing/prospect.ts';
import type { Link } from '../../domain/links/link.ts';
import type { LinkTerms } from '../../domain/links/policy.ts';
import { readOwnLinks } from '../../domain/links/storage/read-links.ts';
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

const documentIdSchema = z.guid();

/** Takes the button off an answered "Make one anyway?". Never fails: the link has gone out. */
async function closeQuestion(ctx: BotContext, link: Link): Promise<void> {
  const [button] = ctx.msg?.reply_markup?.inline_keyboard.flat() ?? [];
  if (!button || !('callback_data' in button) || !button.callback_data.startsWith('cut:')) return;
  const text = aboutDocument(ctx, link, ctx.words(LINK_WORDING).wasCut);
  await editMessage(ctx.api, ctx.account.telegramId, ctx.msgId!, { text }).catch(() => {});
}

/** Taps on a document, "New link" from a message or from a refusal page, and "I received it". */
export function linksComposer({
  database,
  publicUrl,
  terms,
  onIssuance,
}: LinkParts): Composer<BotContext> {
  const unsent = createUnsentTokens();

  async function issue(ctx: BotContext, documentId: string, mayCut?: number): Promise<Issuance> {
    if (!documentIdSchema.safeParse(documentId).success) return { kind: 'no-right' };
    // Update ids start afresh after a quiet week. These two never repeat for an account.
    const requestKey = ctx.callbackQuery ? `tap:${ctx.callbackQuery.id}` : `message:${ctx.msgId}`;
    return issueLink(database, {
      accountId: ctx.account.id,
      documentId,
      requestKey,
      terms,
      mayCut,
      unsent,
    });
  }

  async function refuse(ctx: BotContext, documentId: string): Promise<BotMessage> {
    if (!documentIdSchema.safeParse(documentId).success) {
      return refusalMessage(ctx, { kind: 'no-right' });
    }
    const ids = { accountId: ctx.account.id, documentId };
    const [prospect, links] = await Promise.all([
      readProspect(database, ids),
      readOwnLinks(database, ids),
    ]);
    return refusalMessage(ctx, prospect, links.at(-1));
  }

  async function answer(ctx: BotContext, documentId: string, mayCut?: number): Promise<unknown> {
    const issuance = await issue(ctx, documentId, mayCut);
    onIssuance(issuance.kind);
    switch (issuance.kind) {
      case 'duplicate':
        return;
      case 'no-right':
        return reply(ctx, await refuse(ctx, documentId));
      case 'limit':
        return reply(ctx, refusalMessage(ctx, issuance, issuance.link));
      case 'paused':
        return reply(ctx, refusalMessage(ctx, issuance));
      case 'busy':
        return reply(ctx, busyMessage(ctx, issuance.link));
      case 'issued':
        await sendLink({ database, api: ctx.api, publicUrl, unsent }, ctx, issuance);
        return mayCut !== undefined && closeQuestion(ctx, issuance.link);
    }
  }

  async function confirm(ctx: BotContext, documentId: string): Promise<void> {
    const confirmation: Confirmation = documentIdSchema.safeParse(documentId).success
      ? await confirmReceipt(database, { accountId: ctx.account.id, documentId })
      : { kind: 'not-spent' };
    await acknowledgeTap(ctx, confirmationText(ctx, confirmation));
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
