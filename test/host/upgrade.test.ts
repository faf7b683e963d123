import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import t from 'tap';
import { UPGRADE_DIR } from '../../infra/docker/upgrade-signals.ts';
import { bootstrap } from '../../infra/host/bootstrap.ts';
import { awaitHealthy } from '../../infra/host/container-health.ts';
import { ensureFile } from '../../infra/host/files.ts';
import { rotate } from '../../infra/host/rotate.ts';
import { keepCode, restoreCode } from '../../infra/host/upgrade/code.ts';
import { ensureFinishAtBoot } from '../../infra/host/upgrade/finish-at-boot.ts';
import { heldBy } from '../support/lifetime.ts';
import { upgradingHost } from './upgrading-host.ts';

// In memory, because the runs sync a thousand files.
const root = await mkdtemp('/dev/shm/talon-');
heldBy(t).defer(() => rm(root, { recursive: true }));
let hosts = 0;
const newHost = (release) => upgradingHost(join(root, String(hosts++)), release);

const CASES = [
  { release: {}, ends: /^Talon is upgraded/, at: 'new', closes: true },
  { release: { migrates: false }, ends: /^Talon is upgraded/, at: 'new', closes: false },
  { release: { flaw: 'prepare' }, ends: /still runs earlier/, at: 'earlier', closes: false },
  { release: { flaw: 'download' }, ends: /is back at earlier/, at: 'earlier', closes: true },
  { release: { flaw: 'postgres' }, ends: /is back at earlier/, at: 'earlier', closes: true },
];
/** More than any run takes, so the last ones are not killed at all. */
const CHANGES = 21;

// Side by side, since each waits a second for its canary.
const results = await Promise.all(
  CASES.map(({ release }) => {
    const points = Array.from({ length: CHANGES }, (_, index) => index + 1);
    const kill = async (point: number) => {
      const { world, paths, run } = newHost(release);
      const first = await run(point);
      const wasOpenWhenKilled = world.isOpen;
      const said = first === 'killed' ? await run() : first;
      return {
        ...world,
        point,
        first,
        wasOpenWhenKilled,
        said,
        isTidy: !existsSync(join(paths.checkout, UPGRADE_DIR)),
      };
    };
    return Promise.all(points.map(kill));
  }),
);

for (const [index, { release, ends, at, closes }] of CASES.entries()) {
  t.test(`killed anywhere, the upgrade to ${JSON.stringify(release)} loses nothing`, async (t) => {
    const runs = results[index];
    const pointsWhere = (isWrong) => runs.filter(isWrong).map(({ point }) => point);
    t.same([runs[0].first === 'killed', runs.at(-1)!.first === 'killed'], [true, false]);
    t.same(
      pointsWhere(({ said }) => !ends.test(said)),
      [],
      'it says how it ended',
    );
    t.same(
      pointsWhere((run) => run.checkout !== at || run.running !== at || !run.isOpen),
      [],
      `${at} serves`,
    );
    t.same(
      pointsWhere((run) => run.database.documents !== run.accepted),
      [],
      'with every document',
    );
    t.same(
      pointsWhere((run) => run.copy || !run.isTidy),
      [],
      'nothing is left behind',
    );
    t.same(
      pointsWhere((run) => run.wasClosed !== closes),
      [],
      'it closes only to migrate',
    );
  });
}

t.test('a boot goes on with an upgrade that has closed the site, and only then', async (t) => {
  const { world, paths, run } = newHost({});
  const commands = [];
  const runCommand = async (command) => (commands.push(command.join(' ')), { ok: true });
  await ensureFinishAtBoot({ paths, run: runCommand } as any);
  const name = 'talon-finish-upgrade.service';
  t.same(commands, [`systemctl enable ${name}`]);
  const unit = await readFile(paths.system(`/etc/systemd/system/${name}`), 'utf8');
  t.match(unit, `ExecStart=${paths.bin}/talon upgrade`);
  const startsAtBoot = () => existsSync(/^ConditionPathExists=(.*)$/m.exec(unit)[1]);
  t.notOk(startsAtBoot());

  const closedAt = results[0].find(({ wasOpenWhenKilled }) => !wasOpenWhenKilled).point;
  t.equal(await run(closedAt), 'killed');
  t.same([startsAtBoot(), world.isOpen], [true, false]);
  world.startingFor = 2;
  t.match(await run(), /^Talon is upgraded/, 'though Postgres was slow to start');
  t.same([startsAtBoot(), world.isOpen], [false, true]);
});

