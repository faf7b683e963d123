import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Export or erase',
  exportTitle: 'Export',
  exportTerms:
    'A ZIP archive with the client’s documents, accounts and journal. Recalled documents are listed without their files. The archive is not encrypted, and the journal will show that you took it.',
  download: 'Download the archive',
  eraseTitle: 'Erase',
  eraseTerms:
    'This deletes the client with their contacts, documents, links and invitations, and the names of batches that went to nobody else. The journal keeps the client’s events without names or addresses. It cannot be undone.',
  kept: 'An account’s details go too, unless it belongs to a staff member, or serves or has served another client, whose record needs them. A batch shared with other clients keeps its name, even if that names this client.',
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
      'Будут удалены клиент, его контакты, документы, ссылки и приглашения, а также названия рассылок, в которых не было других клиентов. События клиента останутся в журнале без имён и адресов. Отменить это нельзя.',
    kept: 'Данные аккаунта тоже стираются, если он не принадлежит сотруднику и не был привязан к другому клиенту, в чьей истории должен остаться. Общая с другими клиентами рассылка сохранит название, даже если в нём упомянут этот клиент.',
    copies:
      'В резервных копиях данные останутся до конца срока их хранения, а сообщения останутся в Telegram.',
    typeCode: 'Для подтверждения введите код клиента',
    erase: (name) => `Стереть: ${name}`,
    erased: 'Данные клиента стёрты',
    documents: 'Стёрто документов',
    accounts: 'Стёрто аккаунтов',
  },
};
