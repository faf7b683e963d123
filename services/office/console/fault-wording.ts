import type { Translated } from '../../platform/text/language.ts';

/** The field's name, and what it takes. */
type Field = [label: string, expected: string];

function fieldsIn(
  named: Record<string, Field>,
  chosen: Record<string, string>,
  choose: string,
): Record<string, Field> {
  const lists = Object.entries(chosen).map(([key, label]): [string, Field] => [
    key,
    [label, choose],
  ]);
  return { ...named, ...Object.fromEntries(lists) };
}

const CODE = {
  en: 'use up to 64 letters, digits, dots, dashes or underscores, with no spaces, and begin with a letter or a digit',
  ru: 'допустимы буквы, цифры, точка, дефис и подчёркивание, без пробелов, не более 64 знаков; первый знак — буква или цифра',
};
const DATE = { en: 'enter a date that exists', ru: 'укажите существующую дату' };

const en = {
  empty: 'fill this in',
  tooLong: (most: number) => `the most characters allowed is ${most}`,
  tooMany: (most: number) => `the most allowed is ${most}`,
  limit: (size: string) => `The limit is ${size}.`,
  contact: (row: number, label: string) => `Contact ${row}, “${label}”`,
  /** By the name that the API gives the field. */
  fields: fieldsIn(
    {
      code: ['Code', CODE.en],
      client: ['Client’s code', CODE.en],
      clients: ['Clients’ codes', CODE.en],
      confirm: ['Client’s code', 'type the code of this client'],
      name: ['Name', 'use one line of text, with no invisible characters'],
      contactName: ['Name', 'use one line of text, with no invisible characters'],
      phone: ['Phone', 'enter a number, such as +44 20 7946 0123'],
      email: ['E-mail', 'enter an address such as name@example.com'],
      contacts: ['Contacts', 'each needs a name, a phone or an e-mail'],
      title: ['Title', 'use one line of text, with no invisible characters'],
      note: ['Note', 'use text with no invisible characters'],
      titleColumn: ['Heading over the titles', 'copy it from the file'],
      noteColumn: ['Heading over the notes', 'copy it from the file'],
      search: ['Search', 'use up to 20 words'],
      from: ['Added from', DATE.en],
      to: ['Added to', DATE.en],
      due: ['Due', 'enter a date from today to a year ahead'],
      items: ['What to send', 'list 1 to 30 different items, of up to 100 characters each'],
      reason: ['What is wrong', 'use text with no invisible characters'],
      template: ['Template', 'an office may save 200, so forget one first'],
      until: ['Put off until', 'enter a date from tomorrow to a year ahead'],
      period: ['Dates', 'the first is later than the last'],
      after: ['Page', 'this list has no such page'],
      url: [
        'Address',
        'enter an https address of another host on the public internet, with no password in it',
      ],
      file: ['File', 'choose one'],
      signs: ['Signature', 'its name must end in .sig, .p7s or .sgn'],
      codeColumn: ['Heading over the codes', 'copy it from the file'],
      choices: [
        'Answers',
        'one is about a file that the folder no longer has; check the folder again',
      ],
      savedPatterns: ['Patterns', 'no more can be saved; forget one first'],
    },
    {
      accounts: 'Accounts',
      batch: 'Batch',
      encoding: 'Encoding',
      expired: 'Invitations',
      responsible: 'Responsible',
      role: 'Role',
      sending: 'Sending',
      stage: 'Stage',
      successor: 'Successor',
      type: 'Event',
    },
    'choose from the list',
  ),
};

/** What is wrong with a typed value. The API's own sentences are for programmers, and in English. */
export const FAULT_WORDING: Translated<typeof en> = {
  en,
  ru: {
    empty: 'заполните это поле',
    tooLong: (most) => `слишком много знаков, можно не более ${most}`,
    tooMany: (most) => `можно не более ${most}`,
    limit: (size) => `Предел — ${size}.`,
    contact: (row, label) => `Контакт ${row}, поле «${label}»`,
    fields: fieldsIn(
      {
        code: ['Код', CODE.ru],
        client: ['Код клиента', CODE.ru],
        clients: ['Коды клиентов', CODE.ru],
        confirm: ['Код клиента', 'введите код этого клиента'],
        name: ['Имя или название', 'нужна одна строка текста без невидимых символов'],
        contactName: ['Контактное лицо', 'нужна одна строка текста без невидимых символов'],
        phone: ['Телефон', 'укажите номер, например +7 495 000-00-00'],
        email: ['Эл. почта', 'укажите адрес вида name@example.com'],
        contacts: ['Контакты', 'у каждого должно быть имя, телефон или адрес почты'],
        title: ['Заголовок', 'нужна одна строка текста без невидимых символов'],
        note: ['Примечание', 'нужен текст без невидимых символов'],
        titleColumn: ['Столбец с заголовками', 'скопируйте его название из файла'],
        noteColumn: ['Столбец с примечаниями', 'скопируйте его название из файла'],
        search: ['Поиск', 'введите не более 20 слов'],
        from: ['Начало периода', DATE.ru],
        to: ['Конец периода', DATE.ru],
        due: ['Срок', 'укажите дату не раньше сегодняшней и не дальше чем через год'],
        items: [
          'Что прислать',
          'перечислите от 1 до 30 разных пунктов, каждый не длиннее 100 знаков',
        ],
        reason: ['Что не так', 'нужен текст без невидимых символов'],
        template: ['Шаблон', 'можно сохранить не больше 200, сначала удалите ненужный'],
        until: ['Отсрочка до', 'укажите дату не раньше завтрашней и не дальше чем через год'],
        period: ['Период', 'начальная дата позже конечной'],
        after: ['Страница', 'в этом списке такой нет'],
        url: [
          'Адрес',
          'нужен адрес https другого сервера, доступного из интернета, без пароля в адресе',
        ],
        file: ['Файл', 'не выбран'],
        signs: ['Подпись', 'имя файла должно оканчиваться на .sig, .p7s или .sgn'],
        codeColumn: ['Заголовок столбца с кодами', 'скопируйте его из файла'],
        choices: [
          'Ответы',
          'один из них относится к файлу, которого в папке уже нет; проверьте папку заново',
        ],
        savedPatterns: ['Шаблоны', 'больше сохранить нельзя, сначала удалите ненужный'],
      },
      {
        accounts: 'Аккаунты',
        batch: 'Рассылка',
        encoding: 'Кодировка',
        expired: 'Приглашения',
        responsible: 'Ответственный',
        role: 'Роль',
        sending: 'Комплект',
        stage: 'Этап',
        successor: 'Преемник',
        type: 'Событие',
      },
      'выберите значение из списка',
    ),
  },
};
