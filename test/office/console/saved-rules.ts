import type { Test } from 'tap';
import { signIn, type Member } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';

const PAGE = '/batches/rules';

export async function savedRules(t: Test, stack: Stack, member: Member) {
  await stack.api.post('/clients', { code: 'named', name: 'Example Florist' });
  await member.submit(PAGE, { pattern: '*/Bill {code}.pdf' });
  await member.submit(PAGE, { name: 'Desk', client: '', nobody: 'true' });
  const { body } = await member.submit(PAGE, { name: '<i>Roses</i>', client: 'named' });
  t.match(body, /Bill \{code\}\.pdf.*Desk.*Nobody’s.*&lt;i&gt;Roses.*Example Florist/s);
  t.notMatch((await member.get(`${PAGE}?q=florist`)).body, 'Desk');
  t.match(await member.post(PAGE, { name: 'Lilies', client: '' }), {
    status: 400,
    body: /Give a client’s code.*value="Lilies"/s,
  });
  const viewed = (await (await signIn(stack, 'viewer')).get(PAGE)).body;
  t.match(viewed, 'Roses');
  t.notMatch(viewed, /Forget|Save the pattern|Confirm a name/);

  const forget = /action="\/console([^"]+)"[^\n]*Forget: &lt;i&gt;Roses/.exec(body)![1];
  t.notMatch((await member.submit(forget)).body, 'Roses');

  await member.post('/language', { language: 'ru' });
  const faults = {
    '^{code}\\d+': 'не регулярное выражение',
    'act.pdf': 'нужен ровно один',
    'a{client}/*': 'имя папки целиком',
    '*{code}*': 'любое число в имени',
    'act{code}.pdf': 'вплотную к букве',
    '**/{code}_*': 'дважды подряд',
    [`{code}_${'a'.repeat(200)}`]: 'не длиннее 200',
  };
  for (const [pattern, words] of Object.entries(faults)) {
    t.match(await member.post(PAGE, { pattern }), { status: 400, body: words }, words);
  }
}
