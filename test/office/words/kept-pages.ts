import { sql } from 'slonik';
import type { Test } from 'tap';
import { PAGES } from '../../../services/office/console/pages.ts';
import { signIn } from '../../support/console.ts';
import type { ServedOffice } from '../served-office.ts';
import { openScene, seedIncoming } from './states.ts';

/** Their refusals go to the page's own script, which shows them in place. */
const BY_SCRIPT = [
  '/batches',
  '/batches/sift',
  '/batches/plan',
  '/batches/answers',
  '/batches/{id}/files/{number}',
  '/clients/{code}/sendings',
  '/passkeys/options',
];
/** The import's preview form posts there by another button. */
const BY_OTHER_BUTTON = ['/import'];
const BAD = 'набрано\u0007 "<$&> '.repeat(11).trim();
const BAD_IN_MARKUP = 'набрано\u0007 &quot;&lt;$&amp;&gt; '.repeat(11).trim();

const formsOf = (page: string) =>
  [
    ...page
      .slice(page.indexOf('<main'))
      .matchAll(/<form ([^>]*action="\/console([^"]*)"[^>]*)>(.*?)<\/form>/gs),
  ].map(([, attributes, action, markup]) => ({
    action,
    markup,
    isPost: attributes.includes('"post"'),
  }));
const titleOf = (page: string) => /<title>(.*?)<\/title>/.exec(page)[1];
const refusalIn = (markup: string) => /id="refusal"[^>]*>([^<]*)/.exec(markup)?.[1];
const isRussian = (text?: string) => /[а-я]/.test(text ?? '') && !/[a-z]+ [a-z]+/i.test(text);
const routeOf = (method: string, path: string) =>
  PAGES.find(
    (page) =>
      page.method === method &&
      new RegExp(`^${page.path.replace(/\{\w+\}/g, '[^/]+')}$`).test(path),
  )?.path;

/** Something else in every field, and how the form must look when it comes back. */
function fillIn(markup: string) {
  const [values, marks] = [new URLSearchParams(), [] as string[]];
  let hasText = false;
  for (const [control] of markup.matchAll(
    /<input [^>]*>|<textarea [^>]*>|<select .*?<\/select>/gs,
  )) {
    const [name, type] = ['name', 'type'].map(
      (key) => new RegExp(` ${key}="([^"]*)"`).exec(control)?.[1],
    );
    const value = control.match(/(?<= value=")[^"]*/g)?.at(-1);
    if (!name || type === 'file' || (type === 'radio' && control.endsWith('checked>'))) continue;
    const isText =
      !control.startsWith('<select') && !['hidden', 'radio', 'checkbox'].includes(type);
    values.append(name, isText ? BAD : value.replaceAll('&amp;', '&'));
    hasText ||= isText;
    if (control.startsWith('<textarea')) marks.push(`>${BAD_IN_MARKUP}</textarea>`);
    else if (isText) marks.push(`name="${name}" value="${BAD_IN_MARKUP}"`);
    else if (!type) marks.push(`<option value="${value}" selected>`);
    else if (type !== 'hidden') marks.push(`name="${name}" value="${value}" checked>`);
  }
  return { values, marks, hasText };
}

