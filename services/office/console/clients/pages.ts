import { Problem } from '../../problems.ts';
import { at, type ConsolePage } from '../page.ts';
import { refused } from '../refusals.ts';
import { clientView, unbindView } from './client-page.ts';
import { clientsView } from './list-page.ts';
import { sendFiles } from './send-files.ts';
import { CLIENT_WORDING } from './wording.ts';

const UNBIND = '/clients/{code}/accounts/{account}/unbind';

export const clientPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/clients',
    right: 'read',
    menu: { en: CLIENT_WORDING.en.title, ru: CLIENT_WORDING.ru.title },
    handle: clientsView,
  },
  {
    method: 'post',
    path: '/clients',
    right: 'add-clients',
    async handle(visit) {
      const body = { code: visit.form.get('code'), name: visit.form.get('name') };
      const added = await visit.call('addClient', { body }).catch(refused);
      if (added instanceof Problem) return clientsView(visit, added);
      return { redirect: at`/clients/${added.code}` };
    },
  },
  { method: 'get', path: '/clients/{code}', right: 'read', handle: clientView },
  {
    method: 'post',
    path: '/clients/{code}/name',
    right: 'edit-clients',
    async handle(visit) {
      const input = { params: visit.params, body: { name: visit.form.get('name') } };
      const renamed = await visit.call('renameClient', input).catch(refused);
      if (renamed instanceof Problem) return clientView(visit, renamed);
      return { redirect: at`/clients/${renamed.code}` };
    },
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
