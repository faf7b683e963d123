import t from 'tap';
import { IN_FULL } from '../support/length.ts';
import { apiSurface, checkDescription, checkSharedCounts } from './table/api.ts';
import { botSurface, checkNotices } from './table/bot.ts';
import { checkChangedMembers } from './table/changed-members.ts';
import { cliSurface } from './table/cli.ts';
import { consoleSurface } from './table/console.ts';
import { checkOthersAreMissing, checkOthersDoNotCount } from './table/others-hidden.ts';
import { checkRevokedKeys } from './table/revoked-keys.ts';
import { checkListing, walkTable } from './table/walk.ts';
import { checkWebInboxFiles } from './table/web-inbox-files.ts';
import { checkWebInbox } from './table/web-inbox.ts';
import { buildWorld } from './table/world.ts';

const world = await buildWorld(t);
const api = apiSurface(world);
const pages = consoleSurface(world);
const surfaces = {
  'API operation': api,
  'console page': pages,
  'CLI command': cliSurface(world),
  'bot action': botSurface(world),
};
// The console and the CLI act only through the API's operations, so those are walked by default.
const walked = Object.entries(surfaces).filter(
  ([name]) => IN_FULL || name === 'API operation' || name === 'bot action',
);

for (const [name, surface] of Object.entries(surfaces)) {
  await t.test(`every ${name} is listed`, async (t) => checkListing(t, surface));
}

await t.test('the description of the API has every status in the table', (t) =>
  checkDescription(t, world),
);

// Before the walks, whose fixtures would push the others off the first pages.
await t.test("what a limited caller reads does not depend on the others' affairs", (t) =>
  checkOthersDoNotCount(
    t,
    world,
    walked.map(([, surface]) => surface),
  ),
);

await t.test("in a shared batch a limited caller counts its own clients' files alone", (t) =>
  checkSharedCounts(t, world),
);

await t.test('the bot tells a limited member of their own clients alone', (t) =>
  checkNotices(t, world),
);

for (const [name, surface] of walked) {
  await t.test(`no ${name} tells the others' things from missing ones`, (t) =>
    checkOthersAreMissing(t, world, surface),
  );
}

for (const [name, surface] of walked) {
  await t.test(`every ${name} answers each role as listed, and a refusal changes nothing`, (t) =>
    walkTable(t, world, surface),
  );
}

await t.test('every page of the web inbox answers each visitor as listed', (t) =>
  checkWebInbox(t, world),
);

await t.test(
  "in the web inbox a client's people send files, and each reaches their own alone",
  (t) => checkWebInboxFiles(t, world),
);

await t.test('a key that is revoked while its call is under way writes nothing', (t) =>
  checkRevokedKeys(t, world, api),
);

await t.test(
  'a member who is removed, demoted or limited while their form is under way writes nothing',
  (t) => checkChangedMembers(t, world, pages),
);
