import { readItemList } from '../../../domain/requests/request-words.ts';
import type { RequestTemplate } from '../../../domain/requests/templates.ts';
import { MAX_NOTE_LENGTH, MAX_TITLE_LENGTH } from '../../../domain/sendings/sending-words.ts';
import { html, type Content } from '../../../platform/text/html.ts';
import { readClients } from '../admin/client-limits.ts';
import { tickList } from '../admin/tick-list.ts';
import { postForm } from '../forms.ts';
import { at, type Reply, type View, type Visit } from '../page.ts';
import { card, choice, heading, table, textField } from '../parts.ts';
import { WordedProblem } from '../refusal-text.ts';
import { SENDING_WORDING } from '../sendings/wording.ts';
import { typed } from '../typed.ts';
import { REQUESTS_WORDING } from './wording.ts';

function templatesCard(visit: Visit, templates: readonly RequestTemplate[]): Content {
  const words = REQUESTS_WORDING[visit.language];
  const { client = '' } = visit.query;
  const forget = ({ id, name }: RequestTemplate): Content =>
    visit.may('forgetRequestTemplate') &&
    postForm(
      visit,
      at`/request-templates/${id}/forget`,
      html`<button class="quiet" aria-label="${words.forget}: ${name}">${words.forget}</button>`,
    );
  const rows = table(
    templates,
    [
      [
        words.requestTitle,
        ({ id, name }) =>
          html`<a href="${at`/requests/new?template=${id}&client=${client}`}">${name}</a>`,
      ],
      [words.items, ({ items }) => items.join(' · ')],
      ['', forget],
    ],
    '',
  );
  return templates.length > 0 && card(words.templates, rows);
}

export async function askView(visit: Visit): Promise<View> {
  const { call, query, language } = visit;
  const words = REQUESTS_WORDING[language];
  const [{ templates }, clients] = await Promise.all([
    call('listRequestTemplates'),
    query.client
      ? call('getClient', { params: { code: query.client } }).then((only) => [only])
      : readClients(visit),
  ]);
  const template = templates.find(({ id }) => id === query.template);
  const boxes = clients.map(({ code, name, responsible }) =>
    choice(
      'checkbox',
      'clients',
      code,
      html`${name} <small>${code}${responsible && ` · ${responsible.name}`}</small>`,
      query.client !== undefined,
    ),
  );
  const short = html`maxlength="${MAX_TITLE_LENGTH}"`;
  const fields = html`${textField({ label: words.requestTitle, name: 'title', value: template?.name, hint: words.titleHint, attributes: html`required ${short}` })}
<label class="field"><span>${words.items}</span><textarea name="items" rows="5" required>${template?.items.join('\n')}</textarea><small>${words.itemsHint}</small></label>
<label class="field"><span>${SENDING_WORDING[language].note}</span><textarea name="note" rows="2" maxlength="${MAX_NOTE_LENGTH}">${template?.note}</textarea></label>
${textField({ label: words.due, name: 'due', attributes: html`required type="date"` })}
<fieldset class="limits"><legend>${words.clients}</legend>${query.client ? boxes : tickList(visit, boxes)}</fieldset>
${visit.may('saveRequestTemplate') && textField({ label: words.saveAs, name: 'template', hint: words.saveHint, attributes: short })}
<button>${words.send}</button>`;
  return {
    title: words.ask,
    assets: ['tick-list.js'],
    content: html`${heading(words.ask)}
${!template && templatesCard(visit, templates)}
${card(null, postForm(visit, at`/requests`, fields, html`class="stack"`))}`,
  };
}

export async function ask(visit: Visit): Promise<Reply> {
  const { call, form } = visit;
  const checklist = {
    items: readItemList(form.get('items') ?? ''),
    note: typed(visit, 'note') ?? null,
  };
  const clients = form.getAll('clients');
  if (clients.length === 0)
    throw new WordedProblem('invalid-request', REQUESTS_WORDING[visit.language].nobody);
  const name = typed(visit, 'template');
  // First, since saving twice does no harm and a refusal here must leave nobody asked.
  if (name) await call('saveRequestTemplate', { body: { name, ...checklist } });
  const { round, asked, repeated } = await call('askClients', {
    body: { ...checklist, title: typed(visit, 'title') ?? '', due: typed(visit, 'due'), clients },
  });
  return { redirect: at`/requests?round=${round ?? ''}&sent=${asked}&repeated=${repeated}` };
}
