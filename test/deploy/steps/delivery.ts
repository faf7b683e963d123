import { LARGE } from '../../support/deliveries.ts';
import { claimed, postClaim, sha256, visit } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { CLIENT_ADDRESS, PUBLIC_URL } from '../rig/layout.ts';
import type { Step } from './step.ts';

export const delivery: Step = {
  promise: "a document arrives over HTTPS, and the journal has the client's own address",
  async run(t) {
    const { document, url } = await (await openOffice()).linked(LARGE);
    t.ok(url.startsWith(`${PUBLIC_URL}/d/`), 'the link is on the domain');
    await document.journalled('notified');

    const client = { from: CLIENT_ADDRESS, headers: { 'x-forwarded-for': '192.0.2.1' } };
    const reply = await visit(await claimed(url, client), client);
    t.equal(sha256(await reply.bytes()), sha256(document.bytes), 'the file is whole');
    for (const type of ['claimed', 'sent']) {
      t.match(await document.journalled(type), [{ address: CLIENT_ADDRESS }], `${type}, by whom`);
    }
    t.equal((await postClaim(url)).status, 410, 'the link is spent');
  },
};
