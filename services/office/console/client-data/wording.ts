import type { Translated } from '../../../platform/language.ts';

const en = {
  title: 'Export or erase',
  exportTitle: 'Export',
  exportTerms:
    'A ZIP archive with the client’s documents, accounts and journal. Recalled documents are listed without their files. The archive is not encrypted, and the journal will show that you took it.',
  download: 'Download the archive',
  eraseTitle: 'Erase',
  eraseTerms:
    'This deletes the client, all their documents, links and invitations, and the details of accounts that serve nobody else. The journal keeps its events without names or addresses. It cannot be undone.',
  copies: 'Backups keep their copies until they age out, and messages stay in Telegram.',
  typeCode: 'To confirm, type the client’s code',
  erase: (name: string) => `Erase ${name}`,
  erased: 'The client is erased',
  documents: 'Documents erased',
  accounts: 'Accounts erased',
};

export const CLIENT_DATA_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Выгрузить или стереть',
    exportTitle: 'Выгрузка',
    exportTerms:
      'ZIP-архив с документами, аккаунтами и журналом клиента. Отозванные документы перечислены без файлов. Архив не зашифрован, а выгрузка останется в журнале под вашим именем.',
    download: 'Скачать архив',
    eraseTitle: 'Удаление',
    eraseTerms:
      'Будут удалены клиент, все его документы, ссылки и приглашения, а также данные аккаунтов, не привязанных ни к кому другому. События останутся в журнале без имён и адресов. Отменить это нельзя.',
    copies:
      'В резервных копиях данные останутся до конца срока их хранения, а сообщения останутся в Telegram.',
    typeCode: 'Для подтверждения введите код клиента',
    erase: (name) => `Стереть: ${name}`,
    erased: 'Данные клиента стёрты',
    documents: 'Стёрто документов',
    accounts: 'Стёрто аккаунтов',
  },
};
