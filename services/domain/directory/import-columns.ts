import type { CsvColumn } from '../../platform/tables/read-table.ts';
import { foldCase } from '../../platform/text/fold-case.ts';

const wordsOf = (heading: string): string[] => foldCase(heading).match(/\p{L}+/gu) ?? [];
const wordSet = (words: string): Set<string> => new Set(words.split(/\s+/));

/** In ranks: a later one serves only if the file has no heading of an earlier one. */
const MEMBER = [
  [
    ...['ответственный', 'ответственная', 'ответственный сотрудник', 'ответственный менеджер'],
    ...['ответственный бухгалтер', 'ФИО ответственного', 'responsible', 'responsible member'],
    ...['responsible user', 'responsible manager', 'responsible person', 'assigned to', 'assignee'],
  ],
  [
    ...['основной менеджер', 'менеджер', 'куратор', 'ведущий бухгалтер', 'account manager'],
    ...['account owner', 'company owner', 'client manager', 'staff member', 'member'],
  ],
  ['ответственное лицо', 'сотрудник', 'бухгалтер', 'manager', 'owner', 'accountant'],
];
const PERSON = [
  [
    ...['контактное лицо', 'контактные лица', 'основное контактное лицо', 'конт. лицо'],
    ...['ФИО контактного лица', 'контактное лицо (ФИО)', 'ФИО контакта', 'имя контакта'],
    ...['contact name', 'contact person', 'contact full name'],
  ],
  ['контакт', 'основной контакт', 'contact', 'primary contact', 'main contact'],
  ['ФИО', 'представитель'],
  ['имя'],
];

// Phones and e-mails are headed in too many ways to list. A heading needs one of these words and
// no others but qualifiers, so `Тел. (моб.)` is read, and `Телефон менеджера` is not.
const PHONE = wordSet(`телефон телефоны телефона тел мобильный моб сотовый
  phone phones telephone tel mobile cell`);
const EMAIL = wordSet('почта почты емейл емайл имейл mail mails email emails');
const QUALIFIERS = wordSet(`контактный контактные контактного контактная контакта конт лица
  клиента контрагента организации компании рабочий рабочая раб основной основная домашний дом
  городской личный личная частный корпоративный другой дополнительный дополнительная доп факс
  номер адрес электронная электронной эл е e contact client customer company work business office
  home main primary secondary personal other direct fax number numbers no address addresses s`);

function ranked(columns: readonly CsvColumn[], ranks: string[][]): CsvColumn[] {
  const form = (heading: string): string => wordsOf(heading).join('');
  const found = ranks.map((rank) => {
    const wanted = new Set(rank.map(form));
    return columns.filter(({ heading }) => wanted.has(form(heading)));
  });
  return found.find((some) => some.length > 0) ?? [];
}

function isAbout(subject: Set<string>, heading: string): boolean {
  const telling = wordsOf(heading).filter((word) => !QUALIFIERS.has(word));
  return telling.length > 0 && telling.every((word) => subject.has(word));
}

export interface DetailColumn {
  field: 'responsible' | 'name' | 'phone' | 'email';
  /** Columns with the same number describe one contact. */
  person: number;
}

/**
 * Which of the columns beside the code and the name are read, by place. In a list with several
 * contacts a row, `Phone 2` is of `Contact 2`, and a bare `Phone` of the contact to its left.
 */
export function detailColumns(columns: readonly CsvColumn[]): Map<number, DetailColumn> {
  const numberOf = ({ heading }: CsvColumn): string | undefined => /\d+/.exec(heading)?.[0];
  const persons = ranked(columns, PERSON);
  const places = new Set(persons.map(({ place }) => place));
  const numbered = new Map(persons.filter(numberOf).map((each) => [numberOf(each), each.place]));
  const read = new Map<number, DetailColumn>();
  let left = persons[0]?.place ?? 0;
  for (const column of columns) {
    const { place, heading } = column;
    const person = numbered.get(numberOf(column)) ?? left;
    if (places.has(place)) {
      read.set(place, { field: 'name', person: place });
      left = place;
    } else if (isAbout(PHONE, heading)) read.set(place, { field: 'phone', person });
    else if (isAbout(EMAIL, heading)) read.set(place, { field: 'email', person });
  }
  for (const { place } of ranked(columns, MEMBER)) {
    read.set(place, { field: 'responsible', person: 0 });
  }
  return read;
}
