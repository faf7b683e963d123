import { fmt } from '@grammyjs/parse-mode';
import { MAX_CHOSEN } from '../../domain/documents/chosen-accounts.ts';
import {
  addressDraft,
  cancelDraft,
  changeChoice,
  dropCaption,
  findDraft,
  type Draft,
  type DraftKey,
} from '../../domain/drafts/drafts.ts';
import { findRecipient, type Recipient } from '../../domain/drafts/recipients.ts';
import { hasArrived } from '../../domain/drafts/send-draft.ts';
import { BUTTONS_PER_PAGE } from '../button-pages.ts';
import type { BotMessage } from '../message.ts';
import { accountsMessage } from './accounts-message.ts';
import { choiceMark, type DraftButton } from './draft-button.ts';
import { confirmMessage, fileLine, sentMessage } from './draft-messages.ts';
import { confirm, offerRecent, unboundIds, type Answer, type Turn } from './draft-steps.ts';
import type { FetchAndSend } from './fetch-and-send.ts';
import { answeredPrompt } from './prompts.ts';
import { STAFF_WORDING } from './wording.ts';

interface Tap extends Turn {
  send: FetchAndSend;
  maxSize: number;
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
  if (outcome === 'no-right') return { text: words.noRight };
  const present = await findDraft(database, draft);
  if (hasArrived(outcome) && present?.sent !== false) {
    const opening = outcome === 'added' ? words.sent : words[outcome];
    return sentMessage(reader, present ?? draft, client, opening);
  }
  if (present?.clientId !== client.id || present.sent) return null;
  // The draft has changed meanwhile, as when one more file of its album has come.
  if (outcome === 'overtaken' || hasArrived(outcome)) {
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
  return confirmMessage(reader, present, client, troubles[outcome]);
}

async function act(tap: Tap, key: DraftKey, button: DraftButton): Promise<Answer> {
  const { database, reader, sender } = tap;
  const words = reader.words(STAFF_WORDING);
  if (button.action === 'drop') {
    const isPartSent = (await findDraft(database, key))?.files.some(({ sent }) => sent);
    const text = isPartSent ? words.restCancelled : words.cancelled;
    return (await cancelDraft(database, key)) ? { text } : null;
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
    case 'bare': {
      const bare = await dropCaption(database, draft);
      return bare && confirm(tap, bare, client);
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
