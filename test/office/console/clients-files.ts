import { ask, storeIncoming } from '../../support/incoming.ts';
import type { Stack } from '../../support/stack.ts';

const ITEMS = [
  'Выписка банка за январь по всем расчётным счетам',
  'Sales acts',
  'Receipts',
  'Payroll',
  'Cash book',
];

/** A client with files and requests in every state, and a template. Gives the request that has most. */
export async function addClientsFiles(stack: Stack) {
  const { api } = stack;
  const { code, telegramId, chat } = await stack.boundClient();
  const file = (facts: Parameters<typeof storeIncoming>[3]) =>
    storeIncoming(stack, code, telegramId, facts);
  await api.post('/request-templates', { name: 'Monthly', items: ITEMS });
  const withdrawn = await ask(stack, code, ['Lease'], { title: 'December' });
  await api.post(`/requests/${withdrawn.id}/cancel`);

  const request = await ask(stack, code, ITEMS, { note: 'Scans or photos will do.\nThank you!' });
  const [answered, returned, accepted, nothing] = request.items.map(({ id }) => id);
  await file({
    name: `${'Выписка_40702810'.repeat(5)}.pdf`,
    item: answered,
    note: 'Two accounts <b> & a card',
  });
  await file({ name: 'acts.pdf', item: returned });
  await api.post(`/request-items/${returned}/return`, { reason: 'The second page is not signed.' });
  await api.post('/incoming/done', { ids: [await file({ name: 'receipt.jpg', item: accepted })] });
  await api.post(`/request-items/${accepted}/accept`);
  const { messages } = await chat.send('/send');
  await chat.tap(messages.at(-1).message_id, `ask:n:${nothing}`);
  await file({ name: 'invoice.pdf.exe', finding: 'Win.Trojan.Example-9876543-0.UNOFFICIAL' });
  return { code, chat, request };
}
