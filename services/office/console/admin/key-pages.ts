import type { ApiKey } from '../../../domain/access/api-keys.ts';
import { html, type Content } from '../../../platform/text/html.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { badge, card, facts, fold, heading, notice, pager, table, time } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { goneView, secretView } from '../secrets/secret-view.ts';
import type { Made } from '../secrets/session-secrets.ts';
import { subscriptionsLink } from '../subscriptions/subscription-page.ts';
import { limitsWords, namingUnknownCodes } from './client-limits.ts';
import { grantOf, grantView } from './grant-form.ts';
import { leave, leavingView } from './leaving-page.ts';
import { ADMIN_WORDING } from './wording.ts';

const CODES_IN_SIGHT = 5;

/** A key's clients cannot be changed, so it has no page of its own that would list them. */
function keyClients(visit: Visit, { clients }: ApiKey): Content {
  if (!clients || clients.length <= CODES_IN_SIGHT) return limitsWords(visit, clients, 'key');
  return fold(ADMIN_WORDING[visit.language].chosenCount(clients.length), clients.join(', '));
}

async function keysView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { keys, next } = await visit.call('listKeys', { query: { after: visit.query.after } });
  const list = table(
    keys,
    [
      [
        words.name,
        ({ name, revokedAt }) => [name, ' ', revokedAt && badge('plain', words.revoked)],
      ],
      [
        words.role,
        ({ role, held }) => html`${visit.words.roles[role]} ${held && badge('warn', words.held)}`,
      ],
      [words.clients, (key) => keyClients(visit, key)],
      [
        words.createdBy,
        ({ createdAt, createdBy, createdByName }) =>
          html`${createdBy && actorWords(visit, createdBy, createdByName)}<small>${time(visit, createdAt)}</small>`,
      ],
      [
        '',
        ({ id, name, revokedAt }) => {
          const text = revokedAt ? words.review : words.revoke;
          return html`<a class="whole" href="${at`/keys/${id}/revoke`}" aria-label="${text}: ${name}">${text}</a>`;
        },
      ],
    ],
    words.noKeys,
  );
  const add = html`${subscriptionsLink(visit)}<a class="button" href="${at`/keys/new`}">${words.addKey}</a>`;
  return {
    title: words.keys,
    content: html`${heading(words.keys, add)}${visit.query.done && notice('good', visit.words.saved)}
${card(null, [list, pager(visit, next)])}`,
  };
}

function create(visit: Visit): Promise<Reply> {
  return visit.secrets
    .makeOnce(visit, async (call) => ({
      kind: 'key',
      ...(await call('createKey', { body: grantOf(visit) })),
    }))
    .catch(namingUnknownCodes(visit));
}

export async function newKeyView(
  visit: Visit,
  made: Extract<Made, { kind: 'key' }>,
  shownUntil: Date,
): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const keys = await readAll('keys', (query) => visit.call('listKeys', { query }));
  const key = keys.find(({ id, revokedAt }) => id === made.id && !revokedAt);
  if (!key) return goneView(visit, words.keyGone, at`/keys`);
  return secretView(visit, shownUntil, {
    title: words.keyFor(key.name),
    terms: words.keyTerms,
    secret: made.key,
    details: facts([
      [words.role, visit.words.roles[key.role]],
      [words.clients, keyClients(visit, key)],
    ]),
    back: at`/keys`,
  });
}

const GET = { method: 'get', right: 'manage-access' } as const;
const POST = { method: 'post', right: 'manage-access' } as const;

export const keyPages: ConsolePage[] = [
  {
    ...GET,
    path: '/keys',
    menu: (language) => ADMIN_WORDING[language].keys,
    handle: keysView,
  },
  { ...GET, path: '/keys/new', handle: (visit) => grantView(visit, 'key') },
  { ...POST, path: '/keys', handle: create },
  { ...GET, path: '/keys/{id}/revoke', handle: (visit) => leavingView(visit, 'key') },
  { ...POST, path: '/keys/{id}/revoke', handle: (visit) => leave(visit, 'key') },
];
