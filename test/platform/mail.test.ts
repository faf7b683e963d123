import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer } from 'smtp-server';
import t from 'tap';
import { MailServerError, readFailure } from '../../services/platform/mail/mail-faults.ts';
import { createMailer } from '../../services/platform/mail/mailer.ts';
import { makeCertificate } from '../support/certificates.ts';

const mail = { subject: 'One\r\nBcc: other@example.com', text: 'Text', html: '<p>Text</p>' };
const own = await makeCertificate('IP:127.0.0.1');

async function serve(
  t,
  options = {},
  { caCertificate = own.certificate, password = 'right' } = {},
) {
  const seen = { logins: 0, recipients: [] };
  const server = new SMTPServer({
    cert: own.certificate,
    key: own.key,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 10,
    onAuth(given, _, done) {
      seen.logins++;
      done(given.password === 'right' ? null : new Error('No'), { user: 'talon' });
    },
    onRcptTo: ({ address }, _, done) => (seen.recipients.push(address), done()),
    onData: (stream, _, done) => stream.resume().on('end', () => done()),
    ...options,
  });
  server.on('error', () => {});
  const socket = server.listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address() as AddressInfo;
  const mailer = createMailer(
    { host: '127.0.0.1', port, user: 'talon', password, from: 'office@example.com' },
    { name: 'Office', hostname: 'docs.example.com', caCertificate },
  );
  const stop = () => new Promise<void>((resolve) => server.close(() => resolve()));
  t.teardown(() => (mailer.close(), stop()));
  return { mailer, seen, stop };
}

await t.test('a mail goes to its one address, whatever the subject says', async (t) => {
  const { mailer, seen } = await serve(t);
  t.equal(await mailer.send('client@example.com', mail), 'sent');
  t.same(seen.recipients, ['client@example.com']);
});

await t.test('a mailbox found missing after the message holds up no other mail', async (t) => {
  let answer = 'Message was not accepted -- invalid mailbox';
  const { mailer } = await serve(t, {
    onData: (stream, _, done) =>
      stream
        .resume()
        .on('end', () => done(Object.assign(new Error(answer), { responseCode: 550 }))),
  });
  t.equal(await mailer.send('client@example.com', mail), 'address-refused');
  t.same([mailer.fault(), mailer.waitMs()], [undefined, 0]);
  answer = 'Daily sending quota exceeded';
  await t.rejects(mailer.send('client@example.com', mail), { fault: 'refused' });
});

await t.test('neither password nor mail goes to a server without trusted TLS', async (t) => {
  const stranger = await makeCertificate('IP:127.0.0.1');
  const misnamed = await makeCertificate('DNS:other.example.com');
  for (const { mailer, seen } of [
    await serve(t, { disabledCommands: ['STARTTLS'] }),
    await serve(t, {}, { caCertificate: stranger.certificate }),
    await serve(
      t,
      { cert: misnamed.certificate, key: misnamed.key },
      { caCertificate: misnamed.certificate },
    ),
  ]) {
    await t.rejects(mailer.send('client@example.com', mail), { fault: 'tls' });
    t.same(seen, { logins: 0, recipients: [] });
  }
});

await t.test('a check names a wrong password and a dead server', async (t) => {
  const wrong = await serve(t, {}, { password: 'wrong' });
  await t.rejects(wrong.mailer.check(), { fault: 'login', code: 535 });
  const dead = await serve(t);
  await dead.stop();
  await t.rejects(dead.mailer.check(), { fault: 'unreachable' });
  t.equal(dead.mailer.fault(), 'unreachable');
});

await t.test(
  "an answer to a recipient is that address's fault, unless it blames the sender",
  async (t) => {
    const address = 'author.relay@example.com';
    for (const [response, expected] of [
      [`550 5.1.1 <${address}>: Recipient address rejected: User unknown`, 'address-refused'],
      ['550 5.7.1 No such user!', 'address-refused'],
      ['452 4.2.2 Mailbox full', 'address-deferred'],
      ['450 4.1.2 Recipient address rejected: Domain not found', 'address-deferred'],
      ['550 5.1.1 User unknown in relay recipient table', 'address-refused'],
      ['550 Unknown in the corporate directory', 'address-refused'],
      ['450 4.2.1 This user is receiving mail at too high a rate', 'address-deferred'],
      ['550 5.1.0 Sender address rejected: User unknown', 'refused'],
      ['550 relay not permitted', 'refused'],
      ['553 5.7.1 Sender address rejected: not owned by user', 'refused'],
      ['451 4.7.1 Ratelimit exceeded', 'refused'],
      ['530 5.7.0 Authentication required', 'login'],
    ]) {
      const failure = { command: 'RCPT TO', response, responseCode: parseInt(response) };
      const read = readFailure(failure, address);
      t.equal(read instanceof MailServerError ? read.fault : read, expected, response);
    }
  },
);
