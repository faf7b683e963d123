import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { typed } from '../typed.ts';

const make = (visit: Visit): Promise<Reply> =>
  visit.secrets.makeOnce(visit, async (call) => ({
    kind: 'pass',
    ...(await call('createPass', { params: visit.params, body: { name: typed(visit, 'holder') } })),
  }));

async function cancel({ call, params }: Visit): Promise<Reply> {
  await call('cancelPass', { params });
  const { client } = await call('getPass', { params });
  return { redirect: at`/clients/${client}?done=pass-cancelled` };
}

export const passPages: ConsolePage[] = [
  { method: 'post', path: '/clients/{code}/passes', right: 'invite', handle: make },
  { method: 'post', path: '/passes/{id}/cancel', right: 'invite', handle: cancel },
];
