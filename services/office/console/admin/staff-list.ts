import { html, type Html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { at, type View, type Visit } from '../page.ts';
import { badge, card, heading, notice, PAGE_ROWS, pager, table, time } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { limitsWords } from './client-limits.ts';
import { ADMIN_WORDING } from './wording.ts';

export async function staffView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { staff, next } = await visit.call('listStaff', { query: { after: visit.query.after } });
  const invitations = staff.every(({ account }) => account)
    ? []
    : await readAll('invitations', (query) =>
        visit.call('listInvitations', { query: { ...query, expired: 'true' } }),
      );
  const unbound = (id: string): Html =>
    invitations.some(({ staffId, emailRefused }) => staffId === id && emailRefused)
      ? badge('bad', CLIENT_WORDING[visit.language].addressRefused)
      : badge('warn', words.notBound);
  const list = table(
    staff,
    [
      [
        words.name,
        ({ id, name }) =>
          html`<a href="${at`/staff/${id}`}">${name}</a> ${id === visit.staff.id && badge('plain', words.you)}`,
      ],
      [
        words.role,
        ({ role, held }) => html`${visit.words.roles[role]} ${held && badge('warn', words.held)}`,
      ],
      [words.clients, ({ clients }) => limitsWords(visit, clients, 'member')],
      [
        visit.words.account,
        ({ id, account, email }) => (account ? (email ?? 'Telegram') : unbound(id)),
      ],
      [
        '',
        ({ id, name }) =>
          id !== visit.staff.id &&
          html`<a class="whole" href="${at`/staff/${id}/remove`}" aria-label="${words.remove}: ${name}">${words.remove}</a>`,
      ],
    ],
    visit.words.nothingFound,
  );
  const actions = html`<a class="button secondary" href="${at`/staff/former`}">${words.former}</a><a class="button" href="${at`/staff/new`}">${words.addMember}</a>`;
  return {
    title: words.staff,
    content: html`${heading(words.staff, actions)}${visit.query.done && notice('good', visit.words.saved)}
${card(null, [list, pager(visit, next)])}`,
  };
}

/** The staff list has only present members. The journal knows the others. */
export async function formerStaffView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { events, next } = await visit.call('readJournal', {
    query: { type: 'staff-removed', order: 'newest', after: visit.query.after, limit: PAGE_ROWS },
  });
  const list = table(
    events,
    [
      [words.name, ({ names }) => names.subject],
      [words.removed, (event) => time(visit, event.at)],
      [
        '',
        ({ staffId, names }) =>
          html`<a href="${at`/staff/${String(staffId)}/remove`}" aria-label="${words.review}: ${names.subject}">${words.review}</a>`,
      ],
    ],
    words.noFormer,
  );
  return {
    title: words.former,
    content: html`${heading(words.former)}${card(null, [list, pager(visit, next)])}`,
  };
}
