import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Stack } from '../support/stack.ts';
import { talonWith } from './run-talon.ts';

export async function people(t: Test, stack: Stack) {
  const { api } = stack;
  const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey }, stack.dir);
  const json = async (...args: string[]) => JSON.parse((await talon(...args, '--json')).stdout);
  const addMember = async (name: string) =>
    (await api.post('/staff/invitations', { name })).body.staff;
  await writeFile(join(stack.dir, 'payroll.pdf'), 'wages');

  await t.test('a member is found by a whole name, and never guessed', async (t) => {
    const olga = await addMember('Ольга Иванова');
    const twins = [await addMember('Sam Lee'), await addMember('sam lee')];
    await talon(
      'client',
      'add',
      'mill',
      'Mill',
      '--responsible',
      'ольга  иванова',
      '--contact',
      'Ann; +1 202 555 0100',
    );
    t.match(await talon('client', 'responsible', 'mill', 'Sam', 'Lee'), {
      exitCode: 1,
      stderr: new RegExp(`2 staff members.*${twins[0].id}.*${twins[1].id}`, 's'),
    });
    t.match(await talon('client', 'responsible', 'mill', 'Ольга'), {
      exitCode: 1,
      stderr: `whole name or the id: Ольга Иванова (${olga.id})`,
    });
    t.match(await talon('client', 'responsible', 'mill'), { exitCode: 1, stderr: /one of/ });
    t.match((await talon('client', 'show', 'mill')).stdout, /Responsible: Ольга.*Ann, \+1 202/s);
  });

  await t.test('contacts are added and replaced, and an address is no phone', async (t) => {
    t.match(await talon('client', 'contacts', 'mill', 'Bo; bo1@example.com'), { exitCode: 1 });
    t.same((await json('client', 'contacts', 'mill', '--add', 'Bo;;bo1@example.com')).contacts, [
      { name: 'Ann', phone: '+1 202 555 0100', email: null },
      { name: 'Bo', phone: null, email: 'bo1@example.com' },
    ]);
    t.equal((await json('client', 'contacts', 'mill', 'Cy; 555 0101')).contacts.length, 1);
  });

  await t.test("the lists narrow to a member's clients, and calls say whom to ring", async (t) => {
    await api.post('/clients', { code: 'forge', name: 'Forge' });
    await Promise.all(['mill', 'forge'].map((code) => talon('send', code, 'payroll.pdf')));
    const hers = ['--responsible', 'Ольга Иванова'];
    const [clients, board, calls, nobody] = await Promise.all([
      talon('client', 'list', ...hers),
      json('board', ...hers),
      talon('calls', ...hers),
      talon('calls', '--responsible', ''),
    ]);
    t.match(clients.stdout, /^CODE.*\nmill +Mill +Ольга Иванова$/);
    t.same(
      board.documents.map(({ client }) => client),
      ['mill'],
    );
    t.match(
      calls.stdout,
      /^CLIENT.*\nmill .*Ольга Иванова +Cy, 555 0101 +payroll\.pdf \(0 of 1\) +-$/,
    );
    t.match(nobody, { exitCode: 1, stdout: /^$/ });
    t.equal((await json('client', 'responsible', 'mill', '--none')).responsible, null);
  });

  await t.test('an invitation for a person is listed, renewed and bound by phone', async (t) => {
    const made = await talon(
      'invite',
      'mill',
      '--name',
      'Director',
      '--phone',
      '+1 (202) 555-0100',
    );
    t.match(made.stdout, 'Only the Telegram account with the number +12025550100 gets');
    const [{ id }] = (await api.get('/clients/mill/invitations')).body.invitations;
    await stack.database.query(
      sql.unsafe`update invitations set expires_at = now() where id = ${id}`,
    );
    t.same(await json('invitation', 'list', '--client', 'mill'), { invitations: [] });
    t.match(
      (await talon('invitation', 'list', '--expired')).stdout,
      new RegExp(`^${id} +mill +expired .* \\+12025550100 +- +key .* Director$`, 'm'),
    );
    const renewed = await talon('invitation', 'renew', id);
    await stack.chat(71).send(`/start ${/start=(\w+)/.exec(renewed.stdout)[1]}`);
    await stack.chat(71).shareContact('12025550100');
    t.match((await talon('account', 'list', 'mill')).stdout, /^71 .* Director +\+12025550100 /m);

    const spare = (await api.post('/clients/mill/invitations')).body;
    t.same(await json('invitation', 'cancel', spare.id), { id: spare.id, cancelled: true });
    t.same((await api.get('/clients/mill/invitations')).body.invitations, []);
  });

  await t.test('a document goes to chosen accounts, and a slip never widens it', async (t) => {
    await stack.chat(72).send(`/start ${(await api.post('/clients/mill/invitations')).body.code}`);
    const send = (...args: string[]) => talon('send', 'mill', 'payroll.pdf', ...args);
    t.match(await send('--account', '71'), {
      exitCode: 1,
      stderr: /for other accounts.*talon document accounts/s,
    });
    t.match(await send('--account', ''), { exitCode: 1, stdout: /^$/ });
    t.match(await send('--account', '71', '--account', '73'), { exitCode: 1, stderr: /73 is not/ });
    const [, id] = /as (\S+), only for account 71$/.exec(
      (await send('--account', '71', '--name', 'payroll 2.pdf')).stdout,
    );
    t.match(await talon('document', 'accounts', id), { exitCode: 1, stderr: /one of/ });
    t.match(
      (await talon('document', 'list', '--client', 'mill')).stdout,
      / 71 +payroll.* all +pay/s,
    );
    t.same((await json('document', 'accounts', id, '72', '71')).accounts, [71, 72]);
    t.equal((await json('document', 'accounts', id, '--all')).accounts, null);
  });

  await t.test('the journal has words for all of it', async (t) => {
    const { stdout } = await talon('journal', '--client', 'mill');
    for (const words of [
      /responsible member was changed \(.+, [\da-f-]{36}\)/,
      'responsible member was changed (nobody)',
      'contacts were changed',
      'was cancelled (a new one replaced it)',
      'accounts were changed (chosen accounts: 2)',
      'accounts were changed (all accounts)',
    ]) {
      t.match(stdout, words);
    }
  });
}
