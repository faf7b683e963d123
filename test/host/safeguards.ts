// Where backups go, and the heartbeat. restic is real, and so are the two servers. The installer
// refuses loopback, so they are given names, which the host's stand-ins turn back into it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { recordProgress } from '../../infra/host/progress.ts';
import { startRestRepository } from '../keeper/rest-repository.ts';
import { heldBy } from '../support/lifetime.ts';
import { fakeHost } from './fake-host.ts';

export const UNDECIDED = { declined: [] };
const toLoopback = (address) => String(address).replace(/\w+\.test\b/, '127.0.0.1');

export async function hostWithOutside(t) {
  const machine = await fakeHost(t);
  machine.host.fetch = (url, options) => fetch(toLoopback(url), options);
  machine.world.restic = async (words, { env, input }) => {
    const { failed, stdout, stderr } = await execa('restic', ['--no-cache', ...words.split(' ')], {
      env: { ...env, RESTIC_REPOSITORY: toLoopback(env.RESTIC_REPOSITORY) },
      input: input ?? '',
      reject: false,
    });
    return failed ? { stderr } : stdout;
  };
  const beats: string[] = [];
  const monitor = createServer(({ method, url, headers }, response) => {
    beats.push(`${method} ${url} ${headers.authorization}`);
    response.writeHead(url === '/right-hush' ? 200 : 404).end();
  });
  await once(heldBy(t).use(monitor).listen(0, '127.0.0.1'), 'listening');
  const monitorHost = `monitor.test:${(monitor.address() as any).port}`;

  /** Types each line in turn, as at a terminal. A function is called when its turn comes. */
  function type(...lines) {
    const terminal = { echoed: [] as string[], refusals: [] as string[], lines };
    machine.host.ask = async ({ secret, fault, message }) => {
      for (;;) {
        if (lines.length === 0) throw new Error(`Unexpected question: ${message}`);
        const next = lines.shift();
        const line = typeof next === 'function' ? next() : next;
        if (!secret) terminal.echoed.push(line);
        const found = await fault(line);
        if (found === undefined) return line;
        terminal.refusals.push(found);
      }
    };
    return terminal;
  }
  return { ...machine, beats, monitorHost, type };
}

export async function safeguardSteps(t, settings) {
  await t.test(
    'going without backups elsewhere or a heartbeat takes a word or a flag',
    async (t) => {
      const { world, run, type } = await hostWithOutside(t);
      await t.rejects(run(settings, UNDECIDED), /not chosen.*--local-backups\n.*--no-heartbeat/);
      await t.rejects(run({ ...settings, heartbeatUrl: 'https://a.test/' }), /heartbeatUrl is set/);
      t.same(world.config, {});

      const terminal = type('', 'no', ' Local ', '', 'none');
      t.match((await run(settings, UNDECIDED)).said, /lost together with it[^]*nobody is told/);
      t.match(terminal.refusals, [/the word local/, /expected a restic/, /the word none/]);
      t.same((await run({}, UNDECIDED)).changes, [], 'and is not asked for twice');
    },
  );

  await t.test('an upgrade needs no answers, and saves only what passes its trial', async (t) => {
    const { host, world, run, monitorHost } = await hostWithOutside(t);
    await run(settings);
    await recordProgress(host, { declined: undefined });
    t.match((await run({}, UNDECIDED)).said, /lost together with it[^]*Talon is running/);

    const site = await startRestRepository(heldBy(t), '');
    site.refusal = 401;
    const backupRepository = site.url.replace('127.0.0.1', 'backups.test');
    await t.rejects(run({ backupRepository }, UNDECIDED), /access was refused/);
    await t.rejects(run({ heartbeatUrl: `http://${monitorHost}/x` }, UNDECIDED), /with 404/);
    t.notMatch(Object.keys(world.config).join(), /backupRepository|heartbeatUrl/);
    const { changes } = await run({ heartbeatUrl: `http://${monitorHost}/right-hush` }, UNDECIDED);
    t.same(changes, ['set heartbeatUrl']);
  });
}
