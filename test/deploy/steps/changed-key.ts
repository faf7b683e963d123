import { generateSecrets } from '../../../infra/stack/secrets.ts';
import { download } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince } from '../operator/docker.ts';
import type { Step } from './step.ts';

export const changedKey: Step = {
  promise: 'another document key is refused, and the documents stay readable',
  async run(t, { pulumi }) {
    const { document, url } = await (await openOffice()).linked();
    const [before, secrets] = [await containers(), await pulumi.generatedSecrets()];
    const { documentKey } = generateSecrets();
    await pulumi.configure({}, { secrets: JSON.stringify({ ...secrets, documentKey }) });

    const { failed, all } = await pulumi.attemptUp();
    await pulumi.configure({}, { secrets: JSON.stringify(secrets) });
    t.ok(failed, 'the deploy fails');
    t.match(all, /document key/i, 'and names the key');
    t.notMatch(all, documentKey, 'without showing it');
    t.same(await disturbedSince(before), [], 'no service was touched');
    t.same(await download(url), document.bytes, 'documents are still delivered');

    await t.resolves(pulumi.up(), 'with the right key, the deploy succeeds');
  },
};
