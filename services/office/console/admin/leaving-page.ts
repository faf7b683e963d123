import type { Grants } from '../../../domain/access/grants.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { accountLabel } from '../clients/accounts.ts';
import { namesById, readStaff } from '../clients/responsible.ts';
import { at, CONSOLE_ROOT, type Reply, type View, type Visit } from '../page.ts';
import { choice, confirmation, notice, selectField } from '../parts.ts';
import { WordedProblem } from '../refusal-text.ts';
import { refused } from '../refusals.ts';
import { typed } from '../typed.ts';
import { limitsWords } from './client-limits.ts';
import { LEAVING_WORDING } from './leaving-wording.ts';
import { tickList } from './tick-list.ts';

const LEAVERS = {
  member: { read: 'getStaffGrants', end: 'removeStaffAndGrants', list: at`/staff` },
  key: { read: 'getKeyGrants', end: 'revokeKeyAndGrants', list: at`/keys` },
} as const;
type Kind = keyof typeof LEAVERS;

/** More than this many get a search and a scroll bar. */
const SHORT_LIST = 8;

function grantFields(visit: Visit, { keys, staff, accounts }: Grants): Html[] {
  const words = LEAVING_WORDING[visit.language];
  function group(name: 'keys' | 'staff' | 'accounts', items: [string, Content][]): Html[] {
    if (items.length === 0) return [];
    const boxes = items.map(([id, label]) => choice('checkbox', name, id, label));
    return [
      html`<fieldset><legend>${words.groups[name]}</legend>${items.length > SHORT_LIST ? tickList(visit, boxes) : boxes}</fieldset>`,
    ];
  }
  const holder =
    (kind: Kind) =>
    ({ id, name, role, clients }: Grants['keys' | 'staff'][number]): [string, Content] => [
      id,
      html`<b>${name}</b><div class="soft">${visit.words.roles[role]} · ${limitsWords(visit, clients, kind)}</div>`,
    ];
  return [
    ...group('keys', keys.map(holder('key'))),
    ...group('staff', staff.filter(({ id }) => id !== visit.staff.id).map(holder('member'))),
    ...group(
      'accounts',
      accounts.map((bound) => [
        `${bound.account} ${bound.client}`,
        html`${accountLabel(visit, bound)} <small>${visit.words.client}: ${bound.clientName} (${bound.client})</small>`,
      ]),
    ),
  ];
}

async function successorField(visit: Visit): Promise<Html> {
  const words = LEAVING_WORDING[visit.language];
  const others = (await readStaff(visit)).filter(({ id }) => id !== visit.params.id);
  return selectField(
    { label: words.successor, name: 'successor', hint: words.successorHint },
    { '': words.nobody, ...namesById(others) },
  );
}

function reworded(visit: Visit, problem: Problem): Problem {
  const words = LEAVING_WORDING[visit.language];
  const { kind } = problem;
  if (kind === 'unknown-staff' && typed(visit, 'successor'))
    return new WordedProblem(kind, words.successorLeaves);
  // Another's leaving locks an admin out only by ending the session that it had opened for them.
  if (kind === 'last-admin' && visit.params.id !== visit.staff.id) {
    return new WordedProblem(kind, words.ownSessionEnds);
  }
  return problem;
}

/** Before the leaving it asks. Afterwards it shows what is left, which can still be ended. */
export async function leavingView(visit: Visit, kind: Kind): Promise<View> {
  const words = LEAVING_WORDING[visit.language];
  const { read, list } = LEAVERS[kind];
  const grants = await visit.call(read, { params: visit.params });
  const { name, hasLeft, openInvitations, subscriptions, responsibleFor } = grants;
  const title = hasLeft ? words.reviewTitle(name) : words[kind].title(name);
  const fields = grantFields(visit, grants);
  if (hasLeft && fields.length === 0) {
    return {
      title,
      content: html`<section class="card narrow"><h1>${title}</h1><p>${words[kind].left} ${words.noGrants}</p>
<a class="button secondary" href="${list}">${words.back}</a></section>`,
    };
  }
  const counts = html`<ul><li>${words.invitations}: <b>${openInvitations}</b></li>
${subscriptions > 0 && html`<li>${words.subscriptions}: <b>${subscriptions}</b></li>`}
${kind === 'member' && html`<li>${words.responsibleFor}: <b>${responsibleFor}</b></li>`}</ul>`;
  const needsSuccessor = responsibleFor > 0 || grants.staff.some(({ id }) => id !== visit.staff.id);
  const content = html`${hasLeft ? html`<p>${words[kind].left}</p>` : html`<p>${words[kind].terms}</p>${counts}`}
${notice(fields.length > 0 ? 'warn' : 'plain', fields.length > 0 ? words.tickToEnd : words.noGrants)}
${fields}${grants.keys.length + grants.staff.length > 0 && html`<p class="soft">${words.inTurn}</p>`}
${needsSuccessor && (await successorField(visit))}`;
  const yes = hasLeft ? words.endTicked : words[kind].yes;
  return {
    ...confirmation(visit, { title, content, yes, back: list }),
    assets: ['tick-list.js'],
  };
}

export async function leave(visit: Visit, kind: Kind): Promise<Reply> {
  const { form, params } = visit;
  const { end, list } = LEAVERS[kind];
  const body = {
    keys: form.getAll('keys'),
    staff: form.getAll('staff'),
    accounts: form.getAll('accounts').map((pair) => {
      const [account, client] = pair.split(' ');
      return { account: Number(account), client };
    }),
    successor: typed(visit, 'successor'),
  };
  const left = await visit.call(end, { params, body }).catch(refused);
  if (left instanceof Problem) throw reworded(visit, left);
  return { redirect: params.id === visit.staff.id ? CONSOLE_ROOT : `${list}?done=saved` };
}
