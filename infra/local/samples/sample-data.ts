import type { Office } from '../../../services/platform/config/settings.ts';
import type { Translated } from '../../../services/platform/text/language.ts';

export interface SampleClient {
  code: string;
  name: string;
  contacts: { name: string; phone?: string; email?: string }[];
  /** Whether the sample member of staff is responsible for it. */
  hasMember?: boolean;
  /** Oldest first. */
  documents: { name: string; heading: string; scanBytes?: number }[];
}

/** A part to play in the web chat. */
export interface SampleAccount {
  id: number;
  label: Translated<string>;
  about: Translated<string>;
  /** The code of the client to which this account is invited. */
  invitedTo?: string;
}

export const SAMPLE_OFFICE: Office = {
  name: 'Example Accounting',
  contact: 'office@example.com',
  timeZone: 'Europe/Moscow',
  language: 'en',
};

export const SAMPLE_CLIENTS: SampleClient[] = [
  {
    code: 'sample-bakery',
    name: 'Example Bakery Ltd',
    contacts: [{ name: 'Sam Example', phone: '+1 202 555 0143', email: 'sam@example.com' }],
    hasMember: true,
    documents: [
      { name: 'Scanned ledger.pdf', heading: 'Ledger', scanBytes: 25_000_000 },
      { name: 'Service agreement.pdf', heading: 'Service agreement' },
      { name: 'Payroll, March.pdf', heading: 'Payroll for March' },
      { name: 'Invoice 1042.pdf', heading: 'Invoice 1042' },
    ],
  },
  {
    code: 'sample-romashka',
    name: 'ООО «Ромашка»',
    contacts: [{ name: 'Бухгалтерия', email: 'romashka@example.org' }],
    documents: [
      { name: 'Декларация по НДС, I квартал.pdf', heading: 'VAT return, first quarter' },
      { name: 'Акт сверки за март.pdf', heading: 'Reconciliation for March' },
      { name: 'Счёт №7.pdf', heading: 'Invoice 7' },
    ],
  },
];

export const SAMPLE_STAFF: SampleAccount = {
  id: 7_100_000_004,
  label: { en: 'Office manager', ru: 'Сотрудник офиса' },
  about: {
    en: 'On the staff of the office, as an administrator. Sends documents and sees who has got theirs.',
    ru: 'Работает в офисе, роль — администратор. Отправляет документы и видит, кто их получил.',
  },
};

export const SAMPLE_ACCOUNTS: SampleAccount[] = [
  {
    id: 7_100_000_001,
    label: { en: 'Owner of Example Bakery', ru: 'Владелец Example Bakery' },
    about: {
      en: 'Has an invitation from the office. Four documents are waiting, one of them large.',
      ru: 'Получил приглашение от офиса. Его ждут четыре документа, один из них большой.',
    },
    invitedTo: 'sample-bakery',
  },
  {
    id: 7_100_000_002,
    label: { en: 'Bookkeeper at Romashka', ru: 'Бухгалтер ООО «Ромашка»' },
    about: {
      en: "Invited to another client, and sees only that client's documents.",
      ru: 'Приглашён к другому клиенту и видит только его документы.',
    },
    invitedTo: 'sample-romashka',
  },
  {
    id: 7_100_000_003,
    label: { en: 'A stranger', ru: 'Посторонний' },
    about: {
      en: 'Found the bot, but has no invitation, and gets no document.',
      ru: 'Нашёл бота, но без приглашения не получит ни одного документа.',
    },
  },
];

export const SAMPLE_PASS = { client: 'sample-bakery', name: 'Visitor at the counter' };

/** Invited by e-mail on every start, since the simulator keeps no mail. */
export const SAMPLE_ADDRESS = { client: 'sample-romashka', email: 'romashka@example.org' };
