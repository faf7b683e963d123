import type { Office } from '../../platform/config/settings.ts';
import type { Translated } from '../../platform/text/language.ts';

const en = {
  signature: ({ name, contact }: Office) => `${name}. Questions: ${contact}`,
  more: (count: number) => `…and ${count} more.`,
  count: (count: number) => `Documents: ${count}`,
  corrected: 'corrected version',
  open: 'Open my documents',
  onlyYours: 'This mail holds no documents, and opens nothing for anybody else.',

  toClient: {
    subject: (office: string) => `${office} invites you to collect your documents`,
    text: (office: string, client: string) =>
      `${office} hands over the documents of “${client}” on its own site. Confirm this address, and you will get a mail whenever there are new ones.`,
  },
  toMember: {
    subject: (office: string) => `${office} invites you to its console`,
    text: (office: string, name: string) =>
      `You are invited to work in the console of ${office}, as ${name}. Open the link on the device that you work on, and add a passkey there to sign in later.`,
  },
  accept: 'Confirm my address',
  invitationTerms: (until: string) =>
    `The link works once, until ${until}. Do not forward it: whoever confirms gets access. If you did not expect it, ignore this mail.`,

  signIn: 'Your sign-in link',
  signInAsked: 'Somebody asked to open your documents. If it was you, follow the link.',
  signInTerms: (until: string) =>
    `The link works once, until ${until}. Do not forward it. If you did not ask for it, ignore this mail.`,
};

export const MAIL_WORDING: Translated<typeof en> = {
  en,
  ru: {
    signature: ({ name, contact }) => `${name}. По вопросам: ${contact}`,
    more: (count) => `…и ещё ${count}.`,
    count: (count) => `Документов: ${count}`,
    corrected: 'исправленная версия',
    open: 'Открыть мои документы',
    onlyYours: 'В этом письме нет документов, и постороннему оно ничего не откроет.',

    toClient: {
      subject: (office) => `${office}: приглашение получать документы`,
      text: (office, client) =>
        `${office} выдаёт документы на своём сайте. Клиент: ${client}. Подтвердите этот адрес, и мы будем сообщать на него о новых документах.`,
    },
    toMember: {
      subject: (office) => `${office}: приглашение в консоль`,
      text: (office, name) =>
        `${office} приглашает вас работать в консоли под именем ${name}. Откройте ссылку на рабочем устройстве и добавьте там ключ доступа, чтобы входить в дальнейшем.`,
    },
    accept: 'Подтвердить адрес',
    invitationTerms: (until) =>
      `Ссылка сработает один раз, до ${until}. Не пересылайте её: доступ получит тот, кто подтвердит. Если вы не ждали этого письма, не обращайте на него внимания.`,

    signIn: 'Ссылка для входа',
    signInAsked:
      'Для этого адреса запросили ссылку на документы. Если это были вы, перейдите по ней.',
    signInTerms: (until) =>
      `Ссылка сработает один раз, до ${until}. Не пересылайте её. Если вы её не запрашивали, не обращайте внимания на это письмо.`,
  },
};
