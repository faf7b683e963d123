import type { PasskeyRecord } from '../../../domain/passkeys/passkeys.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, pageOfConsole, type ConsolePage, type View, type Visit } from '../page.ts';
import { card, heading, notice, table, textField, time } from '../parts.ts';
import { typed } from '../typed.ts';
import { passkeyAttributes } from './views.ts';
import { PASSKEY_WORDING } from './wording.ts';

export async function passkeysTable(visit: Visit, staffId: string): Promise<Html> {
  const words = PASSKEY_WORDING[visit.language];
  const { passkeys } = await visit.call('listPasskeys', { params: { id: staffId } });
  const remove = ({ id, name }: PasskeyRecord): Html =>
    postForm(
      visit,
      at`/passkeys/${id}/remove`,
      html`<button class="quiet" aria-label="${words.remove}: ${name}">${words.remove}</button>`,
    );
  return table(
    passkeys,
    [
      [words.device, ({ name }) => name],
      [words.added, ({ createdAt }) => time(visit, createdAt)],
      [words.used, ({ usedAt }) => time(visit, usedAt)],
      ['', remove],
    ],
    words.none,
  );
}

async function passkeysView(visit: Visit): Promise<View> {
  const words = PASSKEY_WORDING[visit.language];
  const fields = [
    textField({
      label: words.device,
      name: 'name',
      hint: words.deviceHint,
      attributes: html`maxlength="100"`,
    }),
    html`<button>${words.add}</button>`,
  ];
  const attributes = passkeyAttributes(visit, 'create', at`/passkeys/options`);
  return {
    title: words.title,
    assets: ['passkeys.js'],
    content: html`<div class="narrow">${heading(words.title)}${visit.query.done && notice('good', words.done)}
${card(null, [html`<p>${words.about}</p>`, postForm(visit, at`/passkeys`, fields, attributes)])}
${card(words.yours, await passkeysTable(visit, visit.staff.id))}</div>`,
  };
}

const POST = { method: 'post', right: 'read' } as const;

export const passkeyPages: ConsolePage[] = [
  { method: 'get', path: '/passkeys', right: 'read', handle: passkeysView },
  {
    ...POST,
    path: '/passkeys/options',
    handle: async ({ passkeys }) => ({ json: await passkeys.options() }),
  },
  {
    ...POST,
    path: '/passkeys',
    async handle(visit) {
      const name = typed(visit, 'name') ?? PASSKEY_WORDING[visit.language].unnamed;
      await visit.passkeys.add(name, visit.form);
      return { redirect: at`/passkeys?done=added` };
    },
  },
  {
    ...POST,
    path: '/passkeys/{id}/remove',
    async handle({ call, params, form }) {
      await call('removePasskey', { params });
      return { redirect: pageOfConsole(form.get('page')) };
    },
  },
];
