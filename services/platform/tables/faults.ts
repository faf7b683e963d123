import type { Translated } from '../text/language.ts';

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
    `The file is not text in ${value}. Save it as .xlsx or “CSV UTF-8”, or choose its encoding: Excel and 1C often write windows-1251.`,
  'other-encoding': ({ value, other }: Facts) =>
    `The file is in ${other}, not in ${value}. Choose the encoding ${other}.`,
  'other-format': ({ value }: Facts) =>
    `This is a file of the type ${value}. Save it as an Excel workbook (.xlsx) or as CSV.`,
  password: () => 'The workbook has a password. Save a copy without one.',
  'broken-workbook': () =>
    'The workbook is damaged or cut short. Open it in a spreadsheet and save it again.',
  'large-workbook': () =>
    'The workbook holds too much when unpacked. Copy just the list’s rows and columns into a new one.',
  'two-sheets': ({ value, other }: Facts) =>
    `The sheets “${value}” and “${other}” both have such a table. Hide or delete the one that is not meant.`,
  'hidden-sheet': ({ value }: Facts) =>
    `No visible sheet has the table, and the hidden sheet “${value}” is not read. Show it, if it is the one meant.`,
  'too-large': ({ value }: Facts) => `The file is over ${value} MiB. Split it.`,
  'too-many-rows': ({ value }: Facts) => `The file has more than ${value} rows. Split it.`,
  'too-many-cells': ({ value }: Facts) =>
    `The file has more than ${value} cells. Delete the columns that are not needed.`,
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
  'zero-twin': ({ value, other }: Facts) =>
    `The file has both ${value} and ${other}, so the spreadsheet may have dropped zeros. If they are two clients, save the file as .xlsx with the codes as text.`,
  'short-tax-number': ({ value }: Facts) =>
    `${value} is a digit short of a tax number (ИНН): the spreadsheet has dropped a leading zero. Format the column as text and enter 0${value}.`,
  'date-code': ({ value }: Facts) =>
    `The spreadsheet has turned the code into the date ${value}. Format the column as text, enter the codes again and save the file as .xlsx.`,
  'error-cell': ({ value }: Facts) =>
    `“${value}” is a spreadsheet’s error, or a formula without a result. Enter the value itself.`,
  'number-name': ({ value }: Facts) =>
    `The spreadsheet has left the number or date ${value} in place of a name. Format the column as text and enter the name again.`,
  'bad-name': () => 'The name is missing, longer than 300 characters, or holds control characters.',
  'repeated-code': ({ value, other }: Facts) =>
    `The code ${value} is also in row ${other}, with another name.`,
  'no-file': () => 'The file’s name is missing.',
  'bad-title': ({ other }: Facts) =>
    `The title is longer than ${other} characters, or holds control characters.`,
  'bad-note': ({ other }: Facts) =>
    `The note is longer than ${other} characters, or holds control characters.`,
  'number-words': ({ value }: Facts) =>
    `The spreadsheet has left the number or date ${value} in place of a title or a note. Format the column as text and enter it again.`,
  'other-words': ({ value, other }: Facts) =>
    `The client ${value} has another title or note in row ${other}. A client gets one of each: make them the same, or leave one empty.`,
};

const WORDING: Translated<typeof en> = {
  en,
  ru: {
    undecodable: ({ value }) =>
      `Файл не читается как текст в кодировке ${value}. Сохраните его как .xlsx или «CSV UTF-8» либо выберите кодировку: Excel и 1С часто пишут в windows-1251.`,
    'other-encoding': ({ value, other }) =>
      `Файл в кодировке ${other}, а не ${value}. Выберите кодировку ${other}.`,
    'other-format': ({ value }) =>
      `Это файл типа ${value}. Сохраните его как книгу Excel (.xlsx) или как CSV.`,
    password: () => 'Книга защищена паролем. Сохраните копию без пароля.',
    'broken-workbook': () =>
      'Книга повреждена или получена не полностью. Откройте её в Excel и сохраните заново.',
    'large-workbook': () =>
      'После распаковки книга слишком велика. Скопируйте в новую книгу только строки и столбцы списка.',
    'two-sheets': ({ value, other }) =>
      `Подходящая таблица есть и на листе «${value}», и на листе «${other}». Скройте или удалите лишний лист.`,
    'hidden-sheet': ({ value }) =>
      `На видимых листах таблицы нет, а скрытый лист «${value}» не читается. Если нужен он, отобразите его.`,
    'too-large': ({ value }) => `Файл больше ${value} МиБ. Разделите его на части.`,
    'too-many-rows': ({ value }) => `В файле больше ${value} строк. Разделите его на части.`,
    'too-many-cells': ({ value }) => `В файле больше ${value} ячеек. Удалите ненужные столбцы.`,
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
    'zero-twin': ({ value, other }) =>
      `В файле есть и ${value}, и ${other}: возможно, таблица убрала нули. Если это два разных клиента, сохраните файл как .xlsx с кодами в текстовом формате.`,
    'short-tax-number': ({ value }) =>
      `В ИНН ${value} не хватает цифры: таблица убрала ноль в начале. Задайте столбцу текстовый формат и введите 0${value}.`,
    'date-code': ({ value }) =>
      `Таблица превратила код в дату ${value}. Задайте столбцу текстовый формат, введите коды заново и сохраните файл как .xlsx.`,
    'error-cell': ({ value }) =>
      `«${value}» — это ошибка таблицы или формула без результата. Введите само значение.`,
    'number-name': ({ value }) =>
      `Вместо названия в таблице оказалось число или дата ${value}. Задайте столбцу текстовый формат и введите название заново.`,
    'bad-name': () => 'Название не указано, длиннее 300 знаков или содержит управляющие символы.',
    'repeated-code': ({ value, other }) =>
      `Код ${value} уже есть в строке ${other} с другим названием.`,
    'no-file': () => 'Не указано имя файла.',
    'bad-title': ({ other }) =>
      `Заголовок длиннее ${other} знаков или содержит управляющие символы.`,
    'bad-note': ({ other }) =>
      `Примечание длиннее ${other} знаков или содержит управляющие символы.`,
    'number-words': ({ value }) =>
      `Вместо заголовка или примечания в таблице оказалось число или дата ${value}. Задайте столбцу текстовый формат и введите текст заново.`,
    'other-words': ({ value, other }) =>
      `У клиента ${value} в строке ${other} другой заголовок или другое примечание. Клиент получает только по одному: сделайте их одинаковыми или оставьте одну ячейку пустой.`,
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
    super('The file has faults.');
    this.faults = faults.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0));
  }

  sentences(language: keyof typeof WORDING): string[] {
    const told = this.faults.slice(0, MAX_TOLD).map(({ kind, row, value, other }) => {
      const words = WORDING[language][kind]({
        value: value?.slice(0, MAX_QUOTED),
        other: String(other).slice(0, MAX_QUOTED),
      });
      return row === undefined ? words : `${ROW[language]} ${row}: ${words}`;
    });
    const untold = this.faults.length - told.length;
    return untold > 0 ? [...told, `${MORE[language]} ${untold}.`] : told;
  }
}

export function refuse(fault: CsvFault): never {
  throw new CsvError([fault]);
}
