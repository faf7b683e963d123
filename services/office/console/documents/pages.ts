import { html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type Reply, type View, type Visit } from '../page.ts';
import { card, heading, hidden, PAGE_ROWS, pager, searchBox } from '../parts.ts';
import { WordedProblem } from '../refusal-text.ts';
import { refused } from '../refusals.ts';
import { postedAudience } from './audience.ts';
import { documentView, recallView } from './document-page.ts';
import { documentsTable } from './documents-table.ts';
import { replaceDocument, replaceView } from './replace-page.ts';
import { DOCUMENT_WORDING } from './wording.ts';

async function listView(visit: Visit): Promise<View> {
  const words = DOCUMENT_WORDING[visit.language];
  const { q: search, after, client: code, sending } = visit.query;
  const client = code ? await visit.call('getClient', { params: { code } }) : undefined;
  const { documents, next } = await visit.call('listDocuments', {
    query: { search, after, client: code, sending, limit: PAGE_ROWS },
  });
  const title = client ? `${words.title}: ${client.name}` : words.title;
  const empty = search ? visit.words.nothingFound : words.none;
  return {
    title,
    content: html`${heading(title)}${card(null, [
      searchBox(visit, words.search, [
        code && hidden('client', code),
        sending && hidden('sending', sending),
      ]),
      documentsTable(visit, documents, { empty, ofOneClient: client !== undefined }),
      pager(visit, next),
    ])}`,
  };
}

async function chooseAccounts(visit: Visit): Promise<Reply> {
  const { unclear } = DOCUMENT_WORDING[visit.language];
  // A new file is for all by default, but a standing choice is widened only by asking for it.
  const audience = visit.form.has('audience') ? postedAudience(visit) : { unclear: unclear.nobody };
  if ('unclear' in audience) throw new WordedProblem('invalid-request', audience.unclear);
  const input = { params: visit.params, body: { accounts: audience.chosen } };
  const changed = await visit.call('chooseAccounts', input).catch(refused);
  if (!(changed instanceof Problem)) return { redirect: at`/documents/${changed.id}` };
  throw changed.kind === 'unknown-account'
    ? new WordedProblem('invalid-request', unclear.unbound)
    : changed;
}

export const documentPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/documents',
    right: 'read',
    menu: (language) => DOCUMENT_WORDING[language].title,
    handle: listView,
  },
  { method: 'get', path: '/documents/{id}', right: 'read', handle: documentView },
  { method: 'post', path: '/documents/{id}/accounts', right: 'send', handle: chooseAccounts },
  { method: 'get', path: '/documents/{id}/replace', right: 'send', handle: replaceView },
  {
    method: 'post',
    path: '/documents/{id}/replace',
    right: 'send',
    takesFiles: true,
    handle: replaceDocument,
  },
  { method: 'get', path: '/documents/{id}/recall', right: 'send', handle: recallView },
  {
    method: 'post',
    path: '/documents/{id}/recall',
    right: 'send',
    async handle({ call, params }) {
      const { id } = await call('recallDocument', { params });
      return { redirect: at`/documents/${id}` };
    },
  },
];
