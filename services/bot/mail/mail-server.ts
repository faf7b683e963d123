import { Gauge, type Registry } from 'prom-client';
import { MAIL_FAULTS } from '../../platform/mail/mail-faults.ts';
import type { Mailer } from '../../platform/mail/mailer.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import type { BotSettings } from '../settings.ts';

/** Providers count logins, so a server that works is asked seldom. */
const WELL_EVERY_MS = 15 * 60_000;
const FAILING_EVERY_MS = 60_000;

/** An office without a mail server does not pay for the library in memory. */
export async function openMailer(settings: BotSettings): Promise<Mailer | undefined> {
  const { smtp, office, publicUrl, caCertificate } = settings;
  if (!smtp) return undefined;
  const { createMailer } = await import('../../platform/mail/mailer.ts');
  return createMailer(smtp, {
    name: office.name,
    hostname: new URL(publicUrl).hostname,
    caCertificate,
  });
}

/** With no mail server every fault is 0, so that removing a failing one ends the alert. */
export function measureMailFault(mailer: Mailer | undefined, registry: Registry): void {
  new Gauge({
    name: 'talon_mail_fault',
    help: 'What stops all mail at present, if anything.',
    labelNames: ['fault'],
    registers: [registry],
    collect() {
      for (const fault of Object.keys(MAIL_FAULTS)) {
        this.set({ fault }, Number(fault === mailer?.fault()));
      }
    },
  });
}

/** Signs in to the mail server now and then, so that a changed password shows before month end. */
export function mailServerChore(mailer: Mailer): Chore {
  let checkedAt = -Infinity;
  let check = Promise.resolve();
  return {
    name: 'check the mail server',
    everyMs: 5_000,
    run() {
      if (performance.now() - checkedAt >= (mailer.fault() ? FAILING_EVERY_MS : WELL_EVERY_MS)) {
        checkedAt = performance.now();
        check = mailer.check();
      }
      return check;
    },
  };
}
