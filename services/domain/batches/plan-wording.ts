import type { Language, Translated } from '../../platform/text/language.ts';
import type { PlannedFile, Reason } from './plan.ts';

const REASONS: Translated<Record<Reason, string>> = {
  en: {
    'system-file': 'A hidden, system or temporary file.',
    copy: 'A copy of another file here, for the same client.',
    'already-sent': 'The client already has this very file.',
    'in-waiting-batch': 'It is in a batch that is about to go.',
    empty: 'The file is empty.',
    'too-large': 'The file is over the size limit.',
    unreadable: 'The file could not be read.',
    'bad-name': 'The name is too long, or holds characters that a name may not.',
    'left-out': 'Left out by hand.',
    'being-written': 'The file is still being written. Send it once it is finished.',
    'no-rule': 'It is in no client’s folder, and fits no pattern.',
    'unknown-folder': 'Its folder is neither a client’s code nor a confirmed name.',
    'maybe-period': 'Its folder could be a month or a year as well as a client’s code',
    'maybe-not-code':
      'The number could be an invoice’s, a case’s or a place in a list as well as a client’s code',
    'two-clients': 'Its path names more than one client',
    'folder-disagrees':
      'The whole folder looks like one client’s, and the file’s path names another',
    'file-held': 'This signature waits for its file.',
    'signature-held': 'This file waits for its signature.',
    'not-uploaded': 'It had not been uploaded when the batch was sent.',
    overtaken: 'The client’s documents of this name changed after the plan was made.',
    'manifest-unclear': 'The manifest’s row fits several files. Give the path with its folder.',
    'listed-twice': 'The manifest lists it for more than one client',
    'unknown-client': 'No client has the manifest’s code',
    'manifest-disagrees': 'The manifest names one client, and the path another',
    'lost-zeros': 'The manifest’s code may have lost its leading zeros. Choose the client by hand',
    'unknown-account': 'One of the accounts chosen for it is not bound to its client.',
    'same-name': 'Another file here has the same name and client, and other content.',
    changed: 'The client has a document of this name with other content.',
    'name-waiting': 'A batch that is about to go has this name with other content.',
    recalled: 'This very file was recalled from the client, or replaced.',
  },
  ru: {
    'system-file': 'Скрытый, системный или временный файл.',
    copy: 'Копия другого файла из этой папки для того же клиента.',
    'already-sent': 'Этот файл у клиента уже есть.',
    'in-waiting-batch': 'Файл уже есть в рассылке, которая вот-вот уйдёт.',
    empty: 'Файл пустой.',
    'too-large': 'Файл больше допустимого размера.',
    unreadable: 'Не удалось прочитать файл.',
    'bad-name': 'Имя слишком длинное или содержит недопустимые символы.',
    'left-out': 'Исключён вручную.',
    'being-written': 'Файл ещё записывается. Отправьте его, когда он будет готов.',
    'no-rule': 'Файл лежит не в папке клиента и не подходит ни под один шаблон.',
    'unknown-folder': 'Имя папки — не код клиента и не подтверждённое название.',
    'maybe-period': 'Имя папки может означать месяц или год, а может — код клиента',
    'maybe-not-code': 'Число может быть номером счёта, дела или пункта, а может — кодом клиента',
    'two-clients': 'В пути к файлу указано несколько клиентов',
    'folder-disagrees': 'Вся папка похожа на папку одного клиента, а в пути к файлу указан другой',
    'file-held': 'Подпись ждёт свой файл.',
    'signature-held': 'Файл ждёт свою подпись.',
    'not-uploaded': 'Файл не был загружен к моменту отправки.',
    overtaken: 'После составления плана документы клиента с этим именем изменились.',
    'manifest-unclear': 'Строка реестра подходит к нескольким файлам. Укажите путь с папкой.',
    'listed-twice': 'В реестре файл указан для нескольких клиентов',
    'unknown-client': 'Клиента с кодом из реестра нет',
    'manifest-disagrees': 'В реестре указан один клиент, а в пути к файлу другой',
    'lost-zeros': 'Код в реестре мог потерять нули в начале. Выберите клиента вручную',
    'unknown-account': 'Один из выбранных для файла аккаунтов не привязан к этому клиенту.',
    'same-name': 'Для этого клиента здесь есть другой файл с тем же именем.',
    changed: 'У клиента уже есть документ с таким именем и другим содержимым.',
    'name-waiting': 'В рассылке, которая вот-вот уйдёт, есть другой файл с таким именем.',
    recalled: 'Этот файл у клиента отозвали или заменили исправленным.',
  },
};

const REMARKS = {
  en: {
    replaces: 'Replaces the earlier version.',
    beside: 'The earlier document of this name stays.',
    shared: 'Other clients who get the very same file:',
  },
  ru: {
    replaces: 'Заменит прежнюю версию.',
    beside: 'Прежний документ с этим именем останется.',
    shared: 'Других клиентов, которые получат точно такой же файл:',
  },
};

/** Why a file does not go, or what is worth knowing about one that does. */
export function explainFile(
  file: Omit<PlannedFile, 'number' | 'path' | 'verdict'>,
  language: Language,
): string {
  if (file.reason) {
    const words = REASONS[language][file.reason];
    const codes = file.codes?.length ? `: ${file.codes.join(', ')}` : '';
    return words.endsWith('.') ? words : `${words}${codes}.`;
  }
  const { replaces, beside, shared } = REMARKS[language];
  return [
    file.namesake && (file.replaces ? replaces : beside),
    file.sharedWith && `${shared} ${file.sharedWith}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
