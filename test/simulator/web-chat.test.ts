import { InputFile } from 'grammy';
import t from 'tap';
import { launchBrowser } from '../support/browser.ts';
import { waitFor } from '../support/wait.ts';
import { BOT, startSimulator } from './start-simulator.ts';

t.setTimeout(120_000);

const { url, site, api, post } = await startSimulator(t);
const browser = await launchBrowser(t);
const person = (id, en, ru) => ({ id, label: { en, ru }, about: { en, ru } });
await post('/tour', {
  officeName: 'Example Accounting',
  people: [
    { ...person(1, 'Owner', 'Владелец'), invitationUrl: `${url}/t.me/${BOT.username}?start=code` },
    person(2, 'Stranger', 'Посторонний'),
  ],
});
await api.setMyCommands([{ command: 'help', description: 'Help' }]);
await api.setMyCommands([{ command: 'help', description: 'Помощь' }], { language_code: 'ru' });

const keyboard = (...row) => ({ reply_markup: { inline_keyboard: [row] } });
const NEW_LINK = { text: 'New link', callback_data: 'new:1' };
const sent = (text) =>
  waitFor(() => site.updates.find(({ message }) => message?.text === text)?.message, text);

async function openPage(t, path = '/') {
  const context = await browser.newContext({ locale: 'en-GB' });
  t.teardown(() => context.close());
  const page = await context.newPage();
  page.on('pageerror', (error) => t.fail(error.message));
  await page.goto(url + path);
  return page;
}

t.test(
  'the guide follows the journey, and keeps the used link after the bot removes it',
  async (t) => {
    let linkMessage;
    let links = 0;
    const removeLink = () =>
      api.editMessageText(1, linkMessage.message_id, 'Over', keyboard(NEW_LINK));
    site.onUpdate = async ({ message }) => {
      if (message?.text === '/start code') {
        return api.sendMessage(1, 'Inbox', keyboard({ text: 'Act.pdf', callback_data: 'doc:1' }));
      }
      if (links === 1) await removeLink();
      const open = { text: `Link ${++links}`, url: `${site.url}/d/${links}` };
      linkMessage = await api.sendMessage(1, 'Terms', keyboard(open, NEW_LINK));
    };
    const page = await openPage(t);
    const atStep = (title) => page.locator('[aria-current=step]', { hasText: title }).waitFor();
    const follow = async (name) => {
      const opening = page.context().waitForEvent('page');
      await page.getByRole('link', { name }).click();
      const tab = await opening;
      await tab.getByText('a page').waitFor();
      return tab.url();
    };

    await page.getByRole('link', { name: 'Open the invitation' }).click();
    await atStep('Tap a document');
    await page.getByRole('button', { name: 'Act.pdf' }).click();
    await page.getByRole('button', { name: 'New link' }).click();
    t.equal(await follow('Link 2'), `${site.url}/d/2`);
    t.match(await page.locator('[aria-current=step]').innerText(), 'Download it', 'not yet done');

    await removeLink();
    await atStep('Try the same link again');
    await page.reload();
    t.equal(await follow('Open the used link'), `${site.url}/d/2`);
    await atStep('Ask for a new link');
    await page.getByRole('button', { name: 'New link' }).last().click();
    await page.getByText('That is Talon').waitFor();
    t.equal(await page.getByRole('listitem').filter({ hasText: '(done)' }).count(), 5);
  },
);

t.test(
  'a stranger can write, use the menu in Russian, and see toasts and inert markup',
  async (t) => {
    site.onUpdate = ({ callback_query: query }) =>
      query && api.answerCallbackQuery(query.id, { text: 'Нет доступа' });
    const page = await openPage(t);
    await page.getByRole('combobox', { name: 'You are' }).selectOption('Stranger');
    await page.getByRole('textbox', { name: 'Message' }).fill('hello');
    await page.getByRole('button', { name: 'Send' }).click();
    t.equal((await sent('hello')).from.id, 2);
    t.equal(await page.getByRole('link', { name: 'Open the invitation' }).count(), 0);

    await page.getByRole('button', { name: 'Русский' }).click();
    await page.getByRole('button', { name: 'Команды' }).click();
    await page.getByRole('button', { name: 'Помощь /help' }).click();
    t.equal((await sent('/help')).from.language_code, 'ru');

    const html = '<b>Акт <i>&lt;img src=x&gt;</i></b> <a href="javascript:alert(1)">here</a>';
    const button = keyboard({ text: '<b>key</b>', callback_data: 'x' });
    await api.sendMessage(2, html, { parse_mode: 'HTML', ...button });
    const message = page.getByRole('article', { name: 'Бот' });
    t.equal(await message.locator('strong > em').innerText(), '<img src=x>');
    t.equal(await message.locator('img, a').count(), 0);
    await page.getByRole('button', { name: '<b>key</b>' }).click();
    await t.resolves(page.getByRole('status').getByText('Нет доступа').waitFor());
  },
);

