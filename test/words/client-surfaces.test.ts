import t from 'tap';
import { documentList } from '../../services/bot/inbox/document-list.ts';
import { endedLinkMessage, linkMessage } from '../../services/bot/links/link-messages.ts';
import {
  busyMessage,
  confirmationText,
  refusalMessage,
} from '../../services/bot/links/tap-answers.ts';
import type { BotMessage } from '../../services/bot/message.ts';
import { recallMessage } from '../../services/bot/notices/recall-notice.ts';
import { createReaders } from '../../services/bot/reader.ts';
import { endingOf, ENDINGS } from '../../services/domain/links/issuing/ending.ts';
import {
  MAY_CONFIRM,
  prospect as prospectSchema,
} from '../../services/domain/links/issuing/prospect.ts';
import { REVOCATION_REASONS } from '../../services/domain/links/issuing/revoke-links.ts';
import { REFUSAL_REASONS, whyNotFree } from '../../services/domain/links/rules/refusal.ts';
import { createPages, type Page } from '../../services/issuer/pages.ts';
import { LANGUAGES } from '../../services/platform/text/language.ts';
import {
  ENDING_OF_REVOCATION,
  ENDING_ROWS,
  LINK,
  PROSPECT_ROWS,
  REFUSAL_ROWS,
  revoked,
  words,
  type ProspectRow,
  type Words,
} from './states.ts';

const office = {
  name: 'Office',
  contact: 'office@example.com',
  timeZone: 'UTC',
  language: 'en',
} as const;
const render = createPages({ office, botUrl: 'https://t.me/example_bot' });
const PROSPECTS = Object.values(PROSPECT_ROWS).flat();
const COMPANY = 'North & Co';
const OWNERS = [null, COMPANY];

const STILL_WORKS = words(/works (for|until)|still works/, /действует,? до|ссылки — \d/);
const NEW_LINK = words(
  /single tap|(get|ask the bot for) (a new|another)|brings another|>New link</i,
  /одним нажатием|получит[еь] (и )?(новую|ещё)|выдаст другую|>Новая ссылка</i,
);
const CONFIRMED = words(/You have confirmed/, /Вы подтвердили/);

t.test('every state has its row', async (t) => {
  const kinds = prospectSchema.options.map(({ shape }) => shape.kind.value);
  t.same(new Set(Object.keys(PROSPECT_ROWS)), new Set(kinds));
  t.same(new Set(Object.keys(ENDING_ROWS)), new Set(ENDINGS));
  t.same(new Set(Object.keys(REFUSAL_ROWS)), new Set(REFUSAL_REASONS));
  for (const ending of ENDINGS) t.equal(endingOf({ ...LINK, ...ENDING_ROWS[ending].link }), ending);
  for (const reason of REVOCATION_REASONS) {
    t.equal(endingOf({ ...LINK, ...revoked(reason) }), ENDING_OF_REVOCATION[reason], reason);
  }
});