export async function keptPages(t: Test, office: ServedOffice) {
  const { owner, api } = office;
  const { id, code, clientId, accountId, steps } = await openScene(owner, 'kept');
  // An open sending with one document on paper and one outstanding has every button.
  await steps.addAnother();
  await steps.paper();
  const { sending } = (await api.get(`/documents/${id}`)).body;
  await api.post(`/sendings/${sending}/open`);
  const nextWeek = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  await api.post(`/clients/${code}/put-off`, { until: nextWeek });
  await api.post(`/clients/${code}/passes`, {});
  const colleague = (await api.post('/staff/invitations', { name: 'Colleague' })).body.staff;
  await api.post(`/clients/${code}/invitations`);
  await api.post('/matching-rules', { folderNames: [{ name: 'Kept', client: code }] });
  const [open, released] = await owner.anyFirst(sql.unsafe`
    insert into batches (name, state, created_by, held)
    values ('Open', 'open', 'host', 0), ('Released', 'released', 'host', 0) returning id
  `);
  await owner.query(sql.unsafe`
    with paused as (insert into pause (backup_at) values (now()))
    insert into batch_files (batch_id, number, name, client_id, size_bytes, sha256, media_type, document_id, wrapped_key, replaces)
    values (${open}, 0, 'a.pdf', ${clientId}, 1, sha256('a'), 'application/pdf', gen_random_uuid(), 'b', false)
  `);
  const admin = await signIn(office);
  await admin.post('/language', { language: 'ru' });
  await owner.query(sql.unsafe`
    insert into passkeys (staff_id, credential_id, public_key, counter, name)
    values (${admin.staff.id}, 'kept', '', 0, 'Laptop')
  `);
  const account = (await api.get(`/clients/${code}/accounts`)).body.accounts[0].account;
  const asked = { clients: [code], title: 'Kept', due: nextWeek, items: ['Answered', 'Owed'] };
  const { round } = (await api.post('/requests', asked)).body;
  const [request] = (await api.get(`/requests?round=${round}`)).body.requests;
  await api.post('/request-templates', { name: 'Kept', items: asked.items });
  const sendBack = () => seedIncoming(owner, { clientId, accountId, itemId: request.items[0].id });
  const [, done, held] = [await sendBack(), await sendBack(), await sendBack()];
  await api.post('/incoming/done', { ids: [done] });
  await owner.query(
    sql.unsafe`update incoming_files set scan = 'found' where document_id = ${held}`,
  );
  const subscription = (await api.post('/subscriptions', { url: 'http://127.0.0.1:1/' })).body.id;
  await owner.query(sql.unsafe`update subscriptions set disabled_reason = 'restored'`);
  const ids = {
    incoming: held,
    requests: request.id,
    'request-rounds': round,
    subscriptions: subscription,
    documents: id,
    sendings: sending,
    staff: colleague.id,
    keys: (await api.get('/keys')).body.keys[0].id,
    batches: released,
  };
  const paths = PAGES.filter(
    ({ method, path }) => method === 'get' && !/export|proof|made|batches\/clients/.test(path),
  ).map(({ path }) =>
    path
      .replace('{code}', code)
      .replace('{account}', account)
      .replace('{id}', ids[path.split('/')[1]]),
  );

  const walked = new Set([...BY_SCRIPT, ...BY_OTHER_BUTTON]);
  for (const path of [...paths, `/batches/${open}`, '/incoming?state=done']) {
    const page = (await admin.get(path)).body;
    for (const { action, markup, isPost } of formsOf(page)) {
      if (isPost && BY_SCRIPT.includes(action)) continue;
      const { values, marks, hasText } = fillIn(markup);
      function isKept({ status, body }, title: string, how: string) {
        const own = formsOf(body).find((form) => form.action === action && refusalIn(form.markup));
        t.same(
          {
            isRefused: status >= 400 && status < 500,
            title: titleOf(body),
            reasons: body.match(/id="refusal"/g)?.length,
            isRussian: isRussian(refusalIn(marks.length > 0 ? (own?.markup ?? '') : body)),
            lost: marks.filter((mark) => !own?.markup.includes(mark)),
            isFolded: /<details class="\w+">(?:(?!<\/details>).)*id="refusal"/s.test(body),
          },
          { isRefused: true, title, reasons: 1, isRussian: true, lost: [], isFolded: false },
          `${action} from ${path}, ${how}: ${refusalIn(body)}`,
        );
      }
      const post = () => admin.request(action, { method: 'POST', body: values });
      if (!isPost) {
        const title = titleOf((await admin.get(action)).body);
        values.set('after', '\0');
        if (action !== '/batches/rules')
          isKept(await admin.get(`${action}?${values}`), title, 'a filter');
        continue;
      }
      walked.add(routeOf('post', action));
      if (hasText && !markup.includes('type="file"'))
        isKept(await post(), titleOf(page), 'bad values');
      // Any form is refused for an old token, as after signing in again in another tab.
      values.set('token', 'stale');
      isKept(await post(), titleOf(page), 'an old token');
    }
  }
  const posts = PAGES.filter(({ method }) => method === 'post').map(({ path }) => path);
  t.same(
    posts.filter((path) => !walked.has(path)),
    [],
    'every form was walked',
  );

  const late = await admin.post(`/batches/${released}/undo`);
  t.match(late, { status: 409, body: /id="refusal".*можно отозвать.*<h1>Released/s });
  const period = await admin.get('/board/export?from=2027-02-02&to=2027-02-01');
  t.match(period.body, /Период: начальная дата позже конечной.*name="from" value="2027-02-02"/s);
  const contact = { contactName: 'A', contactEmail: 'nowhere' };
  t.match(
    (await admin.post(`/clients/${code}/contacts`, contact)).body,
    'Контакт 1, поле «Эл. почта»',
  );
  const foreign = await admin.request(`/clients/${code}/name`, {
    method: 'POST',
    headers: { origin: 'https://elsewhere.example' },
    body: new URLSearchParams({ name: 'Planted' }),
  });
  t.notMatch(foreign.body, 'Planted', 'another site cannot fill in a form');
}
