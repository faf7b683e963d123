import { html } from '../../../platform/html.ts';
import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import { badge, card, confirmation, heading, pager, table, time } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { grantForm, grantOf, secretView } from './grant-form.ts';
import { ADMIN_WORDING } from './wording.ts';

async function keysView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { keys, next } = await visit.call('listKeys', { query: { after: visit.query.after } });
  const list = table(
    keys,
    [
      [words.name, ({ name }) => name],
      [words.role, ({ role }) => visit.words.roles[role]],
      [words.created, ({ createdAt }) => time(visit, createdAt)],
      [
        '',
        ({ id, name, revokedAt }) =>
          revokedAt
            ? badge('plain', words.revoked)
            : html`<a href="${at`/keys/${id}/revoke`}" aria-label="${words.revoke}: ${name}">${words.revoke}</a>`,
      ],
    ],
    words.noKeys,
  );
  return {
    title: words.keys,
    content: html`${heading(words.keys)}${card(null, [list, pager(visit, next)])}
${card(words.addKey, grantForm(visit, 'keys', words.create))}`,
  };
}

async function create(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { name, key } = await visit.call('createKey', { body: grantOf(visit) });
  const title = words.keyFor(name);
  return secretView(visit, { title, terms: words.keyTerms, secret: key, back: at`/keys` });
}

async function revokeView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const keys = await readAll('keys', (query) => visit.call('listKeys', { query }));
  const key = keys.find(({ id }) => id === visit.params.id);
  if (!key) throw new Problem('unknown-key', 'No API key has this id.');
  return confirmation(visit, {
    title: words.revokeTitle(key.name),
    content: html`<p>${words.revokeTerms}</p>`,
    yes: words.revoke,
    back: at`/keys`,
  });
}

export const keyPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/keys',
    right: 'manage-access',
    menu: { en: ADMIN_WORDING.en.keys, ru: ADMIN_WORDING.ru.keys },
    handle: keysView,
  },
  { method: 'post', path: '/keys', right: 'manage-access', handle: create },
  { method: 'get', path: '/keys/{id}/revoke', right: 'manage-access', handle: revokeView },
  {
    method: 'post',
    path: '/keys/{id}/revoke',
    right: 'manage-access',
    async handle({ call, params }) {
      await call('revokeKey', { params });
      return { redirect: at`/keys` };
    },
  },
];