for (const language of LANGUAGES) {
  const reader = createReaders(office)({ id: 1, telegramId: 1, language });
  const says = (text: string, wanted: Words) => wanted[language].test(text);

  function read({ text, keyboard }: BotMessage) {
    const buttons: any[] = keyboard?.inline_keyboard.flat() ?? [];
    return { text: text.toString(), buttons: buttons.map((b) => b.url ?? b.callback_data) };
  }

  function view(page: Page) {
    const [head, text] = render(page, language, { canSwitch: true, device: 'other' }).split(
      '<body>',
    );
    const asksFor = /\?start=new_([\w-]+)/.exec(text)?.[1];
    return { text, asksFor, hasForm: /<form/.test(text), headTells: /Invoice|North/.test(head) };
  }

  /** The rows whose words a text has. */
  const toldIn = (text: string) => PROSPECTS.filter((row) => row.says && says(text, row.says));
  const only = (row: ProspectRow) => (row.says ? [row] : []);
  const buttonFor = ({ leadsTo, stands }: ProspectRow) =>
    leadsTo ? [`${stands ? 'new' : 'doc'}:${leadsTo}`] : [];

  t.test(`${language}: the message of a link that is over`, async (t) => {
    for (const ending of ENDINGS) {
      for (const row of PROSPECTS) {
        const cases = OWNERS.flatMap((clientName) =>
          [true, false].map((confirmed) => ({ clientName, confirmed })),
        );
        const [found, wanted] = [[], []];
        for (const { clientName, confirmed } of cases) {
          const link = { ...LINK, ...row.link, ...ENDING_ROWS[ending].link, clientName };
          const { text, buttons } = read(
            endedLinkMessage(reader, { link, prospect: row.prospect, confirmed }),
          );
          const isSpent = link.state === 'spent';
          found.push({
            name: text.startsWith(LINK.name),
            company: text.includes(COMPANY),
            ending: says(text, ENDING_ROWS[ending].message),
            told: toldIn(text),
            confirmed: says(text, CONFIRMED),
            works: says(text, STILL_WORKS),
            buttons,
          });
          wanted.push({
            name: true,
            company: clientName !== null,
            ending: isSpent || row.stands === true,
            told: only(row),
            confirmed: isSpent && confirmed,
            works: false,
            buttons: [
              ...buttonFor(row),
              ...(isSpent && !confirmed && !row.notConfirmed ? ['got:old-id'] : []),
            ],
          });
        }
        t.strictSame(found, wanted, `${ending}, ${row.prospect.kind}`);
      }
    }
  });

  t.test(`${language}: the page of each refusal`, async (t) => {
    const refusals = [
      ...Object.entries(ENDING_ROWS).map(([name, { link, page }]) => ({
        name,
        link,
        page,
        reason: whyNotFree({ ...LINK, ...link }),
      })),
      ...REFUSAL_REASONS.flatMap((reason) => {
        const page = REFUSAL_ROWS[reason];
        return page === 'an ending' ? [] : [{ name: reason, link: {}, page, reason }];
      }),
    ];
    for (const { name, reason, page, ...refusal } of refusals) {
      for (const row of PROSPECTS) {
        const link = { ...LINK, ...row.link, ...refusal.link, clientName: COMPANY };
        const { text, ...facts } = view({ kind: 'refused', reason, link, prospect: row.prospect });
        t.strictSame(
          {
            ...facts,
            cause: says(text, page) || !(row.stands || reason === 'spent'),
            told: toldIn(text),
            promisesLink: says(text, NEW_LINK),
            works: says(text, STILL_WORKS),
            names: /Invoice|North/.test(text),
          },
          {
            asksFor: row.leadsTo,
            hasForm: false,
            headTells: false,
            cause: true,
            told: only(row),
            promisesLink: row.prospect.kind === 'open',
            works: false,
            names: false,
          },
          `${name}, ${row.prospect.kind}`,
        );
      }
    }
  });

  t.test(`${language}: a busy link is promised back only while it has a retry left`, async (t) => {
    const promised = [0, LINK.terms.retryCap].map((returns) => {
      const link = { ...LINK, state: 'busy', returns } as const;
      const { text } = view({ kind: 'refused', reason: 'busy', link, prospect: { kind: 'open' } });
      return says(text, words(/will work again/, /снова заработает/));
    });
    t.same(promised, [true, false]);
  });

  t.test(`${language}: the message and the page of a link that works`, async (t) => {
    for (const row of [...PROSPECT_ROWS.open, ...PROSPECT_ROWS.limit]) {
      for (const clientName of OWNERS) {
        const link = { ...LINK, ...row.link, clientName };
        const [message, page] = [
          read(linkMessage(reader, link, 'url')),
          view({ kind: 'offer', link }),
        ];
        for (const { text } of [message, page]) {
          t.strictSame(
            [
              says(text, STILL_WORKS),
              toldIn(text),
              /North/.test(text),
              says(text, NEW_LINK) && !row.leadsTo,
            ],
            [true, only(row), clientName !== null, false],
          );
        }
        const another = link.terms.reissueCount > 0 ? ['new:old-id'] : [];
        t.same(message.buttons, ['url', ...another, 'got:old-id']);
        t.has(page, { asksFor: row.leadsTo, hasForm: true, headTells: false });
        for (const state of ['free', 'busy'] as const) {
          const report = { link: { ...link, state }, prospect: row.prospect, confirmed: true };
          t.equal(endedLinkMessage(reader, report), undefined, 'it keeps its token');
        }
      }
    }
  });

  t.test(`${language}: the answer to a tap on a document or on "New link"`, async (t) => {
    for (const row of PROSPECTS.filter(({ prospect }) => prospect.kind !== 'open')) {
      const lasts = [{}, ...ENDINGS.map((ending) => ENDING_ROWS[ending].link)];
      for (const [index, last] of lasts.entries()) {
        const { text, buttons } = read(
          refusalMessage(reader, { documentId: LINK.documentId }, row.prospect, {
            ...LINK,
            ...row.link,
            ...last,
          }),
        );
        t.strictSame(
          { told: toldIn(text), buttons, works: says(text, STILL_WORKS) },
          {
            told: only(row),
            buttons: buttonFor(row),
            works: index === 0 && row.prospect.kind === 'limit',
          },
          `${row.prospect.kind}, ${ENDINGS[index - 1] ?? 'free'}`,
        );
      }
    }
    const unknown = refusalMessage(reader, { documentId: LINK.documentId }, { kind: 'no-right' });
    for (const kind of ['recalled', 'deleted', 'no-right'] as const) {
      t.same(
        refusalMessage(reader, { documentId: LINK.documentId }, { kind }),
        unknown,
        `${kind}, to one who never had a link`,
      );
    }
    t.same(
      refusalMessage(reader, { documentId: LINK.documentId }, { kind: 'no-right' }, LINK),
      unknown,
    );
    t.match(
      read(busyMessage(reader, { documentId: LINK.documentId }, { ...LINK, clientName: COMPANY })),
      {
        text: /Invoice.*North/s,
        buttons: ['cut:old-id:7'],
      },
    );
  });

  t.test(`${language}: the answer to a tap on "I received it"`, async (t) => {
    for (const { prospect, notConfirmed } of PROSPECTS) {
      t.equal(MAY_CONFIRM[prospect.kind], !notConfirmed, prospect.kind);
      if (!notConfirmed) continue;
      const text = confirmationText(
        reader,
        { documentId: LINK.documentId },
        { kind: 'too-late', prospect },
      );
      t.match(text, notConfirmed[language]);
      t.ok(text.length <= 200);
    }
  });

  t.test(
    `${language}: an inbox entry and a recall name the document and its company`,
    async (t) => {
      const entry = {
        id: 'old-id',
        documentId: 'old-id',
        clientId: 'c',
        clientName: COMPANY,
        name: LINK.name,
        sizeBytes: 1,
        createdAt: new Date(0),
      };
      const sending = { ...entry, title: null, note: null, documentCount: 1 };
      for (const nameClients of [true, false]) {
        for (const downloaded of [true, false]) {
          const { text, buttons } = read(
            documentList(reader, [{ sending, entries: [{ ...entry, downloaded }] }], {
              nameClients,
            }),
          );
          t.same(
            [text.includes(LINK.name), text.includes(COMPANY), text.includes('✓'), buttons],
            [true, nameClients, downloaded, ['doc:old-id']],
          );
        }
        for (const row of [...PROSPECT_ROWS.recalled, ...PROSPECT_ROWS.corrected]) {
          const { text, buttons } = read(
            recallMessage(reader, [{ ...entry, prospect: row.prospect }], { nameClients }),
          );
          t.same(
            [text.includes(LINK.name), text.includes(COMPANY), buttons],
            [true, nameClients, buttonFor(row)],
          );
          t.ok(says(text, words(/withdrawn.*do not use/s, /отозвал.*не пользуйтесь/s)));
        }
      }
    },
  );
}
