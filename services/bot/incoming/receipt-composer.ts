import { Composer } from 'grammy';
import { fileUnderItem, listOwnFiles, takeBackFiles } from '../../domain/incoming/own-files.ts';
import { readReceipt } from '../../domain/incoming/receipts.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { BUTTONS } from './buttons.ts';
import { ownFilesMessage, receiptMessage, storedIds, type ReceiptParts } from './receipt.ts';
import { INCOMING_WORDING } from './wording.ts';

/** The buttons of a receipt, and of the list of sent files. Each tap draws its message anew. */
export function receiptComposer(parts: ReceiptParts): Composer<BotContext> {
  const { database } = parts;
  const filesOf = async (ctx: BotContext): Promise<string[]> =>
    storedIds(await readReceipt(database, ctx.account.id, Number(ctx.match![1])));

  async function redraw(ctx: BotContext, said?: string): Promise<void> {
    const message =
      (await receiptMessage(parts, ctx, Number(ctx.match![1]))) ??
      (await ownFilesMessage(database, ctx));
    await Promise.all([acknowledgeTap(ctx, said), replaceTapped(ctx, message)]);
  }

  async function takeBack(ctx: BotContext, ids: string[]): Promise<void> {
    const taken = await takeBackFiles(database, ctx.account.id, ids);
    const left = await listOwnFiles(database, ctx.account.id, { ids, limit: 1 });
    const words = ctx.words(INCOMING_WORDING);
    if (left.length > 0) return redraw(ctx, words.tooLate);
    // Another account's file is answered like one that does not exist.
    await redraw(ctx, taken.length > 0 ? words.takenBack : words.nothingToTakeBack);
  }

  const composer = new Composer<BotContext>();
  composer.callbackQuery(BUTTONS.takeBack.pattern, (ctx) => takeBack(ctx, [ctx.match[2]!]));
  composer.callbackQuery(BUTTONS.takeAllBack.pattern, async (ctx) =>
    takeBack(ctx, await filesOf(ctx)),
  );
  composer.callbackQuery(BUTTONS.fileUnder.pattern, async (ctx) => {
    await fileUnderItem(database, ctx.account.id, await filesOf(ctx), ctx.match[2]!);
    await redraw(ctx);
  });
  composer.callbackQuery(BUTTONS.ownFiles.pattern, async (ctx) => {
    await Promise.all([acknowledgeTap(ctx), reply(ctx, await ownFilesMessage(database, ctx))]);
  });
  return composer;
}
