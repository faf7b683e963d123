import type { Right } from '../../../domain/access/roles.ts';
import { html } from '../../../platform/text/html.ts';
import { filterForm } from '../forms.ts';
import { at, pageOfConsole, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { card, confirmation, heading, PAGE_ROWS, pager, selectField, textField } from '../parts.ts';
import { typed } from '../typed.ts';
import { allButtons, filesTable } from './files-table.ts';
import { whoseField } from './whose-field.ts';
import { INCOMING_WORDING } from './wording.ts';

async function listView(visit: Visit): Promise<View> {
  const { call, query, language } = visit;
  const words = INCOMING_WORDING[language];
  const { state = 'new', client, responsible, after } = query;
  const filter = { client, responsible, state: state === 'all' ? undefined : state };
  const { files, next } = await call('listIncoming', {
    query: { ...filter, after, limit: PAGE_ROWS },
  });
  const filters = filterForm(visit, [
    selectField({ label: words.show, name: 'state', value: state }, words.states),
    whoseField(visit),
    textField({ label: visit.words.code, name: 'client', value: client }),
    html`<button class="secondary">${visit.words.show}</button>`,
  ]);
  return {
    title: words.title,
    content: html`${heading(words.title)}
${card(null, [
  filters,
  filesTable(visit, files, { empty: state === 'new' ? words.noneNew : words.none }),
  allButtons(visit, files, filter),
  pager(visit, next),
  files.length > 0 && html`<small class="below">${words.untrusted}</small>`,
])}`,
  };
}

const back = ({ form }: Visit): Reply => ({ redirect: pageOfConsole(form.get('page')) });

/** The GET that asks, and the POST that acts. */
function withQuestion(
  step: 'delete' | 'release',
  right: Right,
  id: 'deleteIncoming' | 'releaseIncoming',
): ConsolePage[] {
  const path = `/incoming/{id}/${step}`;
  async function ask(visit: Visit): Promise<View> {
    const words = INCOMING_WORDING[visit.language];
    const { name, finding } = await visit.call('getIncoming', { params: visit.params });
    const content = html`<p>${words[`${step}Terms`]}</p>${finding && html`<p><code>${finding}</code></p>`}`;
    return confirmation(visit, {
      title: words[`${step}Title`](name),
      content,
      yes: words[step],
      back: at`/incoming`,
    });
  }
  async function act({ call, params }: Visit): Promise<Reply> {
    await call(id, { params });
    return { redirect: at`/incoming` };
  }
  return [
    { method: 'get', path, right, handle: ask },
    { method: 'post', path, right, handle: act },
  ];
}

const POST = { method: 'post', right: 'receive' } as const;

const marking = (path: string, id: 'markIncomingDone' | 'markIncomingNew'): ConsolePage => ({
  ...POST,
  path,
  async handle(visit) {
    await visit.call(id, { body: { ids: visit.form.getAll('ids') } });
    return back(visit);
  },
});

export const incomingPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/incoming',
    right: 'read',
    menu: (language) => INCOMING_WORDING[language].title,
    handle: listView,
  },
  marking('/incoming/done', 'markIncomingDone'),
  marking('/incoming/undone', 'markIncomingNew'),
  {
    ...POST,
    path: '/incoming/archive',
    async handle(visit) {
      const names = ['client', 'request', 'responsible', 'state'];
      const query = Object.fromEntries(names.map((name) => [name, typed(visit, name)]));
      return {
        download: { ...(await visit.call('zipIncoming', { query })), type: 'application/zip' },
      };
    },
  },
  {
    ...POST,
    path: '/incoming/{id}/content',
    handle: async ({ call, params }) => ({
      download: {
        ...(await call('downloadIncoming', { params })),
        type: 'application/octet-stream',
      },
    }),
  },
  ...withQuestion('delete', 'receive', 'deleteIncoming'),
  ...withQuestion('release', 'overrule-scanner', 'releaseIncoming'),
];
