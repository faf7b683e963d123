import type { Translated } from './language.ts';

export interface CsvFault {
  kind: keyof typeof en;
  /** As a spreadsheet numbers it. */
  row?: number;
  value?: string;
  other?: string | number;
}

type Facts = Pick<CsvFault, 'value' | 'other'>;

const en = {
  undecodable: ({ value }: Facts) =>
    `The file is not text in ${value}. Save it as “CSV UTF-8”, or choose its encoding: Excel and 1C often write windows-1251.`,
  'too-large': ({ value }: Facts) => `The file is over ${value} MiB. Split it.`,
  'too-many-rows': ({ value }: Facts) => `The file has more than ${value} rows. Split it.`,
  'no-header': ({ value }: Facts) =>
    `No row near the top names the columns ${value}. Add such a header, and check the encoding.`,
  'two-columns': ({ value, other }: Facts) =>
    `Both “${value}” and “${other}” could be the column to read. Name the column of codes, or remove one.`,
  'no-rows': () => 'There are no rows under the header.',
  malformed: () =>
    'A quotation mark is not closed, a cell runs over several lines, or the row is too long.',
  'extra-cells': () =>
    'There are more cells than the header has. Put a value that holds the separator in quotes.',
  'maybe-totals': () =>
    'This may be a row of totals. Delete it or, if it is a real row, move it to just under the header.',
  'no-code': () => 'The code is missing.',
  'bad-code': ({ value }: Facts) =>
    `“${value}” is not a code: up to 64 letters, digits, dots, dashes or underscores, with no spaces.`,
  'number-code': ({ value }: Facts) =>
    `The spreadsheet has turned the code into the number ${value}. Format the column as text and enter the codes again.`,
  'lost-zeros': ({ value, other }: Facts) =>
    `This client is known as ${other}, and here as ${value}. Format the column as text, so that it keeps leading zeros.`,
  'bad-name': () => 'The name is missing, longer than 300 characters, or holds control characters.',
  'repeated-code': ({ value, other }: Facts) =>
    `The code ${value} is also in row ${other}, with another name.`,
  'no-file': () => 'The file’s name is missing.',
};

const WORDING: Translated<typeof en> = {
  en,
  ru: {
    undecodable: ({ value }) =>
      `Файл не читается как текст в кодировке ${value}. Сохраните его как «CSV UTF-8» или выберите кодировку: Excel и 1С часто пишут в windows-1251.`,
    'too-large': ({ value }) => `Файл больше ${value} МиБ. Разделите его на части.`,
    'too-many-rows': ({ value }) => `В файле больше ${value} строк. Разделите его на части.`,
    'no-header': ({ value }) =>
      `В начале файла нет строки с заголовками столбцов ${value}. Добавьте её и проверьте кодировку.`,
    'two-columns': ({ value, other }) =>
      `Непонятно, какой столбец читать: «${value}» или «${other}». Укажите столбец с кодами или удалите лишний.`,
    'no-rows': () => 'Под заголовком нет ни одной строки.',
    malformed: () =>
      'Не закрыта кавычка, ячейка занимает несколько строк или строка слишком длинная.',
    'extra-cells': () =>
      'Ячеек больше, чем в заголовке. Значение, в котором есть разделитель, возьмите в кавычки.',
    'maybe-totals': () =>
      'Похоже на строку итогов. Удалите её, а если это обычная строка, перенесите её сразу под заголовок.',
    'no-code': () => 'Не указан код.',
    'bad-code': ({ value }) =>
      `«${value}» не подходит как код: нужно до 64 букв, цифр, точек, дефисов или подчёркиваний, без пробелов.`,
    'number-code': ({ value }) =>
      `Таблица превратила код в число ${value}. Задайте столбцу текстовый формат и введите коды заново.`,
    'lost-zeros': ({ value, other }) =>
      `Этот клиент уже есть с кодом ${other}, а здесь указан ${value}. Задайте столбцу текстовый формат, чтобы сохранились нули в начале.`,
    'bad-name': () => 'Название не указано, длиннее 300 знаков или содержит управляющие символы.',
    'repeated-code': ({ value, other }) =>
      `Код ${value} уже есть в строке ${other} с другим названием.`,
    'no-file': () => 'Не указано имя файла.',
  },
};

const ROW = { en: 'Row', ru: 'Строка' };
const MORE = { en: 'Further faults:', ru: 'Ещё ошибок:' };
const MAX_TOLD = 20;
const MAX_QUOTED = 200;

/** A refused file, with all that is wrong in it. */
export class CsvError extends Error {
  override name = 'CsvError';
  readonly faults: readonly CsvFault[];

  constructor(faults: readonly CsvFault[]) {
    super('The CSV file has faults.');
    this.faults = faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0));
  }

  sentences(language: keyof typeof WORDING): string[] {
    const told = this.faults.slice(0, MAX_TOLD).map(({ kind, row, value, other }) => {
      const words = WORDING[language][kind]({ value: value?.slice(0, MAX_QUOTED), other });
      return row === undefined ? words : `${ROW[language]} ${row}: ${words}`;
    });
    const untold = this.faults.length - told.length;
    return untold > 0 ? [...told, `${MORE[language]} ${untold}.`] : told;
  }
}
