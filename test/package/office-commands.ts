import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Test } from 'tap';
import { NEXT_WEEK, offered } from '../access/table/fixtures.ts';
import { sheetXml, workbookOf } from '../platform/workbook.ts';
import type { createApi } from '../support/api.ts';
import { createChat } from '../support/chat.ts';
import { writeFolder } from '../support/folder.ts';
import { waitFor } from '../support/wait.ts';
import type { Talon } from './installed-talon.ts';

export interface Office {
  talon: Talon;
  /** The folder in which `talon` runs. */
  cwd: string;
  api: ReturnType<typeof createApi>;
  simulatorUrl: string;
}

/** Every command that works through the API, by subject. No subject depends on another. */
export const OFFICE_COMMANDS: Record<string, (t: Test, office: Office) => Promise<void>> = {
  async clients(t, { talon: { run }, cwd }) {
    const sheet = sheetXml([
      ['code', 'name'],
      ['from-xlsx', 'Example Mill'],
    ]);
    await writeFolder(cwd, {
      'clients.csv': 'code,name\nfrom-csv,Example Farm',
      'clients.xlsx': workbookOf({ Clients: sheet }),
    });
    await run('client import', 'clients.csv');
    await run('client import', 'clients.xlsx');
    await run('client add', 'mistyped', 'Example');
    await run('client recode', 'mistyped', 'shop');
    await run('client rename', 'shop', 'Example Shop');
    await run('client contacts', 'shop', 'Anna; ; anna@example.com');
    await run('client responsible', 'shop', 'Office manager');
    t.match(await run('client show', 'shop'), /Example Shop.*Office manager.*anna@example/s);
    await run('client export', 'shop', 'shop.zip');
    t.match(await readFile(join(cwd, 'shop.zip'), 'latin1'), /^PK/);
    await run('client erase', 'shop', '--confirm', 'shop');
    const list = await run('client list');
    for (const name of ['Example Farm', 'Example Mill']) t.match(list, name);
    t.notMatch(list, 'Example Shop');
  },

  async 'invitations, accounts and documents'(t, { talon: { run, json }, cwd, api, simulatorUrl }) {
    await api.post('/clients', { code: 'cafe', name: 'Example Cafe' });
    const renewed = await json('invitation renew', (await json('invite', 'cafe')).id);
    t.match(await run('invitation list'), renewed.id);
    await run('invitation cancel', renewed.id);

    const { code } = (await api.post('/clients/cafe/invitations')).body;
    await createChat(simulatorUrl, 5550123).send(`/start ${code}`);
    t.match(await run('account list', 'cafe'), '5550123');
    const { id } = (await api.upload('cafe', 'menu.pdf', 'a menu')).body;
    await run('document accounts', id, '5550123');
    t.match(await run('document list'), 'menu.pdf');
    t.match(await run('board'), 'menu.pdf');
    await run('board', '--export', 'board.csv');
    t.match(await readFile(join(cwd, 'board.csv'), 'utf8'), 'menu.pdf');
    await run('calls');
    await run('document recall', id);
    await run('account remove', 'cafe', '5550123');
  },

  async 'passes and sendings'(t, { talon: { run, json }, api }) {
    await api.post('/clients', { code: 'kiosk', name: 'Example Kiosk' });
    const pass = await json('pass add', 'kiosk');
    await run('pass cancel', pass.id);
    t.match(await run('pass list', 'kiosk'), 'cancelled');
    const { sending } = (await api.upload('kiosk', 'lease.pdf', 'a lease')).body;
    await run('sending reword', sending, '--title', 'Lease');
    await run('sending close', sending);
    t.match(await run('sending list', '--client', 'kiosk'), 'Lease');
  },

  async 'following up'(t, { talon: { run }, api, simulatorUrl }) {
    await api.post('/clients', { code: 'dairy', name: 'Example Dairy' });
    const { code } = (await api.post('/clients/dairy/invitations')).body;
    await createChat(simulatorUrl, 5550124).send(`/start ${code}`);
    const { sending } = (await api.upload('dairy', 'bill.pdf', 'a bill')).body;
    await run('follow-up remind', sending);
    await run('behind');
    await run('follow-up note', 'dairy', 'No answer');
    t.match(await run('follow-up notes', 'dairy'), 'No answer');
    await run('follow-up put-off', 'dairy', NEXT_WEEK);
    t.match(await run('follow-up put-offs'), 'dairy');
    await run('follow-up undo-put-off', 'dairy');
    await run('follow-up paper', sending);
    await run('follow-up undo-paper', sending);
  },

  async "requests and clients' files"(t, { talon: { run, json }, cwd, api, simulatorUrl }) {
    await api.post('/clients', { code: 'forge', name: 'Example Forge' });
    const chat = createChat(simulatorUrl, 5550125);
    await chat.send(`/start ${(await api.post('/clients/forge/invitations')).body.code}`);
    await run('request template save', 'Monthly', 'Bank statement', 'Receipts');
    t.match(await run('request template list'), 'Bank statement; Receipts');
    await run('request ask', 'forge', '--template', 'Monthly', '--due', NEXT_WEEK);
    await run('request template forget', 'Monthly');
    const [request] = (await json('request list', '--client', 'forge')).requests;
    const item = request.items[0].id;
    await run('request remind', request.id);

    await chat.tap(1, `ask:i:${item}`);
    await chat.sendFile('statement.pdf', 'a statement');
    const stored = async () => (await api.get('/incoming?client=forge')).body.files[0];
    const { id } = await waitFor(stored, 'the file');
    t.match(await run('incoming list', '--new'), 'statement.pdf');
    await run('incoming release', id);
    await run('incoming get', id);
    await run('incoming pull', 'pulled');
    for (const path of ['statement.pdf', 'pulled/forge/statement.pdf'])
      t.equal(await readFile(join(cwd, path), 'utf8'), 'a statement');
    await run('incoming done', id);

    await run('request return', item, 'Unsigned');
    await run('request accept', item);
    await run('request cancel', request.id);
    t.match(
      await run('request show', request.id),
      /accepted +Bank statement.*cancelled +Receipts/s,
    );
    await run('incoming delete', id);
    t.notMatch(await run('incoming list'), 'statement.pdf');
  },

  async batches(t, { talon: { run, json }, cwd, api }) {
    await api.post('/clients', { code: 'inn', name: 'Example Inn' });
    await run('batch rule add-folder', 'Guests', 'inn');
    await run('batch rule add-pattern', 'Act {code}.pdf');
    t.match(await run('batch rule list'), /Act \{code\}.*Guests/s);
    await writeFolder(join(cwd, 'March'), { 'Guests/bill.pdf': 'a bill', 'Act inn.pdf': 'an act' });
    const { id } = (await json('batch send', 'March')).batch;
    await run('batch rule forget', 'Guests');
    const isReleased = async () => (await api.get(`/batches/${id}`)).body.state === 'released';
    await waitFor(isReleased, 'the release');
    t.match(await run('batch show', id), 'Example Inn');
    await run('batch recall', id);

    const open = await api.post('/batches', { name: 'April', files: [offered('inn/april.pdf')] });
    await run('batch undo', open.body.batch.id);
    t.match(await run('batch list'), /undone.*April.*recalled.*March/s);
  },

  async 'staff and keys'(t, { talon: { run, json } }) {
    const { id } = (await json('staff invite', 'Olga')).staff;
    await run('staff reinvite', id);
    await run('staff role', id, 'viewer');
    await run('staff confirm', id);
    await run('staff clients', id, 'sample-bakery');
    t.match(await run('staff list'), /viewer.*sample-bakery/);
    t.match(await run('staff sign-in', id), '/sign-in/');
    await run('staff grants', id);
    await run('staff remove', id, '--keep-all');

    const key = await json('key create', 'Script');
    t.match(await run('key list'), key.id);
    await run('key confirm', key.id);
    await run('key grants', key.id);
    await run('key revoke', key.id, '--keep-all');
  },

  async subscriptions(t, { talon: { run, json }, simulatorUrl }) {
    const { id } = await json('subscription add', `${simulatorUrl}/unused`, '--type', 'restored');
    t.match(await run('subscription list'), id);
    await run('subscription attempts', id);
    await run('subscription retry', id);
    await run('subscription remove', id);
  },

  async proofs(t, { talon: { run }, api }) {
    await api.post('/clients', { code: 'proved', name: 'Example Mine' });
    const { id } = (await api.upload('proved', 'act.pdf', Buffer.from('an act'))).body;
    const [sending] = (await api.get('/sendings?client=proved')).body.sendings;
    await run('document proof', id, 'document.json');
    await run('sending proof', sending.id, 'sending.json');
    t.match(await run('verify', 'sending.json'), 'The proof holds');
    await run('journal check');
    await run('journal witness');
  },

  async backups(t, { talon: { run, json } }) {
    const { snapshot } = await json('backup');
    t.match(await run('backup list'), snapshot);
    t.equal(await run('resume'), 'Talon is not paused.');
  },

  async monitoring(t, { talon: { run, attempt } }) {
    await run('webhook set');
    t.match(await run('webhook show'), 'http://127.0.0.1');
    t.match(await run('alert test'), 'Telegram took the test alert');
    // It exits with 1 until every watcher has reported, which may take 40 s.
    const { stdout, stderr } = await attempt('status');
    t.match(stdout, /^ok +pause /m);
    t.equal(stderr, '');
  },
};
