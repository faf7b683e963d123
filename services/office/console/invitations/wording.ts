import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Invitations',
  one: 'Invitation',
  qr: (name: string) => `QR code of the invitation for ${name}`,
  howTo: (office: string) =>
    `To get documents from ${office} in Telegram, scan the code or open the link, then press Start.`,
  until: (time: string) => `It works once, until ${time}.`,
  sharePhone: 'The bot will ask you to share this phone number.',
  firstComer:
    'Whoever opens an invitation first gets its client’s documents, so give it to nobody else.',
  onlyPhone: 'Only the Telegram account with this phone number can accept it.',
  mailed: (address: string) => `The invitation is on its way to ${address}`,
  orTelegram:
    'You need do nothing more. If they would rather use Telegram, give them this link instead.',
  nobodyElse: 'Whoever opens it first accepts the invitation, so give it to nobody else.',
  ofMember: (name: string) => `Invitation for ${name}`,
  memberFirstComer:
    'Whoever opens it in Telegram becomes this staff member, and signs in with /login.',
  memberByPhone: (phone: string) =>
    `Only the Telegram account with the number ${phone} can accept it, and then signs in with /login.`,
  ended: {
    used: 'This invitation has been accepted.',
    renewed: 'This invitation has been renewed, and only the new one works.',
    cancelled: 'This invitation has been cancelled, and no longer works.',
    expired: 'This invitation has expired.',
    unknown: 'This invitation no longer exists, or is no longer yours to see.',
  },
  leftOut: (count: number) => `Left out, since they are used, ended or no longer yours: ${count}.`,
  bulk: 'Invite in bulk',
  unused: 'Not accepted yet',
  which: 'Which',
  filters: { '': 'Open', true: 'Open and expired' },
  none: 'No open invitations.',
  forWhom: 'For',
  unnamed: 'No name',
  anyPhone: 'Anybody can accept it',
  madeBy: 'Made by',
  expired: 'Expired',
  toStaff: 'Staff',
  renew: 'Renew',
  cancel: 'Cancel',
  cancelled: 'The invitation is cancelled.',
  about:
    'Makes one invitation for each client that has no account, as a sheet of QR codes to print and a table for a mailing. Earlier invitations go on working until they expire.',
  waiting: (count: number) => `Clients without an account: ${count}.`,
  firstOnly: (count: number) =>
    `More than ${count} clients have no account. They are invited ${count} at a time.`,
  nobody: 'Every client has an account.',
  seeThem: 'See them',
  make: 'Make the invitations',
  makeMore: 'Make the next sheet',
  table: 'Download as CSV',
  link: 'Link',
  expires: 'Good until',
};

export const INVITATION_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Приглашения',
    one: 'Приглашение',
    qr: (name) => `QR-код приглашения: ${name}`,
    howTo: (office) =>
      `${office} выдаёт документы в Telegram. Отсканируйте код или откройте ссылку и нажмите «Начать».`,
    until: (time) => `Сработает один раз, до ${time}.`,
    sharePhone: 'Бот попросит поделиться этим номером телефона.',
    firstComer:
      'Кто первым откроет приглашение, тот получит документы клиента, поэтому не передавайте его посторонним.',
    onlyPhone: 'Принять приглашение сможет только аккаунт Telegram с этим номером телефона.',
    mailed: (address) => `Приглашение отправляется на ${address}`,
    orTelegram:
      'Больше ничего делать не нужно. Если адресату удобнее Telegram, передайте ему эту ссылку.',
    nobodyElse:
      'Приглашение примет тот, кто откроет её первым, поэтому не передавайте её посторонним.',
    ofMember: (name) => `Приглашение: ${name}`,
    memberFirstComer:
      'Тот, кто откроет его в Telegram, станет этим сотрудником и сможет войти командой /login.',
    memberByPhone: (phone) =>
      `Принять его сможет только аккаунт Telegram с номером ${phone}. Затем он войдёт командой /login.`,
    ended: {
      used: 'Это приглашение принято.',
      renewed: 'Это приглашение заменено новым, действует только новое.',
      cancelled: 'Это приглашение отменено и больше не действует.',
      expired: 'Срок этого приглашения истёк.',
      unknown: 'Этого приглашения больше нет, или оно вам больше недоступно.',
    },
    leftOut: (count) => `Не показаны принятые, недействующие и недоступные вам: ${count}.`,
    bulk: 'Пригласить списком',
    unused: 'Ещё не приняты',
    which: 'Какие',
    filters: { '': 'Открытые', true: 'Открытые и просроченные' },
    none: 'Открытых приглашений нет.',
    forWhom: 'Для кого',
    unnamed: 'Без имени',
    anyPhone: 'Принять может любой',
    madeBy: 'Кто создал',
    expired: 'Срок истёк',
    toStaff: 'Сотрудник',
    renew: 'Обновить',
    cancel: 'Отменить',
    cancelled: 'Приглашение отменено.',
    about:
      'Для каждого клиента без аккаунта будет создано по приглашению: лист с QR-кодами для печати и таблица для рассылки. Прежние приглашения действуют до конца своего срока.',
    waiting: (count) => `Клиентов без аккаунта: ${count}.`,
    firstOnly: (count) =>
      `Клиентов без аккаунта больше ${count}. Приглашения создаются по ${count} за раз.`,
    nobody: 'У всех клиентов есть аккаунт.',
    seeThem: 'Посмотреть',
    make: 'Создать приглашения',
    makeMore: 'Создать следующий лист',
    table: 'Скачать CSV',
    link: 'Ссылка',
    expires: 'Действует до',
  },
};
