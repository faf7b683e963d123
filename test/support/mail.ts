import { call, postJson } from './api.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';
import { createInboxVisitor } from './web-inbox.ts';

/** One address's mail in the simulator. */
export function createMailbox(simulatorUrl: string, address: string) {
  const all = async (): Promise<any[]> =>
    (await call(`${simulatorUrl}/mail/${encodeURIComponent(address)}`)).body;
  let read = 0;
  return {
    address,
    all,
    /** Waits for the first unread mail. `urls` are those in its text. */
    async next() {
      const mail = await waitFor(async () => (await all())[read], `mail to ${address}`);
      read++;
      const urls: string[] = mail.text.match(/https?:\/\/\S+/g) ?? [];
      return { ...mail, urls, url: urls[0] };
    },
  };
}

/** Has the mail server give an answer, as in `{ at: 'login', answer: '535 No' }`, until mended. */
export async function failMail({ simulatorUrl }: Stack, fault: object) {
  await postJson(`${simulatorUrl}/mail/faults`, fault);
  return () => call(`${simulatorUrl}/mail/faults`, { method: 'DELETE' });
}

let made = 0;

/** A new client with an invited address, which has not confirmed yet. */
export async function invitedByMail({ api, simulatorUrl }: Stack, domain = 'example.com') {
  const code = `mailed-${++made}`;
  await api.post('/clients', { code, name: `Mailed Client ${made}` });
  const mailbox = createMailbox(simulatorUrl, `${code}@${domain}`);
  const { body } = await api.post(`/clients/${code}/invitations`, { email: mailbox.address });
  return { code, mailbox, invitation: body };
}

/** The same, confirmed and signed in. */
export async function boundByMail(stack: Stack) {
  const invited = await invitedByMail(stack);
  const visitor = createInboxVisitor(stack.publicUrl);
  await visitor.submit({ action: (await invited.mailbox.next()).url, fields: {} });
  return { ...invited, visitor };
}
