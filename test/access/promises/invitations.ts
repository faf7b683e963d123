import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Scene } from './scene.ts';

const [DIRECTOR, STOREKEEPER] = ['79120000001', '79120000002'];

export async function invitations(t: Test, scene: Scene) {
  const { host, client, member, invite, stranger, bind, unbind, owner } = scene;
  const listed = async (code: string, query = {}) =>
    (await host('listClientInvitations', { params: { code }, query })).invitations;

  await t.test('one with a phone binds that number alone, in any spelling', async (t) => {
    const { code } = await client();
    t.same(await invite(code, { phone: '345-67' }), { refused: 'invalid-phone' });
    const made = await invite(code, { name: 'Director', phone: '8 (912) 000-00-01' });
    t.equal(made.phone, `+${DIRECTOR}`);
    const [finder, colleague, director] = [stranger(), await bind(code), stranger()];
    t.same(await director.share(DIRECTOR), [], 'the number alone is not enough');
    t.equal(await finder.show(made.code), 'needs-phone');
    for (let turn = 0; turn < 2; turn++) t.same(await finder.share(STOREKEEPER), ['other-phone']);
    t.equal(await colleague.show(made.code), 'already-bound');
    await director.show(made.code);
    t.same(await director.share(`+${DIRECTOR}`), ['bound']);

    const { accounts } = await host('listAccounts', { params: { code } });
    t.has(accounts.at(-1), {
      account: director.telegramId,
      invitedAs: 'Director',
      phone: made.phone,
    });
    const query = { client: code, type: 'invitation-refused' };
    t.has((await host('readJournal', { query })).events, {
      length: 1,
      0: { account: finder.telegramId },
    });
  });

  await t.test('open ones are listed without their codes, cancelled and renewed', async (t) => {
    const [{ code }, sender] = [await client(), await member('sender')];
    const first = await invite(code, { name: 'Director' }, sender.call);
    const second = await invite(code);
    t.has(await listed(code), [{ id: second.id }, { id: first.id, createdByName: 'Member' }]);
    t.notMatch(JSON.stringify(await listed(code)), first.code);
    await host('cancelInvitation', { params: { id: second.id } });
    t.equal(await stranger().show(second.code), 'cancelled');

    await owner.query(sql.unsafe`update invitations set expires_at = now() where id = ${first.id}`);
    t.same(await listed(code), []);
    t.has(await listed(code, { expired: 'true' }), { length: 1, 0: { state: 'expired' } });
    const params = { id: first.id };
    const renewals = await Promise.all([1, 2].map(() => host('renewInvitation', { params })));
    const renewed = renewals.find(({ refused }) => !refused);
    t.has(await listed(code, { expired: 'true' }), {
      length: 1,
      0: { id: renewed.id, name: 'Director' },
    });
    t.same(
      await host('cancelInvitation', { params }),
      { refused: 'invitation-ended' },
      'the old id',
    );
    t.equal(await stranger().show(renewed.code), 'bound');
    t.same(await host('cancelInvitation', { params: { id: renewed.id } }), {
      refused: 'invitation-ended',
    });
  });

  await t.test('a member who is invited again is still asked for their number', async (t) => {
    const first = await host('inviteStaff', { body: { name: 'Late', phone: DIRECTOR } });
    const again = await host('inviteStaffAgain', { params: { id: first.staff.id } });
    t.equal(await stranger().show(first.code), 'cancelled');
    t.equal(await stranger().show(again.code), 'needs-phone');
  });

  await t.test('an unbound account cannot come back by a spare one', async (t) => {
    const { code } = await client();
    const spare = await invite(code);
    const forAnother = await invite(code, { phone: STOREKEEPER });
    const forIt = await invite(code, { phone: DIRECTOR });
    const person = stranger();
    await person.show(forIt.code);
    await bind(code, person);
    await unbind(code, person);
    for (const each of [spare, forIt]) t.equal(await person.show(each.code), 'cancelled');
    t.same(await person.share(DIRECTOR), ['cancelled']);

    const storekeeper = stranger();
    await storekeeper.show(forAnother.code);
    t.same(await storekeeper.share(STOREKEEPER), ['bound'], "a colleague's own stays open");
    const renewed = await host('renewInvitation', { params: { id: forIt.id } });
    t.equal(await person.show(renewed.code), 'cancelled', 'a renewal keeps it out too');
    await person.show((await invite(code, { phone: DIRECTOR })).code);
    t.ok((await person.share(DIRECTOR)).includes('bound'), 'staff can still invite it anew');
  });

  await t.test('a binding is told to the inviter and the responsible member alone', async (t) => {
    const { code, id } = await client();
    const [inviter, responsible] = [await member('sender'), await member('viewer', [])];
    await host('setResponsible', { params: { code }, body: { responsible: responsible.id } });
    await bind(code, stranger(), inviter.call);
    t.same(
      await scene.noticesOf(sql.fragment`kind = 'binding' and client_id = ${id}`),
      [inviter, responsible].map(({ person }) => person.telegramId),
    );
  });
}
