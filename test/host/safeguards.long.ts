// The installer's trials to their end. restic takes seconds to set a repository up.
import t from 'tap';
import { readKit } from '../../infra/host/kit-format.ts';
import { recordProgress } from '../../infra/host/progress.ts';
import { startRestRepository } from '../keeper/rest-repository.ts';
import { startSimulator } from '../simulator/start-simulator.ts';
import { heldBy } from '../support/lifetime.ts';
import { settingsFor } from './fake-host.ts';
import { hostWithOutside, UNDECIDED } from './safeguards.ts';

t.setTimeout(300_000);
const settings = settingsFor(await startSimulator(t));

await t.test('an appliance never asked is upgraded, and asked at a terminal', async (t) => {
  const { host, world, run, type, secrets, paths, beats, monitorHost } = await hostWithOutside(t);
  await run(settings);
  await recordProgress(host, { declined: undefined });
  t.match((await run({}, UNDECIDED)).said, /lost together with it[^]*Talon is running/);

  const site = await startRestRepository(heldBy(t), secrets().resticPassword);
  const address = site.url.replace('127.0.0.1', 'backups.test');
  const heartbeat = `http://me:hush%21@${monitorHost}/right-hush`;
  site.refusal = 401;
  const terminal = type(
    'rest:https://me:pw@backups.test/',
    ...[site.url, '', ''],
    ...[address, 'me', 'wrong-hush'],
    ...[() => ((site.refusal = 0), address), 'me', 'right-hush'],
    ...['http://monitor.test:2/hush', `http://${monitorHost}/wrong-hush`, heartbeat],
  );
  const { said } = await run({}, UNDECIDED);
  t.match(terminal, { lines: { length: 0 }, refusals: [/leave the login out/] });
  t.match(said, /this server itself[^]*access was refused.*401[^]*read back and deleted/);
  t.match(said, /refuses the connection[^]*with 404[^]*The monitor took it/);
  t.notMatch(`${said} ${terminal.echoed} ${world.commands}`, 'hush');
  t.equal(beats.at(-1), `POST /right-hush Basic ${btoa('me:hush!')}`);
  t.match([...site.files.keys()].join(), /\/data\//);
  t.notMatch([...site.files.keys()].join(), /\/(snapshots|locks)\//);
  t.has(await readKit(paths.kit), {
    settings: { backupRepository: address },
    secrets: {
      heartbeatUrl: heartbeat,
      backupEnv: '{"RESTIC_REST_USERNAME":"me","RESTIC_REST_PASSWORD":"right-hush"}',
    },
  });

  host.ask = undefined;
  site.files.clear();
  const [writes, config] = [site.writes, structuredClone(world.config)];
  await run({}, UNDECIDED);
  await t.rejects(run({ backupEnv: '{}' }, UNDECIDED), /no such bucket or repository/);
  await t.rejects(run({ heartbeatUrl: `http://${monitorHost}/x` }, UNDECIDED), /with 404/);
  t.same(world.config, config, 'a flag that fails its trial replaces nothing');

  const fresh = await hostWithOutside(t);
  fresh.type();
  await fresh.run({}, { ...UNDECIDED, restore: paths.kit });
  t.equal(fresh.world.config['talon:backupRepository'].value, address);
  t.equal(site.writes, writes, 'neither a rerun nor a restore begins a vanished repository anew');
});
