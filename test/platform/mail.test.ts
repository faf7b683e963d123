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
  t.same([mailer.fault(), mailer.waitMs({ isRetry: true })], [undefined, 0]);
  answer = 'Daily sending quota exceeded';
  await t.rejects(mailer.send('client@example.com', mail), { fault: 'refused' });
});

const refusing = (answer: string) =>
  Object.assign(new Error(answer.slice(4)), { responseCode: parseInt(answer) });

/** Refuses, at one step, each address that begins with `bad`. */
function serveRefusing(t, step: 'recipient' | 'message', answer: string) {
  const verdict = ({ address }) => (address.startsWith('bad') ? refusing(answer) : undefined);
  const onRcptTo = (to, _, done) => done(verdict(to));
  const onData = (stream, { envelope }, done) =>
    stream.resume().on('end', () => done(verdict(envelope.rcptTo[0])));
  return serve(t, step === 'recipient' ? { onRcptTo } : { onData });
}

await t.test('one refused message holds up no other, and is then given up', async (t) => {
  for (const [step, answer, ends] of [
    ['message', '554 5.7.1 Message rejected under suspicion of SPAM', 'address-refused'],
    ['message', '451 4.7.1 Try again later', 'address-deferred'],
    ['recipient', '550 5.7.133 Sender not authenticated for group', 'address-refused'],
  ] as const) {
    const { mailer } = await serveRefusing(t, step, answer);
    const sendBad = () => mailer.send('bad@example.com', mail);
    await t.rejects(sendBad(), { fault: 'refused' });
    await t.rejects(sendBad(), { fault: 'refused' }, 'alone, it is kept');
    t.same([mailer.fault(), mailer.waitMs({ isRetry: false })], ['refused', 0], answer);
    t.equal(await mailer.send('good@example.com', mail), 'sent');
    t.same([await sendBad(), mailer.fault()], [ends, undefined]);
  }
});

await t.test('a throttled sender marks no address, down to its last message', async (t) => {
  let room = 0;
  const { mailer } = await serve(t, {
    onData: (stream, _, done) =>
      stream.resume().on('end', () => done(room-- > 0 ? null : refusing('554 5.7.1 Spam'))),
  });
  const owed = new Set([1, 2, 3, 4, 5].map((n) => `client${n}@example.com`));
  const settled = [];
  for (let round = 0; round <= 5; round++, room = 1) {
    for (const address of owed) {
      const outcome = await mailer.send(address, mail).catch(() => undefined);
      if (outcome && owed.delete(address)) settled.push(outcome);
    }
  }
  t.same(settled, Array(5).fill('sent'));
});

await t.test('a server that refuses three messages in a row is paused', async (t) => {
  let now = 0;
  t.capture(performance, 'now', () => now);
  for (const [step, answer] of [
    ['message', '554 5.7.1 Account suspended'],
    ['recipient', '550 Relay denied'],
  ] as const) {
    const { mailer } = await serveRefusing(t, step, answer);
    async function pausesAfter(n: number) {
      await t.rejects(mailer.send(`bad${n}@example.com`, mail), { fault: 'refused' });
      return mailer.waitMs({ isRetry: false }) > 0;
    }
    for (const n of [1, 2, 3]) t.equal(await pausesAfter(n), n === 3, answer);
    await mailer.check();
    t.equal(mailer.fault(), 'refused', 'a login that works does not end it');
    now += 60_000;
    t.notOk(await pausesAfter(1), 'a retry does not take the turn of new mail');
    t.ok(await pausesAfter(4));

    for (const n of [1, 2, 3]) {
      await pausesAfter(1);
      await mailer.send(`good${n}@example.com`, mail);
    }
    const outcome = await mailer.send('bad1@example.com', mail);
    t.equal(outcome, 'address-refused', 'once it works again, a bad message is given up');
  }
});

await t.test('a server that asks to slow down is left alone by new mail too', async (t) => {
  const { mailer } = await serveRefusing(t, 'message', '550 5.4.5 Daily user sending limit');
  t.capture(performance, 'now', () => 0);
  await t.rejects(mailer.send('bad@example.com', mail), { fault: 'refused' });
  t.ok(mailer.waitMs({ isRetry: false }) > 0);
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
