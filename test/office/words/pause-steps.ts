import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { REMOVAL_TYPES } from '../../../services/domain/backups/pause.ts';
import { talonWith } from '../../cli/run-talon.ts';
import { signIn } from '../../support/console.ts';
import type { ServedOffice } from '../served-office.ts';
import { openScene, seedIncoming } from './states.ts';

export async function pauseSteps(t: Test, office: ServedOffice) {
  const { owner, api } = office;
  const { id, code: client, clientId, accountId } = await openScene(owner, 'paused');
  const account = await owner.oneFirst(
    sql.unsafe`update accounts set name = 'Bookkeeper' where id = ${accountId} returning telegram_id::text`,
  );
  const { staff } = (await api.post('/staff/invitations', { name: 'Leaver' })).body;
  const key = (await api.post('/keys', { name: 'Old key', role: 'viewer' })).body;
  const file = await seedIncoming(owner, { clientId, accountId });
  const real = [
    { type: 'recalled', id, client },
    { type: 'unbound', id: account, client },
    { type: 'staff-removed', id: staff.id, client: null },
    { type: 'key-revoked', id: key.id, client: null },
    { type: 'file-deleted', id: file, client },
    { type: 'client-erased', id: clientId, client },
  ];
  t.same(
    real.map(({ type }) => type),
    REMOVAL_TYPES,
  );
  const notRestored = real.map((step) => ({
    ...step,
    id: step.type === 'unbound' ? '1' : randomUUID(),
  }));
  await owner.query(
    sql.unsafe`insert into pause (backup_at, undone) values (now(), ${sql.jsonb([...notRestored, ...real])})`,
  );

  const names = ['Акт сверки №1.pdf', 'Bookkeeper', 'Leaver', 'Old key', 'Statement.pdf', client];
  const { stdout } = await talonWith({ TALON_URL: office.publicUrl, TALON_API_KEY: office.apiKey })(
    'resume',
  );
  t.same(stdout.match(/(?<=^ {2}# )[^,\n]+/gm), names);
  const admin = await signIn(office);
  for (let done = 0; done <= names.length; done++) {
    const page = (await admin.get('/pause')).body;
    const steps = [...page.matchAll(/<li><a href="\/console([^"]+)">[^:]+: ([^<]+)/g)];
    t.same(
      steps.map(([, , name]) => name),
      names.slice(done),
    );
    if (steps.length === 0) break;
    const [, path] = steps[0];
    t.equal((await admin.get(path)).status, 200, path);
    await admin.post(path.replace(/data$/, 'erasure'), { confirm: client });
  }
  await admin.submit('/pause');
}
