import type { Test } from 'tap';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { createApi } from '../../support/api.ts';
import type { ServedOffice } from '../served-office.ts';

export async function boardOrder(t: Test, { owner, api, publicUrl }: ServedOffice) {
  const clients = await seedClients(owner, 'ordered', 3, 5_000);
  const clientIds = clients.map(({ clientId }) => clientId);
  const codes = ['ordered-1', 'ordered-2', 'ordered-3'];
  for (const count of [9, 3]) await seedDocuments(owner, clientIds, count, { oweNotices: false });
  const expected = '1:3 2:1 3:2 1:3 1:6 1:9 2:1 2:4 2:7 3:2 3:5 3:8';

  const { key } = (await api.post('/keys', { name: 'Limited', role: 'viewer', clients: codes }))
    .body;
  for (const reader of [api, createApi(publicUrl, key)]) {
    for (const limit of [1, 2, 5, 12]) {
      const rows = [];
      for (let after = ''; after !== null && rows.length < 12;) {
        const { body } = await reader.get(`/board?limit=${limit}&after=${after}`);
        rows.push(...body.documents);
        after = body.next;
      }
      const order = rows
        .slice(0, 12)
        .map(({ client, name }) => `${client.at(-1)}:${/\d/.exec(name)[0]}`);
      t.equal(order.join(' '), expected, `${limit} a page`);
    }
  }
}
