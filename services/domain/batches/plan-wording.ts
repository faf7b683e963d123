import type { Language, Translated } from '../../platform/language.ts';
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
    'no-code': 'Neither the name nor a folder holds a client’s code.',
    'maybe-not-code':
      'It needs a client’s subfolder or a manifest, for this may be a date, an amount or the document’s number',
    'look-alike': 'The code only looks like a client’s: Latin and Cyrillic letters are mixed up',
    'two-codes': 'It names more than one client',
    'folder-disagrees': 'The name and its folders name different clients',
    'unknown-code':
      'The first number looks like a code, but no client has it. Add the client, rename the file or folder, or use a manifest',
    'not-in-manifest': 'The manifest does not list it.',
    'manifest-unclear': 'The manifest’s row fits several files. Give the path with its folder.',
    'listed-twice': 'The manifest lists it for more than one client',
    'unknown-client': 'No client has the manifest’s code',
    'manifest-disagrees': 'The manifest names one client, and the path another',
    'lost-zeros':
      'The manifest’s code may have lost its leading zeros. Put the code in the path too',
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
    'no-code': 'Ни в имени, ни в папках нет кода клиента.',
    'maybe-not-code':
      'Нужна папка клиента или реестр, потому что это может быть дата, сумма или номер документа',
    'look-alike': 'Код лишь похож на код клиента: перепутаны латинские и русские буквы',
    'two-codes': 'Указано несколько клиентов',
    'folder-disagrees': 'В имени и в папках указаны разные клиенты',
    'unknown-code':
      'Первое число похоже на код, но такого клиента нет. Добавьте клиента, переименуйте файл или папку либо используйте реестр',
    'not-in-manifest': 'Файла нет в реестре.',
    'manifest-unclear': 'Строка реестра подходит к нескольким файлам. Укажите путь с папкой.',
    'listed-twice': 'В реестре файл указан для нескольких клиентов',
    'unknown-client': 'Клиента с кодом из реестра нет',
    'manifest-disagrees': 'В реестре указан один клиент, а в пути к файлу другой',
    'lost-zeros': 'Код в реестре мог потерять нули в начале. Укажите его и в имени файла',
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
export function explainFile(file: PlannedFile, language: Language): string {
  if (file.reason) {
    const words = REASONS[language][file.reason];
    return file.codes?.length ? `${words}: ${file.codes.join(', ')}.` : words;
  }
  const { replaces, beside, shared } = REMARKS[language];
  return [
    file.namesake && (file.replaces ? replaces : beside),
    file.sharedWith && `${shared} ${file.sharedWith}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
