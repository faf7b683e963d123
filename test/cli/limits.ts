import { join } from 'node:path';
import type { Test } from 'tap';
import { writeFolder } from '../support/folder.ts';
import type { Stack } from '../support/stack.ts';
import { talonWith } from './run-talon.ts';

export async function limits(t: Test, stack: Stack) {
  const withKey = (key: string) =>
    talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: key }, stack.dir);
  const talon = withKey(stack.apiKey);
  const json = async (...args: string[]) => JSON.parse((await talon(...args, '--json')).stdout);
  for (const code of ['north', 'south', 'hidden'])
    await stack.api.post('/clients', { code, name: code });

  await t.test("a limited key does its own clients' work, and meets no other", async (t) => {
    const made = await talon('key', 'create', 'Branch', '--client', 'south', '--client', 'north');
    t.match((await talon('key', 'list')).stdout, / only north,south +key .* Branch$/m);
    const limited = withKey(made.stdout);
    await writeFolder(join(stack.dir, 'month'), { 'north_a.pdf': 'n', 'hidden_a.pdf': 'h' });
    const { batch } = await json('batch', 'send', 'month');

    const commands = [
      'send south month/north_a.pdf',
      'invite north',
      'invitation list',
      'client list',
      'board',
      'calls',
      'journal',
      'staff list',
      `batch show ${batch.id}`,
    ];
    const results = await Promise.all(commands.map((command) => limited(...command.split(' '))));
    results.forEach(({ exitCode, stdout, stderr }, place) => {
      t.same([exitCode, stdout.includes('hidden')], [0, false], `${commands[place]} ${stderr}`);
    });
    t.match(results.at(-1).stdout, /1 of 1 files.*This key can/s);
    t.match(await limited('status'), { exitCode: 1, stderr: /limited to some clients/ });
  });

  await t.test("a member's clients are set, changed and lifted", async (t) => {
    const { id, staff } = await json(
      'staff',
      'invite',
      'Junior',
      '--own-clients',
      '--phone',
      '+12025550111',
    );
    const clientsNow = async () =>
      (await stack.api.get('/staff')).body.staff.find(({ id }) => id === staff.id).clients;
    t.same(staff.clients, []);
    await talon('staff', 'clients', staff.id, 'south', 'north');
    t.match((await talon('staff', 'list')).stdout, /Junior +own and north,south$/m);
    t.match(await talon('staff', 'clients', staff.id), { exitCode: 1, stderr: /one of/ });
    t.same(await clientsNow(), ['north', 'south']);

    const again = await talon('staff', 'reinvite', staff.id, '--phone', '+12025550112');
    t.match(again.stdout, /\+12025550112 joins the staff as Junior \(sender\).* only north, south/);
    t.notMatch(
      (await stack.api.get('/invitations')).body.invitations.map(({ id }) => id).join(),
      id,
    );
    await talon('staff', 'clients', staff.id, '--all');
    t.equal(await clientsNow(), null);
  });
}
