import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Test } from 'tap';
import { volumeDir } from '../../../infra/docker/docker-placement.ts';
import { call } from '../../support/api.ts';
import { waitFor } from '../../support/wait.ts';
import { containers, docker, inside, volumePath, WORKERS } from '../operator/docker.ts';
import { PUBLIC_URL } from '../rig/layout.ts';

const EVERY_CHANGE = ['create', 'overwrite', 'rename', 'replace', 'delete', 'move the folder'];

/** Tries each change on `<dir>/<name>`, and answers those that the kernel allowed. */
async function allowedChanges({ dir, name }: { dir: string; name: string }) {
  const fs = await import('node:fs/promises');
  const [file, other] = [`${dir}/${name}`, `${dir}/other`];
  const changes = {
    create: () => fs.writeFile(other, 'x'),
    overwrite: () => fs.writeFile(file, 'x', { flag: 'r+' }),
    rename: () => fs.rename(file, `${file}.moved`),
    replace: () => fs.rename(other, file),
    delete: () => fs.unlink(file),
    'move the folder': () => fs.rename(dir, `${dir}.moved`),
  };
  const allowed: string[] = [];
  for (const [change, make] of Object.entries(changes)) {
    await make().then(
      () => allowed.push(change),
      () => {},
    );
  }
  return allowed;
}

/** What a service could do at a socket's path: talk to its service, or listen beside it. */
async function allowedAtSocket(path: string) {
  const [net, { once }] = [await import('node:net'), await import('node:events')];
  const [socket, server] = [net.connect(path), net.createServer().listen(`${path}.new`)];
  const tries = await Promise.allSettled([once(socket, 'connect'), once(server, 'listening')]);
  socket.destroy();
  server.close();
  return ['connect', 'listen'].filter((_, at) => tries[at].status === 'fulfilled');
}

export async function socketsAreApart(t: Test) {
  const all = Object.keys(await containers());
  const services = all.filter((name) => /^(issuer(-\d+)?|bot|inbox|office)$/.test(name)).sort();
  for (const owner of services) {
    const [dir, name] = [volumeDir(`socket-${owner}`), `${owner}.sock`];
    const path = `${dir}/${name}`;
    t.same(await inside(owner, allowedAtSocket, path), ['connect', 'listen'], `${owner}'s socket`);
    for (const other of [...services.filter((each) => each !== owner), 'worker']) {
      const allowed = [
        ...(await inside(other, allowedAtSocket, path)),
        ...(await inside(other, allowedChanges, { dir, name })),
      ];
      t.same(allowed, [], `is closed to ${other}`);
    }
    await t.rejects(
      docker(['exec', 'talon-nginx', 'rm', path]),
      /Read-only/,
      'nginx cannot remove it',
    );
  }
  t.equal((await call(`${PUBLIC_URL}/api/v1/clients`)).status, 401, 'and the office still answers');
}

/** Leaves a folder as a killed job does. */
async function leaveResult(dir: string) {
  const fs = await import('node:fs/promises');
  process.umask(0o002);
  await fs.mkdir(`${dir}/work-1`, { recursive: true });
  await fs.writeFile(`${dir}/result`, 'its own');
  return process.getuid!();
}

/** With modes that stop nobody, so that only the mount is left to do it. */
async function openToAll(dir: string) {
  const fs = await import('node:fs/promises');
  for (const path of [dir, `${dir}/result`]) await fs.chmod(path, 0o777);
  return true;
}

export async function spoolsAreApart(t: Test) {
  const users = new Set<number>();
  const left: string[] = [];
  for (const owner of ['bot', ...WORKERS]) {
    const volume = owner === 'bot' ? 'spool' : (`spool-${owner}` as const);
    // The bot's sweep takes only folders that are named as jobs are.
    const target = { dir: `${volumeDir(volume)}/trial-${randomUUID()}`, name: 'result' };
    users.add(await inside(owner, leaveResult, target.dir));
    await inside(owner, openToAll, target.dir);
    for (const other of WORKERS.filter((each) => each !== owner)) {
      t.same(await inside(other, allowedChanges, target), [], `${other} in the spool of ${owner}`);
    }
    t.same(await inside(owner, allowedChanges, target), EVERY_CHANGE, `${owner} in its own`);
    await docker(['exec', `talon-${owner}`, 'rm', '-r', `${target.dir}.moved`]);

    const jobId = randomUUID();
    await inside(owner, leaveResult, `${volumeDir(volume)}/${jobId}`);
    left.push(join(await volumePath(volume), jobId));
  }
  t.equal(users.size, 1 + WORKERS.length, 'the bot and each worker are different users');
  t.ok(left.slice(-1).every(existsSync), 'what a job leaves is in the volume');
  await t.resolves(
    waitFor(() => !left.some(existsSync), 'the sweep', 120_000),
    'and the bot can remove it from every spool',
  );
}
