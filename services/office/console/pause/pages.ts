import type { Removal } from '../../../domain/backups/pause.ts';
import { html } from '../../../platform/text/html.ts';
import type { Caller } from '../caller.ts';
import { postForm } from '../forms.ts';
import { at, CONSOLE_ROOT, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { PAUSE_WORDING } from './wording.ts';

const REDO: Record<Removal['type'], (id: string, client: string) => string> = {
  recalled: (id) => at`/documents/${id}/recall`,
  unbound: (id, client) => at`/clients/${client}/accounts/${id}/unbind`,
  'staff-removed': (id) => at`/staff/${id}/remove`,
  'key-revoked': (id) => at`/keys/${id}/revoke`,
  'client-erased': (_id, client) => at`/clients/${client}/data`,
  'file-deleted': (id) => at`/incoming/${id}/delete`,
};

const REDONE_BY: Record<Removal['type'], Parameters<Caller['may']>[0]> = {
  recalled: 'recallDocument',
  unbound: 'unbindAccount',
  'staff-removed': 'removeStaff',
  'key-revoked': 'revokeKey',
  'client-erased': 'eraseClient',
  'file-deleted': 'deleteIncoming',
};

async function pauseView(visit: Visit): Promise<Reply> {
  const words = PAUSE_WORDING[visit.language];
  const { pause, remaining, held } = await visit.call('getPause');
  if (!pause) return { redirect: CONSOLE_ROOT };
  const steps = remaining.map(({ type, id, name, client, clientName }) => {
    const text = `${words.redo[type]}: ${name ?? id}`;
    const step = visit.may(REDONE_BY[type])
      ? html`<a href="${REDO[type](id, client ?? '')}">${text}</a>`
      : `${text} (${words.notYours})`;
    return html`<li>${step}${client && html`<small>${clientName} (${client})</small>`}</li>`;
  });
  const scope = visit.staff.clientIds ? words.limited : words;
  const known =
    steps.length > 0
      ? html`<p>${scope.known}</p><ul>${steps}</ul>`
      : html`<p>${pause.undone ? scope.noneKnown : scope.lost}</p>`;
  const holds = held.map(
    ({ kind, id, name }) =>
      html`<li>${words.heldKinds[kind]}: ${name}<small><code>talon ${kind} confirm ${id}</code></small></li>`,
  );
  const toConfirm = holds.length > 0 && html`<p>${words.held}</p><ul>${holds}</ul>`;
  const resume = visit.may('resume')
    ? postForm(visit, at`/pause`, html`<button>${words.resume}</button>`)
    : html`<p>${words.adminOnly}</p>`;
  return {
    title: words.title,
    content: html`<section class="card narrow"><h1>${words.title}</h1>
<p>${words.restored(visit.formats.time(pause.backupAt))}</p>${known}<p>${words.later}</p>${toConfirm}${resume}</section>`,
  };
}

export const pausePages: ConsolePage[] = [
  { method: 'get', path: '/pause', right: 'read', handle: pauseView },
  {
    method: 'post',
    path: '/pause',
    right: 'manage-appliance',
    async handle({ call }) {
      await call('resume');
      return { redirect: CONSOLE_ROOT };
    },
  },
];
