import {
  WORDING as PAGE_WORDING,
  type Wording as PageWording,
} from '../../../domain/links/page-wording.ts';
import type { Message } from '../../../domain/links/refusal-wording.ts';
import type { Translated } from '../../../platform/text/language.ts';

/** Each page that a link can give in place of its file. One that is added there needs advice here. */
export type RefusalName = Exclude<
  {
    [Name in keyof PageWording]: PageWording[Name] extends Message | ((time: string) => Message)
      ? Name
      : never;
  }[keyof PageWording],
  'home'
>;

/** What a page says in place of its advice, when no new link can be had. */
export const BARS = ['limit', 'noSecondLink', 'paused'] as const;

interface Advice {
  pages: Record<RefusalName, string>;
  bars: Record<(typeof BARS)[number], string>;
}

const [en, ru] = [PAGE_WORDING.en.newLink, PAGE_WORDING.ru.newLink];

/** What staff tell the client, or do. The commonest come first. */
export const LINK_ADVICE: Translated<Advice> = {
  en: {
    pages: {
      expired: `Ask them to press “${en}”. The document is still there.`,
      spent: `The file is probably in their downloads. If not, they press “${en}”. If they did not open the link at that time, somebody else may have the file: the document’s page shows when, and from which address.`,
      reissued: 'They opened an old message. The newest one in the chat has the link that works.',
      unknown: 'The link was copied in part. Ask them to press the button in the message.',
      busy: `Ask them to look for the download in another tab, or to try in a minute. If they are not downloading, “${en}” cuts off whoever is.`,
      exhausted: `Their connection keeps breaking. Ask them to move to Wi-Fi and press “${en}”.`,
      notHolder:
        'They copied the download’s address to another browser or device. Ask them to start from the message again.',
      superseded: 'They started the download twice. The later one is the one to keep.',
      budget: `A download manager may be at fault. Ask them to press “${en}” and use an ordinary browser.`,
      corrected:
        'A colleague replaced the document. The button on that page gives the new version.',
      recalled:
        'A colleague recalled it: the document’s page says who. If the client should have it, send it again.',
      rightLost:
        'Their account was unbound, or the document is now for other accounts. Check both on the document’s page, and invite them again if that was a mistake.',
      withdrawn: `Their access has been given back. Ask them to press “${en}”.`,
      restored: `Nothing is wrong on their side. Ask them to press “${en}”.`,
      deleted: 'Talon no longer has the file. Send it again from your own copy.',
      mediaDeleted:
        'This is a video or a track that they asked the bot for, and no document of the office.',
      unavailable:
        'Ask them to try the same link in a minute. If it lasts, tell whoever runs Talon.',
      tooMany: 'Ask them to wait a few seconds and reload the page.',
    },
    bars: {
      limit:
        'They have asked for many links in a row, and must wait until that time. Find out why the downloads fail.',
      noSecondLink:
        'Your office allows one link. To give another, recall the document and send it again.',
      paused: 'An administrator has to lift the pause that follows a restore.',
    },
  },
  ru: {
    pages: {
      expired: `Попросите нажать «${ru}». Документ никуда не делся.`,
      spent: `Скорее всего, файл уже в загрузках. Если нет, пусть нажмёт «${ru}». Если в это время клиент ссылку не открывал, файл мог получить посторонний: время и адрес есть на странице документа.`,
      reissued: 'Клиент открыл старое сообщение. Действующая ссылка — в самом новом.',
      unknown: 'Ссылка скопирована не целиком. Попросите нажать кнопку в сообщении.',
      busy: `Пусть поищет загрузку в другой вкладке или повторит через минуту. Если скачивает не клиент, кнопка «${ru}» прервёт чужую загрузку.`,
      exhausted: `У клиента обрывается связь. Попросите подключиться к Wi-Fi и нажать «${ru}».`,
      notHolder:
        'Адрес загрузки перенесли в другой браузер или на другое устройство. Попросите начать заново из сообщения.',
      superseded: 'Загрузку запустили дважды. Нужна та, что начата позже.',
      budget: `Возможно, мешает менеджер загрузок. Попросите нажать «${ru}» и скачать обычным браузером.`,
      corrected: 'Документ заменили. Кнопка на той же странице даст новую версию.',
      recalled:
        'Документ отозвали; кто именно, видно на его странице. Если он нужен клиенту, отправьте его заново.',
      rightLost:
        'Аккаунт отвязали, или документ теперь предназначен другим аккаунтам. Проверьте это на странице документа и, если вышла ошибка, пригласите клиента заново.',
      withdrawn: `Доступ уже вернули. Попросите нажать «${ru}».`,
      restored: `Клиент тут ни при чём. Попросите нажать «${ru}».`,
      deleted: 'В Talon файла больше нет. Отправьте его заново из своей копии.',
      mediaDeleted: 'Это видео или трек, который клиент сам запросил у бота, а не документ офиса.',
      unavailable:
        'Попросите открыть ту же ссылку через минуту. Если сбой не проходит, сообщите администратору сервера.',
      tooMany: 'Попросите подождать несколько секунд и обновить страницу.',
    },
    bars: {
      limit:
        'Клиент запросил много ссылок подряд, и придётся подождать до указанного времени. Выясните, почему не получается скачать.',
      noSecondLink:
        'В вашем офисе ссылка выдаётся один раз. Чтобы дать ещё одну, отзовите документ и отправьте его заново.',
      paused: 'Администратор должен снять паузу после восстановления.',
    },
  },
};
