import t from 'tap';
import { startDatabase } from '../support/postgres.ts';
import { openOffice } from './office.ts';
import { chosenAccounts } from './promises/chosen-accounts.ts';
import { corrections } from './promises/corrections.ts';
import { erasure } from './promises/erasure.ts';
import { invitations } from './promises/invitations.ts';
import { leaving } from './promises/leaving.ts';
import { sceneOf } from './promises/scene.ts';
import { sendings } from './promises/sendings.ts';
import { signatures } from './promises/signatures.ts';

const postgres = await startDatabase(t);
const scene = sceneOf(await openOffice(t, postgres), postgres);

await t.test('leaving', (t) => leaving(t, scene));
await t.test('invitations', (t) => invitations(t, scene));
await t.test('chosen accounts', (t) => chosenAccounts(t, scene));
await t.test('corrections', (t) => corrections(t, scene));
await t.test('signatures', (t) => signatures(t, scene));
await t.test('sendings', (t) => sendings(t, scene));
await t.test('erasure', (t) => erasure(t, scene));
