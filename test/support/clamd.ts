import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { waitFor } from './wait.ts';

/** A file with these bytes in it matches the only signature. */
export const MARKED = Buffer.from('a harmless string that the test scanner knows');

/** The real clamd, with no signature but the test's own. It takes streams of up to 90 MB. */
export async function startClamd(t: Lifetime) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = { host: '127.0.0.1', port: (probe.address() as AddressInfo).port };
  await once(probe.close(), 'close');
  await writeFile(join(dir, 'own.ndb'), `Talon.Test:0:*:${MARKED.toString('hex')}\n`);
  const settings = {
    Foreground: 'yes',
    DatabaseDirectory: dir,
    TemporaryDirectory: dir,
    TCPAddr: address.host,
    TCPSocket: address.port,
    StreamMaxLength: '90M',
  };
  await writeFile(
    join(dir, 'clamd.conf'),
    Object.entries(settings)
      .map((pair) => `${pair.join(' ')}\n`)
      .join(''),
  );

  let running;
  async function start() {
    running = execa('clamd', ['-c', join(dir, 'clamd.conf')], {
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
      reject: false,
    });
    await waitFor(async () => {
      const socket = connect(address);
      await once(socket, 'connect');
      return socket.destroy();
    }, 'clamd');
  }
  const stop = async () => void (running.kill('SIGKILL'), await running);
  held.defer(stop);
  await start();
  return { address, start, stop };
}
