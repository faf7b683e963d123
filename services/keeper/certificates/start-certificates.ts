import { extname, join } from 'node:path';
import { execaNode } from 'execa';
import { Gauge } from 'prom-client';
import { fetchServedCertificate } from '../../platform/http/served-certificate.ts';
import { repeat, type Chore } from '../../platform/service/repeat.ts';
import type { ServiceContext } from '../../platform/service/run-service.ts';
import { keepCertificate } from './keep-certificate.ts';
import type { AcmeSettings, CertificateSettings } from './settings.ts';

const LOOK_EVERY_MS = 5_000;
const ORDER_PROGRAM = join(import.meta.dirname, `order/main${extname(import.meta.filename)}`);
const ORDER_DEADLINE_MS = 30 * 60_000;

type Context = Omit<ServiceContext<unknown>, 'settings'>;

/** Asks nginx, not a file, so that a certificate which it failed to take up shows too. */
function expiryChore({ front, domain }: CertificateSettings, { registry }: Context): Chore {
  const expiry = new Gauge({
    name: 'talon_certificate_expiry_timestamp_seconds',
    help: 'When the certificate that nginx last served ends. 0 until it has served one.',
    registers: [registry],
  });
  return {
    name: 'look at the served certificate',
    everyMs: LOOK_EVERY_MS,
    async run() {
      const served = await fetchServedCertificate(front, domain).catch(() => undefined);
      if (served) expiry.set(served.certificate.validToDate.getTime() / 1000);
    },
  };
}

/** The program reads the keeper's settings, and writes to its log. */
const orderApart = (): Promise<unknown> =>
  execaNode(ORDER_PROGRAM, { stdout: 'inherit', ipc: false, timeout: ORDER_DEADLINE_MS });

function acmeChore(domain: string, acme: AcmeSettings, { registry, log }: Context): Chore {
  const failures = new Gauge({
    name: 'talon_certificate_failed_orders',
    help: 'ACME orders that have failed since the last certificate.',
    registers: [registry],
  });
  return {
    name: 'keep the certificate',
    everyMs: LOOK_EVERY_MS,
    run: async () => failures.set(await keepCertificate({ domain, acme, log }, orderApart)),
  };
}

export function startCertificates(settings: CertificateSettings, context: Context): void {
  const { log, onStop } = context;
  onStop(repeat(expiryChore(settings, context), log));
  if (!settings.acme) return;
  const stop = repeat(acmeChore(settings.domain, settings.acme, context), log);
  // An order can take minutes, and is safe to cut at any point.
  onStop(() => void stop());
}
