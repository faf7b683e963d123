import t from 'tap';
import { createChat } from '../support/chat.ts';
import { startSimulator } from './start-simulator.ts';

const { url, site, api, post } = await startSimulator(t);
const chat = createChat(url, 1);
const PHONE = '12025550143';
const delivered = () => site.updates.at(-1).message;

t.test("a user's own contact reaches the bot, and the call returns the reply", async (t) => {
  site.onUpdate = () => api.sendMessage(1, 'Thanks');
  t.match(await chat.shareContact(PHONE), { status: 200, messages: [{ text: 'Thanks' }] });
  t.strictSame(delivered().contact, { phone_number: PHONE, first_name: 'User 1', user_id: 1 });
  t.strictSame(Object.keys(delivered()).sort(), ['chat', 'contact', 'date', 'from', 'message_id']);
});

t.test("a contact may be somebody else's, or have no account", async (t) => {
  await chat.shareContact(PHONE, { userId: 2 });
  t.match(delivered(), { from: { id: 1 }, contact: { user_id: 2 } });
  await chat.shareContact(PHONE, { userId: null });
  t.strictSame(delivered().contact, { phone_number: PHONE, first_name: 'Contact' });
  const contact = { phone_number: '+1 202 555-0143', first_name: 'Ann', last_name: 'Lee' };
  await post('/users/1/messages', { contact });
  t.strictSame(delivered().contact, contact);
});

t.test('a forwarded contact has an origin', async (t) => {
  await chat.shareContact(PHONE, { forwarded: true });
  t.match(delivered().forward_origin, { type: 'hidden_user', date: Number });
  t.notOk('forwarded' in delivered());
});

t.test('a contact without a number is refused, and not delivered', async (t) => {
  const before = site.updates.length;
  t.match(await post('/users/1/messages', { contact: { user_id: 1 } }), { error_code: 400 });
  t.equal(site.updates.length, before);
});
