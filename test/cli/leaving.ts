import { sql } from 'slonik';
import type { Test } from 'tap';
import { readPlaces } from '../../services/cli/leaving/ask-choices.ts';
import { createApi } from '../support/api.ts';
import type { Stack } from '../support/stack.ts';
import { talonAtTerminal, talonWith } from './run-talon.ts';

export async function leaving(t: Test, stack: Stack) {
  const { api } = stack;
  const env = { TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey };
  const talon = talonWith(env);
  const works = async ({ key }) =>
    (await createApi(stack.publicUrl, key).get('/clients')).status === 200;
  const accountsOf = async (code: string) =>
    (await api.get(`/clients/${code}/accounts`)).body.accounts.length;

  /** An admin key that has made a key, added a member, let an account in and invited another. */
  async function busyKey(code: string, telegramId: number) {
    const key = (await api.post('/keys', { name: 'Busy', role: 'admin' })).body;
    const own = createApi(stack.publicUrl, key.key);
    const child = (await own.post('/keys', { name: 'Child' })).body;
    const { staff } = (await own.post('/staff/invitations', { name: `Hire ${code}` })).body;
    await api.post('/clients', { code, name: 'Example', responsible: staff.id });
    const invite = async (name: string) =>
      (await own.post(`/clients/${code}/invitations`, { name })).body;
    await stack.chat(telegramId).send(`/start ${(await invite('Clerk')).code}`);
    await invite('Latecomer');
    return { key, child, staff };
  }

  await t.test(
    'a script keeps what a key let in, is told so, and can remove it later',
    async (t) => {
      const { key, child, staff } = await busyKey('kept', 81);
      t.match(await talon('key', 'revoke', key.id, '--also', 'kept:82'), {
        exitCode: 1,
        stderr: /not.*among/,
      });
      t.ok(await works(key), 'a slip changes nothing');

      const { stdout } = await talon('key', 'revoke', key.id);
      t.match(stdout, /Invitations cancelled: 2\n +to kept Example, for Latecomer\n +to the staff/);
      t.match(
        stdout,
        /and kept: 3\n.*key Child.*\n.*member Hire.*\n +kept:81 .*Clerk\n.*--also-all$/,
      );
      t.same([await works(key), await works(child), await accountsOf('kept')], [false, true, 1]);

      const later = await talon(
        'key',
        'revoke',
        key.id,
        '--also',
        'KEPT:81',
        '--also',
        child.id,
        '--json',
      );
      t.match(JSON.parse(later.stdout), {
        revoked: true,
        grants: { removed: { keys: [{ id: child.id }] }, kept: { staff: [{ id: staff.id }] } },
      });
      t.same([await works(child), await accountsOf('kept')], [false, 0]);
      t.match(
        (await talon('key', 'grants', key.id)).stdout,
        /Busy \(revoked\).*Let in: 1\n.*Hire/s,
      );
    },
  );

  await t.test('a key can revoke itself with all that it let in', async (t) => {
    const { key, child } = await busyKey('swept', 82);
    const itself = talonWith({ ...env, TALON_API_KEY: key.key });
    t.match(await itself('key', 'revoke', key.id, '--also-all'), {
      exitCode: 0,
      stdout: /left without a responsible member: 1.*Removed too: 3.*talon staff grants/s,
    });
    t.same([await works(key), await works(child), await accountsOf('swept')], [false, false, 0]);
  });

  await t.test('a person at a terminal chooses, and can back out', async (t) => {
    const { key, child, staff } = await busyKey('asked', 83);
    await stack.database.query(sql.unsafe`
      update api_keys set created_by = ${`staff:${staff.id}`} where id = ${child.id}
    `);
    const heir = (await api.post('/staff/invitations', { name: 'Heir' })).body.staff;
    t.match(await talonAtTerminal(env, ['key', 'revoke', key.id], ['\x03']), {
      exitCode: 1,
      stdout: 'Nothing was changed',
    });
    t.ok(await works(key));

    const remove = ['staff', 'remove', staff.id];
    t.match(await talon(...remove, '--successor', staff.id), { exitCode: 1, stderr: /who stays/ });
    t.match(await talonAtTerminal(env, remove, ['2\r', '1\r', 'Hei\r', 'heir\r']), {
      exitCode: 0,
      stdout: /1\. key Child.*"2" is not.*No staff member is named "Hei".*is removed/s,
    });
    t.notOk(await works(child));
    t.equal((await api.get('/clients/asked')).body.responsible.id, heir.id);
    t.match(await talon(...remove), { exitCode: 1, stderr: /removed already.*staff grants/s });
  });

  await t.test('an answer is numbers, ranges, all or nothing', async (t) => {
    t.same(
      ['', 'none', 'ALL', '1, 3-4'].map((answer) => readPlaces(answer, 4)),
      [[], [], [1, 2, 3, 4], [1, 3, 4]],
    );
    for (const answer of ['0', '5', '3-2', '1-', 'yes']) t.throws(() => readPlaces(answer, 4));
  });
}
