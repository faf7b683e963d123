import type { Test } from 'tap';
import { findSession, startSession } from '../../../services/domain/sessions/sessions.ts';
import type { Scene } from './scene.ts';

const NOWHERE = { address: null, userAgent: null };

export async function leaving(t: Test, scene: Scene) {
  const { host, client, member, key, invite, stranger, bind, owner } = scene;

  await t.test('the only admin can neither leave nor step down', async (t) => {
    const { params, call } = await member('admin');
    await host('inviteStaff', { body: { name: 'Never came', role: 'admin' } });
    await member('admin', []);
    const steps = [
      () => call('removeStaff', { params }),
      () => call('changeRole', { params, body: { role: 'sender' } }),
      () => call('limitStaff', { params, body: { clients: [] } }),
    ];
    for (const step of steps) t.same(await step(), { refused: 'last-admin' });
    const other = await member('admin');
    const atOnce = await Promise.all([
      call('removeStaff', { params: other.params }),
      other.call('removeStaff', { params }),
    ]);
    t.same(atOnce.map(({ refused }) => refused).sort(), ['unauthorized', undefined]);
  });

  await t.test('a limited admin key is no stand-in for the last admin key', async (t) => {
    const [whole] = [await key('admin'), await key('admin', [])];
    t.same(await whole.call('revokeKey', whole), { refused: 'last-admin-key' });
  });

  const losses = {
    removed: (who) => host('removeStaff', who),
    demoted: ({ params }) => host('changeRole', { params, body: { role: 'viewer' } }),
    'limited to other clients': ({ params }) =>
      host('limitStaff', { params, body: { clients: [] } }),
  };
  for (const [how, lose] of Object.entries(losses)) {
    await t.test(`nothing stays open that was given by an admin who is ${how}`, async (t) => {
      const [{ code }, admin, colleague] = [
        await client(),
        await member('admin'),
        await member('admin'),
      ];
      const toClient = await invite(code, {}, admin.call);
      const toStaff = await admin.call('inviteStaff', { body: { name: 'Friend', role: 'admin' } });
      const offer = async () => (await admin.call('createSignInLink', colleague)).url.slice(-32);
      const session = await startSession(owner, await offer(), NOWHERE);
      const link = await offer();
      const anothers = await invite(code, {}, colleague.call);
      t.ok(await findSession(owner, session, { isActivity: false }));

      await lose(admin);
      t.equal(await stranger().show(toClient.code), 'cancelled');
      t.equal(await stranger().show(toStaff.code), 'cancelled');
      t.equal(await findSession(owner, session, { isActivity: false }), null);
      t.equal(await startSession(owner, link, NOWHERE), null);
      t.equal(await stranger().show(anothers.code), 'bound');
    });
  }

  await t.test("a revoked key's invitation is refused", async (t) => {
    const [{ code }, sender] = [await client(), await key('sender')];
    const invitation = await invite(code, {}, sender.call);
    await host('revokeKey', sender);
    t.equal(await stranger().show(invitation.code), 'cancelled');
    const { events } = await host('readJournal', { query: { client: code, order: 'newest' } });
    t.has(events[0], { type: 'invitation-cancelled', reason: 'maker-left', actor: 'host' });
  });

  await t.test('a client that is handed over leaves its old member', async (t) => {
    const [{ code }, old] = [await client(), await member('sender', [])];
    const params = { code };
    await host('setResponsible', { params, body: { responsible: old.id } });
    const invitation = await invite(code, {}, old.call);
    await host('setResponsible', { params, body: { responsible: null } });
    t.same(await old.call('getClient', { params }), { refused: 'unknown-client' });
    t.equal(await stranger().show(invitation.code), 'cancelled');
  });

  await t.test("a member whose account came by the leaver's invitation is a grant", async (t) => {
    const leaver = await member('admin');
    const { staff } = await host('inviteStaff', { body: { name: 'Awaited', role: 'admin' } });
    const again = await leaver.call('inviteStaffAgain', { params: { id: staff.id } });
    t.same((await host('getStaffGrants', leaver)).staff, []);
    await stranger().show(again.code);
    t.has((await host('getStaffGrants', leaver)).staff, [{ id: staff.id }]);
  });

  await t.test("the leaver's own account is shown, whoever bound it to a client", async (t) => {
    const [{ code }, person] = [await client(), stranger()];
    const invitation = await host('inviteStaff', { body: { name: 'Bookkeeper' } });
    await person.show(invitation.code);
    await bind(code, person);
    const params = { id: invitation.staff.id };
    const accounts = [{ client: code, account: person.telegramId }];
    t.has((await host('getStaffGrants', { params })).accounts, accounts);
    t.same((await host('removeStaffAndGrants', { params, body: { accounts } })).accounts, []);
  });

  await t.test('an export stops when its reader is removed', async (t) => {
    const [{ code }, leaver] = [await client(), await member('admin')];
    await scene.send(code, {});
    const archive = await leaver.call('exportClient', { params: { code } });
    await host('removeStaff', leaver);
    await t.rejects(archive.body.toArray(), { name: 'AccessError' });
  });

  await t.test('one act ends a member and the chosen ones of their grants', async (t) => {
    const [{ code }, leaver, successor] = [
      await client(),
      await member('admin'),
      await member('sender'),
    ];
    await host('setResponsible', { params: { code }, body: { responsible: leaver.id } });
    const own = await key('admin', null, leaver.call);
    const chained = await key('sender', null, own.call);
    const friend = await member('viewer', null, leaver.call);
    const kept = await bind(code, stranger(), leaver.call);
    const unwanted = await bind(code, stranger(), chained.call);
    const unrelated = await bind(code);
    await invite(code, {}, leaver.call);
    const idsOf = ({ keys, staff, accounts }) => [
      ...[keys, staff].map((list) => list.map(({ id }) => id)),
      accounts.map(({ account }) => account),
    ];
    const grants = await host('getStaffGrants', leaver);
    t.has(grants, { hasLeft: false, openInvitations: 1, responsibleFor: 1 });
    t.same(idsOf(grants), [
      [own.id, chained.id],
      [friend.id],
      [kept.telegramId, unwanted.telegramId],
    ]);

    const remove = (person, body = {}) =>
      host('removeStaffAndGrants', {
        params: leaver.params,
        body: { accounts: [{ client: code, account: person.telegramId }], ...body },
      });
    t.same(await remove(unrelated), { refused: 'not-granted' });
    t.same(await remove(unwanted, { successor: leaver.id }), { refused: 'unknown-staff' });
    t.same(await host('getStaffGrants', leaver), grants, 'a refused act changes nothing');
    const left = await remove(unwanted, {
      keys: [own.id],
      staff: [friend.id],
      successor: successor.id,
    });
    t.has(left, { hasLeft: true, openInvitations: 0, responsibleFor: 0 });
    t.same(idsOf(left), [[chained.id], [], [kept.telegramId]]);
    t.equal((await host('getClient', { params: { code } })).responsible.id, successor.id);
  });
}
