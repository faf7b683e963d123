import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { typed } from '../typed.ts';
import { clientView } from './client-page.ts';
import { postedContacts } from './contacts.ts';
import { clientsView } from './list-page.ts';
import { sendFiles } from './send-files.ts';
import { unbindView } from './unbind-page.ts';
import { CLIENT_WORDING } from './wording.ts';

const UNBIND = '/clients/{code}/accounts/{account}/unbind';

const EDITS = {
  name: 'renameClient',
  code: 'changeClientCode',
  contacts: 'setContacts',
  responsible: 'setResponsible',
} as const;

async function edit(visit: Visit, part: keyof typeof EDITS, value: unknown): Promise<Reply> {
  const input = { params: visit.params, body: { [part]: value } };
  const edited = await visit.call(EDITS[part], input);
  return { redirect: at`/clients/${edited.code}?done=saved` };
}

export const clientPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/clients',
    right: 'read',
    menu: (language) => CLIENT_WORDING[language].title,
    handle: clientsView,
  },
  {
    method: 'post',
    path: '/clients',
    right: 'add-clients',
    async handle(visit) {
      const body = {
        code: visit.form.get('code'),
        name: visit.form.get('name'),
        responsible: typed(visit, 'responsible'),
        contacts: postedContacts(visit),
      };
      const added = await visit.call('addClient', { body });
      return { redirect: at`/clients/${added.code}` };
    },
  },
  { method: 'get', path: '/clients/{code}', right: 'read', handle: clientView },
  {
    method: 'post',
    path: '/clients/{code}/name',
    right: 'edit-clients',
    handle: (visit) => edit(visit, 'name', visit.form.get('name')),
  },
  {
    method: 'post',
    path: '/clients/{code}/code',
    right: 'add-clients',
    handle: (visit) => edit(visit, 'code', visit.form.get('code')),
  },
  {
    method: 'post',
    path: '/clients/{code}/contacts',
    right: 'edit-clients',
    handle: (visit) => edit(visit, 'contacts', postedContacts(visit)),
  },
  {
    method: 'post',
    path: '/clients/{code}/responsible',
    right: 'add-clients',
    handle: (visit) => edit(visit, 'responsible', typed(visit, 'responsible') ?? null),
  },
  {
    method: 'post',
    path: '/clients/{code}/documents',
    right: 'send',
    takesFiles: true,
    handle: sendFiles,
  },
  { method: 'get', path: UNBIND, right: 'invite', handle: unbindView },
  {
    method: 'post',
    path: UNBIND,
    right: 'invite',
    async handle({ call, params }) {
      await call('unbindAccount', { params });
      return { redirect: at`/clients/${params.code!}` };
    },
  },
];
