import { download, postClaim } from '../../support/visitor.ts';
import { openOffice, webhookSets } from '../operator/appliance.ts';
import { containers } from '../operator/docker.ts';
import type { Step } from './step.ts';
import { httpsWorks } from './up.ts';

export const destroy: Step = {
  promise: 'data, secrets and the certificate survive `destroy` and `up`',
  async run(t, { pulumi }) {
    const office = await openOffice();
    const [live, spent] = [await office.linked(), await office.linked()];
    await download(spent.url);
    await spent.document.journalled('sent');
    const [certificate, sets] = [await httpsWorks(), await webhookSets()];

    await pulumi.destroy();
    t.same(Object.keys(await containers()), [], 'no container is left');
    await pulumi.up();

    t.equal(
      (await httpsWorks()).fingerprint256,
      certificate.fingerprint256,
      'the same certificate',
    );
    t.same(await download(live.url), live.document.bytes, 'a live link still works');
    t.equal((await postClaim(spent.url)).status, 410, 'a spent one stays spent');
    t.equal((await spent.document.events('sent')).length, 1, 'the API key and the journal remain');
    t.ok(await office.linkTo(spent.document), 'Telegram still reaches the bot');
    t.equal(await webhookSets(), sets, 'though the webhook was not set again');
  },
};
