import { Composer } from 'grammy';
import { z } from 'zod';
import { confirmReceipt } from '../../domain/links/confirm-receipt.ts';
import { issueLink, type Issuance } from '../../domain/links/issuing/issue-link.ts';
import { readLinkReport } from '../../domain/links/storage/link-report.ts';
import type { LinkTerms } from '../../domain/links/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { NEW_LINK_PREFIX } from '../invitations/find-code.ts';
import { editMessage } from '../message.ts';
import { busyMessage, usedLinkMessage } from './link-messages.ts';
import { sendLink } from './send-link.ts';
import { LINK_WORDING } from './wording.ts';

export interface LinkParts {
  database: Database;
  publicUrl: string;
  terms: LinkTerms;
  onIssuance: (kind: Issuance['kind']) => void;
}

const documentIdSchema = z.guid();

/** Taps on a document, "New link" from a message or from a refusal page, and "I received it". */
export function linksComposer({
  database,
  publicUrl,
  terms,
  onIssuance,
}: LinkParts): Composer<BotContext> {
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
    });
  }

  async function answer(ctx: BotContext, documentId: string, mayCut?: number): Promise<unknown> {
    const words = ctx.words(LINK_WORDING);
    const issuance = await issue(ctx, documentId, mayCut);
    onIssuance(issuance.kind);
    switch (issuance.kind) {
      case 'duplicate':
        return;
      case 'no-right':
        return reply(ctx, { text: words.noRight(ctx.office.contact) });
      case 'limit':
        return reply(ctx, { text: words.limit(ctx.office.contact) });
      case 'paused':
        return reply(ctx, { text: words.paused(ctx.office.contact) });
      case 'busy':
        return reply(ctx, busyMessage(ctx, issuance.link));
      case 'issued':
        return sendLink({ database, api: ctx.api, publicUrl }, ctx, issuance);
    }
  }

  async function confirm(ctx: BotContext, documentId: string): Promise<void> {
    const words = ctx.words(LINK_WORDING);
    const confirmation = documentIdSchema.safeParse(documentId).success
      ? await confirmReceipt(database, { accountId: ctx.account.id, documentId })
      : undefined;
    if (confirmation?.kind !== 'confirmed') return acknowledgeTap(ctx, words.nothingSent);
    await acknowledgeTap(ctx, words.thanks);
    // The spent link's own message: the tapped one may hold a newer link, which an edit would lose.
    const report = await readLinkReport(database, confirmation.link.id);
    if (!report?.messageId) return;
    await editMessage(
      ctx.api,
      ctx.account.telegramId,
      report.messageId,
      usedLinkMessage(ctx, report),
    );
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
