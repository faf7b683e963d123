import { z } from 'zod';
import type { Translated } from '../../platform/text/language.ts';
import { MAX_CONTACTS } from './contacts.ts';

/** The office holds a whole import in memory, on the smallest host too. */
export const MAX_FILE_CONTACTS = 50_000;

const en = {
  'bad-contact-name': 'This is not a contact’s name.',
  'bad-phone': 'This is not a phone number.',
  'number-phone':
    'The spreadsheet has turned the phone into a number. Format the column as text and enter it again.',
  'bad-email': 'This is not an e-mail address.',
  'too-many-contacts': `A client can have up to ${MAX_CONTACTS} contacts.`,
  'file-full': `One file can give up to ${MAX_FILE_CONTACTS} contacts. Import the rest as another, with updating.`,
  'unknown-member': 'No member of staff has this name.',
  'ambiguous-member': 'Several members of staff have this name. Choose one on the client’s page.',
  'two-members': 'The file names more than one responsible member for this client.',
  'limited-member':
    'This member is limited to other clients. Only an admin can give them one more.',
  'lost-zeros':
    'This is the name of another client, whose code differs only in leading zeros. Nothing is taken from its rows.',
};
export type SkipReason = keyof typeof en;

export const SKIP_WORDING: Translated<typeof en> = {
  en,
  ru: {
    'bad-contact-name': 'Это не похоже на имя контактного лица.',
    'bad-phone': 'Это не номер телефона.',
    'number-phone':
      'Таблица превратила телефон в число. Задайте столбцу текстовый формат и введите номер заново.',
    'bad-email': 'Это не адрес электронной почты.',
    'too-many-contacts': `У клиента может быть не больше ${MAX_CONTACTS} контактов.`,
    'file-full': `Из одного файла берётся не больше ${MAX_FILE_CONTACTS} контактов. Остальные загрузите отдельным файлом, с обновлением.`,
    'unknown-member': 'Сотрудника с таким именем нет.',
    'ambiguous-member': 'Так зовут нескольких сотрудников. Выберите нужного на странице клиента.',
    'two-members': 'В файле у этого клиента указаны разные ответственные.',
    'limited-member':
      'Этому сотруднику доступны только другие клиенты. Добавить ещё одного может администратор.',
    'lost-zeros':
      'Так называется другой клиент, чей код отличается только нулями в начале. Из этих строк ничего не берётся.',
  },
};

const REASONS = Object.keys(en) as SkipReason[];
const MAX_QUOTED = 200;

export const skippedValue = z.object({
  row: z.int(),
  value: z.string().describe(`As in the file, cut to ${MAX_QUOTED} characters.`),
  reason: z.enum(REASONS),
  detail: z.string().describe('The reason as a sentence.'),
});
export type SkippedValue = z.output<typeof skippedValue>;
export type Skip = Omit<SkippedValue, 'detail'>;

/** Keeps one for each row and reason, so that junk cannot swell the answer. Rows come in order. */
export function addSkip(skips: Skip[], { row, value, reason }: Skip): void {
  const alike = skips
    .slice(-REASONS.length)
    .find((each) => each.row === row && each.reason === reason);
  if (!alike) skips.push({ row, value, reason });
  // `+=` would keep every piece in memory, as a tree of strings.
  else if (alike.value.length < MAX_QUOTED) alike.value = [alike.value, value].join(', ');
}

export function listSkipped(skips: readonly Skip[]): SkippedValue[] {
  return skips
    .map(({ row, value, reason }) => {
      const quoted = value.slice(0, MAX_QUOTED).split(/\s+/).join(' ').toWellFormed();
      return { row, value: quoted, reason, detail: en[reason] };
    })
    .sort((a, b) => a.row - b.row);
}
