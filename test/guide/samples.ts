import type { Translated } from '../../services/platform/text/language.ts';

interface Samples {
  office: string;
  member: string;
  /** The name of each client's account. */
  account: string;
  month: string;
  clients: string[];
  /** The last client's folder has this name in place of its code, so the plan asks about it. */
  folder: string;
  documents: string[];
  request: string;
  items: string[];
}

export const SAMPLES: Translated<Samples> = {
  en: {
    office: 'Example Accounting',
    member: 'Bookkeeper',
    account: 'Director',
    month: 'March',
    clients: [
      'Example Bakery Ltd',
      'Example Garage Ltd',
      'Example Dental Ltd',
      'Example Joinery Ltd',
      'Example Cafe Ltd',
      'Example Florist Ltd',
    ],
    folder: 'Example Florist',
    documents: ['Payroll.pdf', 'VAT return.pdf', 'Invoice.pdf'],
    request: 'Documents for March',
    items: ['Bank statement', 'Sales invoices', 'Receipts'],
  },
  ru: {
    office: 'Бухгалтерия «Пример»',
    member: 'Бухгалтер',
    account: 'Директор',
    month: 'Март',
    clients: [
      'ООО «Ромашка»',
      'ООО «Василёк»',
      'ООО «Лютик»',
      'ООО «Клевер»',
      'ООО «Ирис»',
      'ООО «Ландыш»',
    ],
    folder: 'Ландыш',
    documents: ['Расчётная ведомость.pdf', 'Декларация по НДС.pdf', 'Счёт.pdf'],
    request: 'Документы за март',
    items: ['Выписка из банка', 'Акты', 'Чеки'],
  },
};
