import { fmt } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { Draft } from '../../domain/drafts/drafts.ts';
import type { Recipient } from '../../domain/drafts/recipients.ts';
import { buttonPage } from '../button-pages.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { accountLabel, audience, particulars } from './draft-messages.ts';
import { STAFF_WORDING } from './wording.ts';

const ticked = (isTicked: boolean, label: string): string => `${isTicked ? '☑' : '☐'} ${label}`;

/** "Done" keeps out of the last row, where a double tap would land on "Send". */
export function accountsMessage(
  reader: Reader,
  draft: Draft,
  client: Recipient,
  { page = 0, trouble }: { page?: number; trouble?: string },
): BotMessage {
  const words = reader.words(STAFF_WORDING);
  const { id, chosenIds } = draft;
  const buttons = client.accounts.map((account) => {
    const isChosen = chosenIds?.includes(account.id) ?? false;
    const data = `file:${isChosen ? 'omit' : 'add'}:${id}:${account.account}`;
    return InlineKeyboard.text(ticked(isChosen, accountLabel(reader, account)), data);
  });
  const rows = [
    [InlineKeyboard.text(ticked(chosenIds === null, words.everybodyButton), `file:all:${id}`)],
    ...buttonPage(buttons, page, (other) => `file:who:${id}:${other}`),
    [InlineKeyboard.text(words.done, `file:done:${id}`)],
    [InlineKeyboard.text(words.another, `file:back:${id}`)],
  ];
  const prompt = chosenIds?.length === 0 ? words.tickSomebody : words.tickAccounts;
  const opening = trouble ? `${trouble}\n${prompt}` : prompt;
  return {
    text: fmt`${opening}\n\n${particulars(reader, draft, client)}${audience(reader, draft, client)}`,
    keyboard: new InlineKeyboard(rows),
  };
}
