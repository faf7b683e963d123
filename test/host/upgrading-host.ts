// An appliance at the commit `earlier`, as far as `talon upgrade` can see it. The deploy test has
// the real one; this one is quick enough to be killed at every step.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CLOSED_FILE } from '../../infra/docker/upgrade-signals.ts';
import { hostPaths } from '../../infra/host/host.ts';
import type { UpgradeOptions } from '../../infra/host/upgrade/journal.ts';
import { upgrade } from '../../infra/host/upgrade/upgrade.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';

const [FIRST, SECOND] = ['0001-first.sql', '0002-second.sql'];
const CONFIG = JSON.stringify({
  'talon:secrets': { value: JSON.stringify(generateSecrets()), secret: true },
});

const CHANGING = /^(git (pull|reset)|bootstrap|pulumi up|docker (tag|stop|rm|run|image rm))/;

export type Flaw = 'prepare' | 'postgres' | 'download' | 'download-already';

export function upgradingHost(root: string, { migrates = true, flaw = '' as Flaw | '' }) {
  const paths = hostPaths(join(root, 'talon'), root);
  const migrations = join(paths.checkout, 'services/migrations');
  for (const dir of [migrations, paths.system('/etc/talon')]) mkdirSync(dir, { recursive: true });
  for (const file of [paths.passphrase, paths.apiKey, paths.stackConfig, join(migrations, FIRST)]) {
    writeFileSync(file, 'talon:');
  }
  const world = {
    ...{ checkout: 'earlier', running: 'earlier', isOpen: true, wasClosed: false },
    ...{ postgresIsUp: true, startingFor: 0, accepted: 0, walks: 0, changes: 0 },
    database: { migrations: [FIRST], documents: 0 },
    copy: undefined as any,
    preparedWith: '',
  };
  const shipped = () => (migrates && world.checkout === 'new' ? [FIRST, SECOND] : [FIRST]);
  function checkOut(commit: string) {
    world.checkout = commit;
    rmSync(join(migrations, SECOND), { force: true });
    for (const name of shipped()) writeFileSync(join(migrations, name), '');
  }
  function deploy() {
    world.postgresIsUp = !(flaw === 'postgres' && world.checkout === 'new');
    if (!world.postgresIsUp || world.database.migrations.length > shipped().length) return false;
    world.database.migrations = shipped();
    world.running = world.checkout;
    world.isOpen = !existsSync(join(paths.checkout, CLOSED_FILE));
  }
  const onDatabase = {
    migrations: () => world.database.migrations.join('\n'),
    save: () => void (world.copy = { ...world.database }),
    restore: () => void ([world.database, world.copy] = [world.copy ?? world.database, undefined]),
    drop: () => void (world.copy = undefined),
  };
  /** After a boot, Postgres is still starting for so many looks. */
  function listContainers() {
    world.startingFor = Math.max(0, world.startingFor - 1);
    const health = world.startingFor > 0 ? 'health: starting' : 'healthy';
    return `talon-nginx 1 Up (healthy)\ntalon-postgres 1 Up (${health})`;
  }
  function walk() {
    const fails = flaw === 'download-already' || (flaw === 'download' && world.running === 'new');
    const result = fails ? 'download' : 'ok';
    return `talon_canary_walks_total{result="${result}"} ${(world.walks += 2)}`;
  }
  /** The first pattern that matches answers. False is a failure. */
  const programs: [RegExp, (match: string) => unknown][] = [
    [/^git rev-parse/, () => world.checkout],
    [/^git ls-tree/, () => shipped().join('\n')],
    [/^git pull/, () => checkOut('new')],
    [/^git reset .* (\w+)$/, checkOut],
    [
      /^bootstrap.sh --prepare ?(.*)/,
      (flags) => ((world.preparedWith = flags), flaw !== 'prepare'),
    ],
    [/^pulumi stack export/, () => '{}'],
    [/^pulumi stack history/, () => '[]'],
    [/^pulumi config/, () => CONFIG],
    [/^pulumi up/, deploy],
    [/^talon /, () => world.isOpen],
    [/^docker ps/, listContainers],
    [/^docker stop talon-nginx/, () => Object.assign(world, { isOpen: false, wasClosed: true })],
    [
      /^docker run .* (\w+)$/,
      (command) => world.postgresIsUp && world.startingFor === 0 && onDatabase[command](),
    ],
    [/^docker exec/, walk],
    [/^docker container inspect.* talon-keeper/, () => 'sha256:keeper'],
    [/^docker \w+ inspect/, () => false],
    [/^docker (tag|rm|image rm|logs)/, () => ''],
  ];

  /** Answers with the last words, or with `killed` after so many commands that change something. */
  function run(killedAt = Infinity, options: UpgradeOptions = { gitPull: true }): Promise<string> {
    const killed = Promise.withResolvers<string>();
    let said = '';
    async function runCommand([program, ...words]: string[]) {
      // Whenever the site is open, a document comes in.
      if (world.isOpen)
        [world.accepted, world.database.documents] = [
          world.accepted + 1,
          world.database.documents + 1,
        ];
      const line = [basename(program), ...words].join(' ');
      const [pattern, act] = programs.find(([each]) => each.test(line))!;
      const answer = act(pattern.exec(line)![1]);
      if (CHANGING.test(line) && ++world.changes === killedAt)
        return new Promise(() => killed.resolve('killed'));
      return { ok: answer !== false, stdout: typeof answer === 'string' ? answer : '', stderr: '' };
    }
    const host: any = { paths, run: runCommand, say: (...lines) => (said = lines.join('\n')) };
    const ended = upgrade(host, options).then(
      () => said,
      (error) => error.message,
    );
    return Promise.race([killed.promise, ended]);
  }
  return { world, paths, run };
}