t.test('a second run keeps the options of the first', async (t) => {
  for (const [gitPull, at] of [
    [true, 'new'],
    [false, 'earlier'],
  ] as const) {
    const { world, run } = newHost({});
    const releasesUrl = 'https://mirror.example.com';
    t.equal(await run(4, { gitPull, releasesUrl }), 'killed');
    // As if it had been cut off before it pulled or prepared.
    Object.assign(world, { checkout: 'earlier', preparedWith: '' });
    t.equal(await run(Infinity, { gitPull: !gitPull }), `Talon is upgraded, and runs ${at}.`);
    t.equal(world.preparedWith, `--releases-url ${releasesUrl}`);
  }
});

t.test('a boot finds a whole program, wherever its replacement was cut off', async (t) => {
  const { paths } = newHost({});
  const files = ['node_modules/.package-lock.json', 'dist/.built'].map((name) =>
    join(paths.checkout, name),
  );
  const build = (version) => Promise.all(files.map((file) => ensureFile(file, version)));
  const built = () => Promise.all(files.map((file) => readFile(file, 'utf8')));
  async function run([program, ...words]) {
    if (program === 'cp') execFileSync(program, words);
    return { ok: true, stdout: '' };
  }
  const host: any = { paths, run };
  await ensureFinishAtBoot(host);
  const unitFile = paths.system('/etc/systemd/system/talon-finish-upgrade.service');
  const unit = await readFile(unitFile, 'utf8');
  const [, cwd, script] = /^WorkingDirectory=(.*)\nExecStartPre=.* -c '(.*)'$/m.exec(unit);
  const boot = () => (execFileSync('sh', ['-c', script], { cwd }), built());
  await build('earlier');
  await mkdir(join(paths.checkout, UPGRADE_DIR));
  await keepCode(host);

  for (const unwritten of files) {
    await build('new');
    t.same(await boot(), ['new', 'new'], 'a whole build stays');
    await rm(unwritten);
    t.same(await boot(), ['earlier', 'earlier']);
  }
  await build('new');
  const cutOff = () => Promise.reject(new Error('cut off'));
  await t.rejects(restoreCode({ ...host, run: cutOff }, 'earlier'), /cut off/);
  t.same(await built(), ['new', 'new'], 'going back removes nothing before it has the copy');
  await restoreCode(host, 'earlier');
  t.same(await built(), ['earlier', 'earlier']);
});

t.test('neither the installer nor a rotation deploys over an unfinished upgrade', async (t) => {
  const { paths, run } = newHost({});
  t.equal(await run(5), 'killed');
  await t.rejects(bootstrap({ paths } as any, { given: {} }), /type: talon upgrade/);
  await t.rejects(rotate({ paths } as any, 'passwords', {}), /type: talon upgrade/);
});

t.test('an appliance that delivers nothing is refused before it is touched', async (t) => {
  const { world, run } = newHost({ flaw: 'download-already' });
  t.match(await run(), /fails at the step "download"\.\nNothing was changed/);
  t.equal(world.changes, 0);
});

t.test('the copy of an upgrade that was given up goes with the next', async (t) => {
  const { world, run } = newHost({ migrates: false });
  world.copy = { ...world.database };
  t.match(await run(), /^Talon is upgraded/);
  t.equal(world.copy, undefined);
});

t.test('a deploy is not called a success beside a service that is down', async (t) => {
  const stdout =
    'talon-migrator 1 Exited (0) 1 minute ago\ntalon-bot 1 Restarting (1) 1 second ago';
  const host: any = { run: async () => ({ ok: true, stdout }) };
  await t.rejects(
    awaitHealthy(host, 0),
    /works:\n {2}- talon-bot: Restarting.*docker logs talon-bot$/,
  );
});
