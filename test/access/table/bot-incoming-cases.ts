import { say, send, tap, type BotRequest } from './bot-request.ts';
import type { Caller } from './callers.ts';
import { OVERSIZED } from './incoming-fixtures.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

const OFFERS_CLIENTS = '"in:c:';
const OFFERS_ITEMS = '"ask:i:';
const PASSING = 'Passing it to the office';
const LISTS_FILES = 'Files that you sent';
const AWAITS_FILES = 'Send the files or photos now';

/** Sending files to the office, and answering its requests. */
export function incomingCases(world: World): Record<string, Case<BotRequest>> {
  const { stack, make, incoming, own, others } = world;
  const clientAccount = Number(own.account);

  /** On a message of the bot's in the caller's chat. */
  const tapping =
    (data: (caller: Caller) => string | Promise<string>, success: string): Case<BotRequest> =>
    async (_, caller) => {
      const { messages } = await stack.chat(caller.telegramId!).send('/help');
      return tap(await data(caller), success, messages.at(-1).message_id);
    };
  const arrival = () => incoming.arrival(clientAccount);
  const receipt = async () => incoming.receipt(clientAccount, await own.spare.file());
  const openItem = async () => (await incoming.request(own.client)).item;

  /** An account of one client gets no answer but a later receipt. One of two is asked at once. */
  const sending = (fields: object) => async () => {
    const { code } = await make.post('/clients', { code: make.unique('new'), name: 'New' });
    await make.account(code, undefined, clientAccount);
    return send(fields, OFFERS_CLIENTS);
  };

  return {
    'incoming message:document': sending({ document: OVERSIZED }),
    'incoming message:audio': sending({ audio: OVERSIZED }),
    'incoming message:photo': sending({ photo: [OVERSIZED] }),
    'incoming message:video': sending({ video: OVERSIZED }),
    'incoming tap in:p': tapping(() => 'in:p:1:0', OFFERS_CLIENTS),
    'incoming tap in:c': tapping(async () => `in:c:${await arrival()}:${own.clientId}`, PASSING),
    'incoming tap in:c, for another client': tapping(
      async () => `in:c:${await arrival()}:${others.clientId}`,
      PASSING,
    ),
    'incoming tap in:i': tapping(async () => `in:i:${await arrival()}:${own.item}`, PASSING),
    "incoming tap in:i, for another's item": tapping(
      async () => `in:i:${await arrival()}:${others.item}`,
      PASSING,
    ),
    'incoming tap in:x': tapping(async () => `in:x:${await arrival()}`, 'Nothing was sent'),
    'incoming tap in:s': tapping(
      async ({ telegramId }) => `in:s:${await incoming.arrival(telegramId!)}`,
      'Sending from the office',
    ),
    'incoming tap in:l': () => tap('in:l', LISTS_FILES),
    'incoming tap in:b': tapping(async () => `in:b:0:${await own.spare.file()}`, LISTS_FILES),
    "incoming tap in:b, of a colleague's file": tapping(
      async () =>
        `in:b:0:${await incoming.file(own.client, world.sharedAccount, { name: 'private.pdf' })}`,
      'private.pdf',
    ),
    'incoming tap in:a': tapping(
      async () => `in:a:${await receipt()}`,
      'You have taken these files back',
    ),
    'incoming tap in:u': tapping(async () => `in:u:${await receipt()}:${own.item}`, ' → Bills'),
    "incoming tap in:u, for another's item": tapping(
      async () => `in:u:${await receipt()}:${others.item}`,
      ' → Bills',
    ),

    'requests tap ask:i': () => tap(`ask:i:${own.item}`, AWAITS_FILES),
    'requests tap ask:n': tapping(async () => `ask:n:${await openItem()}`, 'The office will see'),
    'requests tap ask:u': tapping(async () => `ask:u:${await own.spare.item()}`, AWAITS_FILES),
    'requests tap ask:l': tapping(() => 'ask:l:0', OFFERS_ITEMS),
    'requests /send': () => say('/send', OFFERS_ITEMS),
    "requests tap ask:i, another's item": () => tap(`ask:i:${others.item}`, AWAITS_FILES),
    "requests tap ask:n, another's item": tapping(
      () => `ask:n:${others.item}`,
      'The office will see',
    ),
  };
}
