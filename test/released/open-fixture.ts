import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Host } from '../../infra/host/host.ts';
import { readKit } from '../../infra/host/kit-format.ts';
import { configOfKit, unpackPolicies } from '../../infra/host/recovery-kit.ts';
import { secretsOf } from '../../infra/host/stack-secrets.ts';
import { placeLocally } from '../../infra/local/local-placement.ts';
import { openSite } from '../../infra/local/site.ts';
import { Supervisor } from '../../infra/local/supervisor.ts';
import { describePostgres, OWNER, postgresUrl } from '../../infra/stack/postgres.ts';
import type { GeneratedSecrets } from '../../infra/stack/secrets.ts';
import { heldBy, temporaryDir, type Lifetime } from '../support/lifetime.ts';
import { startStack } from '../support/stack.ts';
import { moveTimes } from './move-times.ts';

/** What the release's migrations made outside the database, and so outside its dump. */
const CREATE_ROLES = `
  create role talon_issuer;
  create role talon_bot;
  create role talon_office;
  create role talon_watchdog;
  revoke all on database talon from public;
  grant connect on database talon to talon_issuer, talon_bot, talon_office, talon_watchdog;
`;

/** The board's counts are by day, and moved documents may lie on both sides of a midnight. */
const RECOUNT_BOARD = `
  set search_path = public;
  delete from board_counts;
  select count_on_board(array(select document_id from board), 1);
`;

async function loadDatabase(dir: string, secrets: GeneratedSecrets, dump: string) {
  await using held = new AsyncDisposableStack();
  const site = await openSite(dir, held);
  const ports = { work: { postgres: undefined }, monitored: [] };
  const placement = await placeLocally(site, ports, held);
  await held.use(new Supervisor(site)).startAll([describePostgres(secrets, placement)]);
  const url = postgresUrl(OWNER, secrets, placement);
  await execa('psql', [url, '-Xq', '--single-transaction', '--set=ON_ERROR_STOP=1', '--file=-'], {
    input: [CREATE_ROLES, dump, RECOUNT_BOARD].join('\n'),
  });
}

/** Today's stack on a copy of what a release stored, as if that had stopped a moment ago. */
export async function openFixture(t: Lifetime, release: string) {
  const stored = (name: string) => join(import.meta.dirname, release, name);
  const factsText = await readFile(stored('facts.json'), 'utf8');
  const ageMs = Date.now() - Date.parse(JSON.parse(factsText).storedAt);
  const facts = JSON.parse(moveTimes(factsText, ageMs));
  const kit = await readKit(stored('recovery-kit.yaml'));
  const { values } = configOfKit(kit);
  const secrets = secretsOf(values);

  // The folder must outlast the stack, and one holder ends them in that order.
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const state = (name: string) => join(dir, 'state', name);
  await mkdir(state(''));
  const { botToken, alertBotToken } = values;
  await writeFile(state('secrets.json'), JSON.stringify({ ...secrets, botToken, alertBotToken }));
  await writeFile(state('api-key.json'), JSON.stringify(facts.keys.admin));
  await cp(stored('documents'), state('documents'), { recursive: true });
  await cp(stored('repository'), state('backups/repository'), { recursive: true });
  await unpackPolicies({ paths: { policies: join(dir, 'policies') } } as Host, kit);
  const dump = await readFile(stored('database.sql'), 'utf8');
  await loadDatabase(dir, secrets, moveTimes(dump, ageMs));

  const lifetime = { teardown: (step) => held.defer(step) };
  return { stack: await startStack(lifetime, { dir }), facts, kit };
}
