// `talon status` on the host, while the office gives no answer.
import { rm, symlink } from 'node:fs/promises';
import { diagnose } from '../../infra/host/diagnosis/diagnose.ts';
import { ensureFile } from '../../infra/host/files.ts';
import { upgradePath } from '../../infra/host/upgrade/journal.ts';
import { gatherStatus, linesOf } from '../../services/cli/commands/status.ts';
import { CommandError } from '../../services/platform/terminal/command-error.ts';
import { makeCertificate } from '../support/certificates.ts';
import { fakeHost } from './fake-host.ts';

const SERVICES = 'alertmanager bot issuer keeper nginx office postgres prometheus watchdog';
const HEALTHY = { Status: 'running', ExitCode: 0, OOMKilled: false, Error: '' };

async function downAppliance(t) {
  const { host, world, paths } = await fakeHost(t);
  const inVolume = (volume, file) =>
    paths.system(`/var/lib/docker/volumes/${volume}/_data/${file}`);
  const files = {
    served: inVolume('talon-certificates', 'served.pem'),
    note: inVolume('talon-backups', 'last-backup.json'),
  };
  const { certificate, key } = await makeCertificate('DNS:docs.example.com');
  const succeededSeconds = Math.floor(Date.now() / 1_000) - 5 * 3_600;
  await ensureFile(files.served, key + certificate);
  await ensureFile(files.note, JSON.stringify({ succeededSeconds, failedSeconds: null }));
  await ensureFile(paths.stackConfig, 'config:\n  talon:domain: docs.example.com\n');
  world.freeBytes = 30e9;

  const engine = { isUp: true, log: '', containers: new Map() };
  const set = (name, { policy = 'unless-stopped', restarts = 0, ...state } = {} as any) =>
    engine.containers.set(name, {
      ...{ name: `/talon-${name}`, policy, restarts },
      state: { ...HEALTHY, StartedAt: '2020-01-01T00:00:00.123456789Z', ...state },
    });
  for (const name of SERVICES.split(' ')) set(name);
  set('migrator', { policy: 'no', Status: 'exited' });
  host.run = async ([, verb]) => {
    const stdout = {
      ps: [...engine.containers.keys()].join('\n'),
      inspect: [...engine.containers.values()].map((each) => JSON.stringify(each)).join('\n'),
      logs: engine.log,
      info: '/var/lib/docker',
    }[verb];
    return { ok: engine.isUp, stdout: engine.isUp ? stdout : '', stderr: '' };
  };
  const noAnswer = () => Promise.reject(new CommandError('no-answer', 'No answer.', 'Check it.'));
  async function status(url = 'https://docs.example.com', answer: any = noAnswer()) {
    const report = await gatherStatus(answer, (isReachable) =>
      diagnose(host, url, { isReachable }),
    );
    return linesOf(report).join('\n');
  }
  return { host, world, engine, set, files, status };
}

export async function diagnosisSteps(t) {
  await t.test('with HTTPS down, the host names each ailing container, cause first', async (t) => {
    const { engine, set, status } = await downAppliance(t);
    set('office', { Status: 'restarting', restarts: 7, ExitCode: 1 });
    set('bot', { Health: { Status: 'unhealthy' } });
    set('keeper', { restarts: 2, StartedAt: new Date() });
    set('postgres', { Status: 'exited', ExitCode: 137, OOMKilled: true });
    const line = (level, msg, error?) =>
      JSON.stringify({ level, time: '2027-01-02T03:04:05.678Z', service: 'office', msg, error });
    const refused = line('fatal', 'cannot go on', { type: 'Error', code: 'ECONNREFUSED' });
    engine.log = [refused, 'Error: postgres://a:hush@b', line('info', 'starting'), refused].join(
      '\n',
    );
    const told = await status();
    for (const fact of [
      /WRONG containers +talon-postgres is stopped \(it ran out of memory\)/,
      /talon-office keeps restarting \(7 times; exit code 1\). Read: docker logs --tail 50 talon-office\n +\| 2027-01-02 03:04:05 UTC cannot go on: Error ECONNREFUSED\nWRONG/,
      /talon-bot runs, but is unhealthy/,
      /talon-keeper was restarted/,
      /ok +containers +Running: talon-nginx, talon-issuer,/,
      /disk +.*30 GB of/,
      /ok +certificate +It is good for/,
      /WARN +backups +The last was made 5 hours ago.*only on this server/,
      /Next: Run: docker start talon-postgres$/,
    ]) {
      t.match(told, fact);
    }
    t.notMatch(told, /hush|UTC starting|migrator/);
    t.notMatch(
      await status('https://other.example.com'),
      'containers',
      'not for another appliance',
    );

    const parts = ['services', 'disk'].map((name) => ({ name, state: 'wrong', text: 'Told.' }));
    const added = await status(undefined, Promise.resolve({ ok: false, parts }));
    t.match(added, /disk +Told[^]*talon-bot runs/, 'they are added to what an office still tells');
    t.notMatch(added, 'GB of');
  });

  await t.test('the next step is the one that the other faults wait for', async (t) => {
    const { host, world, engine, set, files, status } = await downAppliance(t);
    t.match(await status(), /Next: .*port 443/);
    await rm(files.served);
    t.match(await status(), /certificate +There is none[^]*Next: Get a valid certificate/);
    world.records.A = ['198.51.100.7'];
    t.match(await status(), /Next: docs.example.com points to 198.51.100.7/);
    engine.containers.delete('nginx');
    t.match(await status(), /Missing: talon-nginx[^]*Next: Run .\/bootstrap.sh/);
    set('migrator', { policy: 'no', Status: 'exited', ExitCode: 1 });
    t.match(await status(), /Next: .*docker logs --tail 50 talon-migrator/);
    engine.isUp = false;
    t.match(await status(), /made 5 hours ago[^]*Next: Run: systemctl restart docker/);
    await ensureFile(upgradePath(host, 'journal.json'), '{}');
    t.match(await status(), /Next: .*talon upgrade/);
    world.freeBytes = 4_096;
    t.match(await status(), /WRONG disk[^]*Next: Free some disk space/);

    await ensureFile(`${files.note}.elsewhere`, '{"succeededSeconds":1,"failedSeconds":null}');
    await rm(files.note);
    await symlink(`${files.note}.elsewhere`, files.note);
    t.match(await status(), /\? +backups +The keeper has left no note/, 'a link is not followed');
  });
}
