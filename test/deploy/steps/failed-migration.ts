import { rm, writeFile } from 'node:fs/promises';
import { download } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince } from '../operator/docker.ts';
import type { Step } from './step.ts';

const NAME = '9999-faulty.sql';

export const failedMigration: Step = {
  promise: 'a failed migration fails the deploy, and the old version serves on',
  async run(t, { checkout, pulumi }) {
    const before = await containers();
    const file = checkout.path(`services/migrations/${NAME}`);
    await writeFile(file, 'alter table documents rename to lost;\nselect 1 / 0;\n');

    for (const attempt of ['the deploy', 'a second try']) {
      const { failed, all } = await pulumi.attemptUp();
      t.ok(failed, `${attempt} fails`);
      t.match(all, new RegExp(`${NAME} failed.*division by zero`), 'and says why');
    }
    t.same(await disturbedSince(before), [], 'no service was touched');
    const { document, url } = await (await openOffice()).linked();
    t.same(await download(url), document.bytes, 'documents are still delivered');

    await rm(file);
    await t.resolves(pulumi.up(), 'without the migration, the deploy succeeds');
  },
};