t.test(
  'a download page’s link to the bot sends its payload, even from on-call’s view',
  async (t) => {
    site.onUpdate = null;
    const page = await openPage(t);
    await page.getByRole('combobox', { name: 'You are' }).selectOption('on-call');
    await page.goto(`${url}/t.me/${BOT.username}?start=new_1`);
    t.equal((await sent('/start new_1')).from.id, 1);
    await t.resolves(page.waitForURL(`${url}/`));
  },
);

t.test('the guide ends with the sample video, and the chat has players', async (t) => {
  const sampleVideoUrl = `${site.url}/video.mp4`;
  const people = [person(3, 'Viewer', 'Зритель')];
  await post('/tour', { officeName: 'Example Accounting', people, sampleVideoUrl });
  const file = (name) => new InputFile(Buffer.from(name), name);
  site.onUpdate = async ({ message }) => {
    if (message.text !== sampleVideoUrl) return;
    await api.sendAudio(3, file('a.mp3'), { title: '<i>Song</i>', performer: 'Example Band' });
    await api.sendVideo(3, file('v.mp4'), { width: 720, height: 1280, caption: 'Clip' });
  };
  await post('/users/3/messages', { text: '/start' });
  const page = await openPage(t);
  await page.getByText('/start').waitFor();
  await page.evaluate(() => {
    const done = { invited: 1, linked: 1, downloaded: 1, retried: 1, renewed: 1 };
    localStorage.setItem('progress:3', JSON.stringify(done));
  });
  await page.reload();
  await page.getByRole('button', { name: 'Send the sample link' }).click();
  await page.getByText('That is Talon').waitFor();
  const source = await page.locator('article:has-text("Clip") video').getAttribute('src');
  t.equal(await (await fetch(url + source)).text(), 'v.mp4');
  t.equal(await page.locator('.track:has(audio) strong').innerText(), '<i>Song</i>');
});

t.test('a contact button asks for the number, and shares it as the own contact', async (t) => {
  const people = [{ ...person(4, 'Owner', 'Владелец'), phoneNumber: '+1 202 555-0143' }];
  await post('/tour', { officeName: 'Example Accounting', people });
  site.onUpdate = null;
  await post('/users/4/messages', { text: '/start' });
  const rows = [[{ text: 'My number', request_contact: true }]];
  await api.sendMessage(4, 'Who?', { reply_markup: { keyboard: rows, one_time_keyboard: true } });
  const contacts = () => site.updates.flatMap(({ message }) => message?.contact ?? []);
  const page = await openPage(t);
  const key = page.getByRole('button', { name: 'My number' });

  await key.click();
  t.equal(await page.getByRole('textbox', { name: 'Which phone' }).inputValue(), '+1 202 555-0143');
  await page.getByRole('button', { name: 'Cancel' }).click();

  await page.getByRole('button', { name: 'Русский' }).click();
  await key.click();
  const number = page.getByRole('textbox', { name: 'Какой номер' });
  await number.fill('none');
  await number.press('Enter');
  await number.fill('+1 (202) 555-0199');
  await number.press('Enter');
  await page.getByRole('article').getByText('+12025550199').waitFor();
  t.notOk(await key.isVisible(), 'a one-time keyboard folds');

  await page.reload();
  await page.getByRole('button', { name: 'Клавиатура бота', expanded: false }).click();
  await key.click();
  t.equal(await number.inputValue(), '+1 (202) 555-0199');
  await number.press('Escape');
  await page.getByRole('textbox', { name: 'Сообщение' }).fill('that is all');
  await page.getByRole('button', { name: 'Отправить', exact: true }).click();
  await sent('that is all');
  t.strictSame(contacts(), [{ phone_number: '12025550199', user_id: 4, first_name: 'Владелец' }]);
});

t.test('a plain key sends its text, and a keyboard shows only while the chat has it', async (t) => {
  const page = await openPage(t);
  const panel = page.getByRole('group', { name: 'The bot’s keyboard' });
  await api.sendMessage(4, 'Well?', { reply_markup: { keyboard: [['<b>Yes</b>']] } });
  await panel.getByRole('button', { name: '<b>Yes</b>' }).click();
  t.equal((await sent('<b>Yes</b>')).from.id, 4);
  t.ok(await panel.isVisible());

  await page.getByRole('combobox', { name: 'You are' }).selectOption('On call');
  t.notOk(await panel.isVisible());
  await page.getByRole('combobox', { name: 'You are' }).selectOption('Owner');
  await panel.waitFor();
  await api.sendMessage(4, 'Done', { reply_markup: { remove_keyboard: true } });
  await panel.waitFor({ state: 'hidden' });
  t.equal(await page.getByRole('button', { name: 'The bot’s keyboard' }).count(), 0);
});
