import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Saved rules',
  howTitle: 'A file goes to a client only if',
  how: [
    'its top folder is the client’s code, alone or leading, or a name that you have confirmed;',
    'or its path fits a saved pattern. For files in no folder, {code}_* always applies;',
    'or a manifest names it, or you choose the client yourself.',
  ],
  otherwise:
    'A folder outranks the names below it. A number that merely appears in a name picks nobody, and one that could be a month, a year or an invoice’s waits for you.',
  patterns: 'Patterns',
  pattern: 'Pattern',
  noPatterns: 'No patterns are saved.',
  patternHint:
    '{code} is the client’s code, {client} a client’s folder, * any text within one name, and / parts folders: */Act * {code}.pdf or */{client}/*',
  addPattern: 'Save the pattern',
  officeOnly: 'Patterns concern the whole office, so you can use one only for a single plan.',
  names: 'Confirmed folder names',
  name: 'Folder’s name',
  byLimited: 'Only in batches of members who are limited to some clients',
  noNames: 'No names are confirmed yet. Talon offers them when you send a folder.',
  findName: 'Folder, client or code',
  addName: 'Confirm a name',
  confirm: 'Confirm',
  clientCode: 'Client’s code',
  nobody: 'Nobody’s',
  isNobodys: 'Such a folder is nobody’s: it only sorts files, as a month does',
  codeOrNobody: 'Give a client’s code, or tick that the folder is nobody’s, but not both.',
  savedBy: 'Saved',
  forget: 'Forget',
  forgotten: 'The rule is forgotten. What was sent by it stays sent.',
  faults: {
    regex: 'A pattern is not a regular expression. Use * for any text, and / between folders.',
    braces: 'A pattern needs exactly one {code} or {client}, and no other braces.',
    folder: '{client} must be a whole folder, as in */{client}/*',
    loose: 'This would take any number in a name for a code. Say what stands beside {code}.',
    glued: '{code} may not touch a letter or a digit. Put a space, a dash or the like beside it.',
    slashes: 'A pattern may not have **, or a / at either end or twice in a row.',
    text: 'A pattern is one line of at most 200 visible characters.',
  },
};

export const RULES_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Сохранённые правила',
    howTitle: 'Файл уйдёт клиенту, только если',
    how: [
      'имя его верхней папки — код клиента, начинается с кода или подтверждено вами;',
      'или путь подходит под сохранённый шаблон. Для файлов вне папок всегда действует {code}_*;',
      'или файл указан в реестре, или вы сами выбрали клиента.',
    ],
    otherwise:
      'Папка важнее имён внутри неё. Число, которое просто встретилось в имени, никого не выбирает, а похожее на месяц, год или номер счёта ждёт вашего решения.',
    patterns: 'Шаблоны',
    pattern: 'Шаблон',
    noPatterns: 'Сохранённых шаблонов нет.',
    patternHint:
      '{code} — код клиента, {client} — папка клиента, * — любой текст в пределах одного имени, / разделяет папки: */Акт * {code}.pdf или */{client}/*',
    addPattern: 'Сохранить шаблон',
    officeOnly:
      'Шаблоны общие для всего офиса, поэтому вы можете применить свой только к одному плану.',
    names: 'Подтверждённые названия папок',
    name: 'Название папки',
    byLimited: 'Только в рассылках сотрудников с ограниченным списком клиентов',
    noNames: 'Подтверждённых названий пока нет. Talon предложит их при рассылке папки.',
    findName: 'Папка, клиент или код',
    addName: 'Подтвердить название',
    confirm: 'Подтвердить',
    clientCode: 'Код клиента',
    nobody: 'Ничья',
    isNobodys: 'Такая папка ничья: она только группирует файлы, как месяц',
    codeOrNobody: 'Либо укажите код клиента, либо отметьте, что папка ничья.',
    savedBy: 'Сохранено',
    forget: 'Забыть',
    forgotten: 'Правило забыто. Отправленное по нему остаётся у клиентов.',
    faults: {
      regex: 'Шаблон — не регулярное выражение. Пишите * вместо любого текста и / между папками.',
      braces: 'В шаблоне нужен ровно один {code} или {client}, без других фигурных скобок.',
      folder: '{client} должен занимать имя папки целиком, например */{client}/*',
      loose: 'Так за код сойдёт любое число в имени. Укажите, что стоит рядом с {code}.',
      glued:
        '{code} не может стоять вплотную к букве или цифре. Нужен пробел, дефис или другой знак.',
      slashes: 'В шаблоне не может быть **, а также / в начале, в конце или дважды подряд.',
      text: 'Шаблон — одна строка не длиннее 200 видимых знаков.',
    },
  },
};
