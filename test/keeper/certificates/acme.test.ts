import { randomBytes } from 'node:crypto';
import { readdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setDefaultCACertificates } from 'node:tls';
import { pino } from 'pino';
import t from 'tap';
import { keepCertificate } from '../../../services/keeper/certificates/keep-certificate.ts';
import { obtainCertificate } from '../../../services/keeper/certificates/obtain-certificate.ts';
import { fetchServedCertificate } from '../../../services/platform/http/served-certificate.ts';
import { startNginx } from '../../infra/nginx-alone.ts';
import { sampleDeployment } from '../../infra/sample-deployment.ts';
import { LARGE } from '../../support/deliveries.ts';
import { startPebble } from '../../support/pebble.ts';
import { page, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const DAY_MS = 86_400_000;
const pebble = await startPebble(t);
// It looks for challenges at a port where nothing listens, as when a firewall has closed 80.
const shutOut = await startPebble(t);
const { httpPort } = pebble.acme;
const deployment = sampleDeployment({ publicUrl: 'https://localhost', acme: pebble.acme });
const nginx = await startNginx(t, deployment, { httpPort });
setDefaultCACertificates([pebble.acme.caCertificate]);

const httpOrigin = `http://127.0.0.1:${httpPort}`;
const [stateDir, servedDir] = [join(nginx.stateDir, 'acme'), join(nginx.stateDir, 'certificates')];
const logged: string[] = [];
const log = pino({}, { write: (line) => logged.push(line) });

/** Each call starts from the files alone, as a restarted keeper does. */
const keep = ({ inMs = 0, domain = 'localhost', ...changes } = {}) =>
  keepCertificate(
    {
      domain,
      acme: { ...pebble.acme, httpOrigin, stateDir, servedDir, ...changes },
      log,
      now: () => Date.now() + inMs,
    },
    obtainCertificate,
  );
const served = () => fetchServedCertificate({ host: '127.0.0.1', port: nginx.port }, 'localhost');
const serial = async () => (await served()).certificate.serialNumber;

/** On a reload, old and new workers share the port for a moment, and either may take a handshake. */
function watchForReload() {
  const old = nginx.acceptingWorkers();
  const isOver = () => {
    const now = nginx.acceptingWorkers();
    return now.length > 0 && !now.some((pid) => old.includes(pid));
  };
  return () => waitFor(isOver, 'only new workers to accept');
}

t.test('with no certificate nginx runs, refuses handshakes and redirects port 80', async (t) => {
  await t.rejects(served(), { code: /UNRECOGNIZED_NAME/ });
  const answer = await page(`${httpOrigin}/d/the-token?x=1`, { headers: { host: 'other.test' } });
  t.match(answer, { status: 301, headers: { location: 'https://localhost/d/the-token?x=1' } });
  t.equal((await page(`${httpOrigin}/.well-known/acme-challenge/the-token`)).status, 404);
  await waitFor(async () => (await nginx.log()).includes('"challenge"'), 'the log');
  t.notMatch(await nginx.log(), 'the-token');
});

t.test('no order is spent while nginx does not serve challenges', async (t) => {
  const closed = `http://127.0.0.1:${shutOut.acme.httpPort}`;
  await t.rejects(keep({ httpOrigin: closed }), /nginx does not serve challenges/);
  t.equal(pebble.orders(), 0);
});

t.test('nginx takes up the first certificate by itself', async (t) => {
  const reloaded = watchForReload();
  t.equal(await keep(), 0, logged.join(''));
  await reloaded();
  const { certificate, distrust } = await served();
  t.equal(distrust, undefined);
  t.equal(certificate.publicKey.asymmetricKeyType, 'ec');
  t.equal((await stat(join(servedDir, 'served.pem'))).mode & 0o077, 0);
  t.same(await readdir(join(servedDir, 'challenges')), []);
  const climbing = await page(`${httpOrigin}/.well-known/acme-challenge/..%2fserved.pem`);
  t.equal(climbing.status, 301, 'the key beside the challenges is not served');
});

t.test('it is renewed at two thirds of its life, and a download goes on', async (t) => {
  const bytes = randomBytes(LARGE);
  const issuer = await nginx.serve('issuer', (_request, response) => response.end(bytes));
  t.teardown(() => issuer[Symbol.asyncDispose]());
  const download = await (await visit(`https://localhost:${nginx.port}/f/x`)).read(1);
  const first = await serial();
  const reloaded = watchForReload();

  await keep({ inMs: 59 * DAY_MS });
  t.equal(pebble.orders(), 1);
  t.equal(await keep({ inMs: 61 * DAY_MS }), 0, logged.at(-1));
  await reloaded();
  t.not(await serial(), first);
  t.same([pebble.orders(), pebble.accounts()], [2, 1]);
  t.ok((await download.bytes()).equals(bytes));
});

t.test('a new directory is asked at once; its failures back off and cost no uptime', async (t) => {
  const before = await serial();
  t.equal(await keep(shutOut.acme), 1);
  t.match(logged.at(-1), /connection refused/, "the log has the CA's reason");
  t.equal(await keep(shutOut.acme), 1);
  t.equal(shutOut.orders(), 1);
  t.equal(await keep({ ...shutOut.acme, inMs: 180_000 }), 2);
  t.equal(await serial(), before);
});

t.test('a new domain is asked for at once', async (t) => {
  // Pebble refuses this name before it looks anything up.
  t.equal(await keep({ domain: 'under_score.localhost' }), 1);
  t.match(logged.at(-1), /illegal character/);
});

t.test('a damaged served file is put back without a new order', async (t) => {
  const before = await serial();
  await writeFile(join(servedDir, 'served.pem'), 'damaged');
  await waitFor(async () => (await nginx.log()).includes('cannot load certificate'), 'a reload');
  t.equal(await serial(), before);
  await keep();
  t.ok((await stat(join(servedDir, 'served.pem'))).size > 1_000);
  t.equal(pebble.orders(), 2);
});
