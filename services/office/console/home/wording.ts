import type { Warning } from '../../../domain/status.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Home',
  behind: 'Who is behind',
  nobodyBehind: 'Nobody is behind.',
  allBehind: 'All who are behind',
  findClient: 'Find a client',
  findClientWhy: 'To send a document, invite an account or see what they have.',
  findDocument: 'Find a document',
  findDocumentWhy: 'To see whether it was collected, print its record or recall it.',
  unreachable: (count: string) =>
    `Clients without an account: ${count}. They hear nothing of their documents.`,
  noneGiven: 'You have no clients yet. An administrator can give you some.',
  start: 'Start by adding a client, then invite them and send a document.',
  serverAtRisk: 'The server needs attention',
  warnings: {
    'local-backups': 'Backups are kept only on this server. If it is lost, so are the documents.',
    'no-heartbeat': 'No outside monitor is set. If the server stops, nobody is told.',
    'reboot-due': 'A system update is waiting for the server to be rebooted.',
    'updates-stalled': 'Security updates have not run for over a week.',
  } satisfies Record<Warning, string>,
  tellOperator: (command: Html) =>
    html`Tell whoever looks after the server: ${command} there says what to do.`,
};

export const HOME_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Главная',
    behind: 'Кто ещё не забрал',
    nobodyBehind: 'Сейчас никого не ждём.',
    allBehind: 'Все, кто не забрал',
    findClient: 'Найти клиента',
    findClientWhy: 'Чтобы отправить документ, пригласить или посмотреть отправленное.',
    findDocument: 'Найти документ',
    findDocumentWhy: 'Чтобы узнать, получен ли он, распечатать справку или отозвать.',
    unreachable: (count) =>
      `Клиентов без аккаунта: ${count}. Уведомления о документах им не приходят.`,
    noneGiven: 'У вас пока нет клиентов. Их может назначить администратор.',
    start: 'Для начала добавьте клиента, затем пригласите его и отправьте документ.',
    serverAtRisk: 'Сервер требует внимания',
    warnings: {
      'local-backups':
        'Резервные копии хранятся только на этом сервере. Если он пропадёт, пропадут и документы.',
      'no-heartbeat':
        'Внешний мониторинг не настроен. Если сервер остановится, оповещения не будет.',
      'reboot-due': 'Обновление системы ждёт перезагрузки сервера.',
      'updates-stalled': 'Обновления безопасности не запускались больше недели.',
    },
    tellOperator: (command) =>
      html`Сообщите тому, кто обслуживает сервер: команда ${command} подскажет, что делать.`,
  },
};
