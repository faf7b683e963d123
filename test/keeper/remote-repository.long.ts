// Run it with restic 0.18 or later on PATH too: only those retry a missing bucket or a strange CA.
import t from 'tap';
import { prepareRepository } from '../../services/keeper/backup/take-backup.ts';
import { openRepository } from '../../services/keeper/backup/repository.ts';
import { backupSettings } from '../../services/keeper/backup/settings.ts';
import { listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { makeCertificate } from '../support/certificates.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startSeaweed } from '../support/seaweed.ts';
import { startRestRepository } from './rest-repository.ts';

t.setTimeout(900_000);
const held = heldBy(t);
const common = {
  dir: await temporaryDir(held),
  password: 'right',
  timeZone: 'UTC',
  policy: { version: 1, keepDaily: 1, keepWeekly: 0, keepMonthly: 0 },
};
const open = (settings: object) => openRepository(backupSettings.parse({ ...common, ...settings }));

await t.test('a bucket that does not exist yet is made by the first backup', async (t) => {
  const { endpoint, accessKeyId, secretAccessKey } = (await startSeaweed(t)).newStore();
  const repository = await open({
    remote: `s3:${endpoint}/not-made-yet`,
    env: { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey },
  });
  await t.rejects(listSnapshots(repository), { kind: 'absent' });
  await prepareRepository(repository, 'this', true);
  t.same(await listSnapshots(repository), []);
});

await t.test('a repository with a private CA is reached once caCertificate is set', async (t) => {
  const ca = await makeCertificate('DNS:ca.example.com');
  const tls = await makeCertificate('IP:127.0.0.1', ca);
  const { url: remote } = await startRestRepository(held, common.password, tls);
  await t.rejects(listSnapshots(await open({ remote })), /set caCertificate/);
  const trusting = await open({ remote, caCertificate: ca.certificate });
  await prepareRepository(trusting, 'this', true);
  t.same(await listSnapshots(trusting), []);
});

await t.test("Google's key reaches restic as a private file", async (t) => {
  const key = '{"type":"service_account"}';
  const repository = await open({
    remote: 'gs:example:/',
    env: { GOOGLE_APPLICATION_CREDENTIALS: key },
  });
  const show =
    'stat -c %a "$GOOGLE_APPLICATION_CREDENTIALS"; cat "$GOOGLE_APPLICATION_CREDENTIALS"';
  t.equal((await repository.start(['sh', '-c', show])).stdout, `600\n${key}`);
});
