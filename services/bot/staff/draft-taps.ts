import { fmt } from '@grammyjs/parse-mode';
import type { Member } from '../../domain/access/principal.ts';
import { MAX_CHOSEN } from '../../domain/documents/chosen-accounts.ts';
import {
  addressDraft,
  cancelDraft,
  changeChoice,
  findDraft,
  type Draft,
  type DraftKey,
} from '../../domain/drafts/drafts.ts';
import { findRecipient, recentRecipients, type Recipient } from '../../domain/drafts/recipients.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { BUTTONS_PER_PAGE } from '../button-pages.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { accountsMessage } from './accounts-message.ts';
import { choiceMark, type DraftButton } from './draft-button.ts';
import { choiceMessage, confirmMessage, fileLine, sentMessage } from './draft-messages.ts';
import type { FetchAndSend } from './fetch-and-send.ts';
import { answeredPrompt } from './prompts.ts';
import { STAFF_WORDING } from './wording.ts';

interface Turn {
  database: Database;
  reader: Reader;
  sender: Member;
}

interface Tap extends Turn {
  send: FetchAndSend;
  maxSize: number;
}

/** Null if the button no longer fits the draft. */
type Answer = BotMessage | null;

export async function offerRecent(turn: Turn, draft: Draft): Promise<BotMessage> {
  const words = turn.reader.words(STAFF_WORDING);
  const recent = await recentRecipients(turn.database, turn.sender);
  const prompt = recent.length > 0 ? `${words.choose} ${words.recent}` : words.choose;
  return choiceMessage(turn.reader, draft, prompt, recent);
}

const unboundIds = ({ chosenIds }: Draft, { accounts }: Recipient): number[] =>
  chosenIds?.filter((id) => !accounts.some((account) => account.id === id)) ?? [];

/** A choice that has lost its last account stays empty. It never falls back to everybody. */
async function confirm(
  tap: Tap,
  draft: Draft,
  client: Recipient,
  trouble?: string,
): Promise<Answer> {
  const gone = unboundIds(draft, client);
  if (gone.length > 0) {
    const pruned = await changeChoice(tap.database, draft, { remove: gone });
    return pruned && confirm(tap, pruned, client, tap.reader.words(STAFF_WORDING).accountGone);
  }
  return draft.chosenIds?.length === 0
    ? accountsMessage(tap.reader, draft, client, { trouble })
    : confirmMessage(tap.reader, draft, client, trouble);
}

async function tick(
  { database, reader }: Tap,
  draft: Draft,
  client: Recipient,
  { action, account }: Extract<DraftButton, { account: number }>,
): Promise<Answer> {
  const place = client.accounts.findIndex((each) => each.account === account);
  const id = client.accounts[place]?.id;
  if (id === undefined) return accountsMessage(reader, draft, client, {});
  const page = Math.floor(place / BUTTONS_PER_PAGE);
  if (action === 'add' && (draft.chosenIds?.length ?? 0) >= MAX_CHOSEN) {
    const trouble = reader.words(STAFF_WORDING).tooMany(MAX_CHOSEN);
    return accountsMessage(reader, draft, client, { page, trouble });
  }
  const change = action === 'add' ? { add: id } : { remove: [id] };
  const changed = await changeChoice(database, draft, change);
  return changed && accountsMessage(reader, changed, client, { page });
}

async function sendTo(tap: Tap, draft: Draft, client: Recipient): Promise<Answer> {
  const { database, reader, sender } = tap;
  const words = reader.words(STAFF_WORDING);
  if (draft.chosenIds?.length === 0 || unboundIds(draft, client).length > 0) {
    return confirm(tap, draft, client);
  }
  const outcome = await tap.send(sender, draft, client);
  if (outcome === 'added') return sentMessage(reader, draft, client);
  if (outcome === 'repeated' || outcome === 'signed') {
    return sentMessage(reader, (await findDraft(database, draft)) ?? draft, client, words[outcome]);
  }
  if (outcome === 'no-right') return { text: words.noRight };
  if (outcome === 'overtaken') {
    const present = await findDraft(database, draft);
    if (present?.clientId !== client.id || present.sent) return null;
    const recipient = await findRecipient(database, sender, client.id);
    return recipient && confirm(tap, present, recipient, words.choiceChanged);
  }
  const troubles = {
    'cut-short': words.notFetched,
    'no-room': words.noRoom,
    'too-large': words.overOffice(reader.formats.size(tap.maxSize)),
    empty: words.empty,
    'other-accounts': words.otherAccounts,
    'signature-accounts': words.signatureAccounts,
  };
  return confirmMessage(reader, draft, client, troubles[outcome]);
}

async function act(tap: Tap, key: DraftKey, button: DraftButton): Promise<Answer> {
  const { database, reader, sender } = tap;
  const words = reader.words(STAFF_WORDING);
  if (button.action === 'drop') {
    return (await cancelDraft(database, key)) ? { text: words.cancelled } : null;
  }
  if (button.action === 'back') {
    const draft = await addressDraft(database, key, null);
    return draft && offerRecent(tap, draft);
  }
  if (button.action === 'pick') {
    const client = await findRecipient(database, sender, button.clientId);
    const draft = client && (await addressDraft(database, key, client.id));
    return draft && confirm(tap, draft, client);
  }

  const draft = await findDraft(database, key);
  if (!draft?.clientId || draft.sent) return null;
  const client = await findRecipient(database, sender, draft.clientId);
  if (!client) return { text: words.noRight };
  switch (button.action) {
    case 'who':
      return accountsMessage(reader, draft, client, { page: button.page });
    case 'add':
    case 'omit':
      return tick(tap, draft, client, button);
    case 'all': {
      const changed = await changeChoice(database, draft, 'everybody');
      return changed && accountsMessage(reader, changed, client, {});
    }
    case 'done':
      return confirm(tap, draft, client);
    case 'send':
      if (button.clientId !== client.id) return null;
      return button.mark === choiceMark(draft)
        ? sendTo(tap, draft, client)
        : confirm(tap, draft, client, words.choiceChanged);
  }
}

async function standing({ database, reader, sender }: Turn, key: DraftKey): Promise<BotMessage> {
  const words = reader.words(STAFF_WORDING);
  const draft = await findDraft(database, key);
  if (!draft?.sent || !draft.clientId) return { text: words.over };
  const client = await findRecipient(database, sender, draft.clientId);
  return client
    ? sentMessage(reader, draft, client)
    : { text: fmt`${words.sent}\n\n${fileLine(reader, draft)}` };
}

/** Does what a draft's button asks, and gives what its message becomes. */
export async function answerTap(
  tap: Tap,
  button: DraftButton,
  messageId?: number,
): Promise<BotMessage> {
  const key = { id: button.draftId, staffId: tap.sender.id };
  const draft = await findDraft(tap.database, key);
  if (draft?.promptIds.slice(0, -1).some((id) => id === messageId))
    return answeredPrompt(tap.reader, draft);
  return (await act(tap, key, button)) ?? standing(tap, key);
}
