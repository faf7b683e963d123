import type { Member } from '../../domain/access/principal.ts';
import { changeChoice, type Draft } from '../../domain/drafts/drafts.ts';
import { findRecipient, recentRecipients, type Recipient } from '../../domain/drafts/recipients.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { accountsMessage } from './accounts-message.ts';
import { choiceMessage, confirmMessage } from './draft-messages.ts';
import { STAFF_WORDING } from './wording.ts';

export interface Turn {
  database: Database;
  reader: Reader;
  sender: Member;
}

/** Null if the button no longer fits the draft. */
export type Answer = BotMessage | null;

export async function offerRecent(turn: Turn, draft: Draft): Promise<BotMessage> {
  const words = turn.reader.words(STAFF_WORDING);
  const recent = await recentRecipients(turn.database, turn.sender);
  const prompt = recent.length > 0 ? `${words.choose} ${words.recent}` : words.choose;
  return choiceMessage(turn.reader, draft, prompt, recent);
}

export const unboundIds = ({ chosenIds }: Draft, { accounts }: Recipient): number[] =>
  chosenIds?.filter((id) => !accounts.some((account) => account.id === id)) ?? [];

/** A choice that has lost its last account stays empty. It never falls back to everybody. */
export async function confirm(
  turn: Turn,
  draft: Draft,
  client: Recipient,
  trouble?: string,
): Promise<Answer> {
  const gone = unboundIds(draft, client);
  if (gone.length > 0) {
    const pruned = await changeChoice(turn.database, draft, { remove: gone });
    return pruned && confirm(turn, pruned, client, turn.reader.words(STAFF_WORDING).accountGone);
  }
  return draft.chosenIds?.length === 0
    ? accountsMessage(turn.reader, draft, client, { trouble })
    : confirmMessage(turn.reader, draft, client, trouble);
}

/** The step at which a draft stands. */
export async function present(turn: Turn, draft: Draft): Promise<Answer> {
  const client =
    draft.clientId && (await findRecipient(turn.database, turn.sender, draft.clientId));
  return client ? confirm(turn, draft, client) : offerRecent(turn, draft);
}
