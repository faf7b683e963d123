import type { Language, Translated } from '../../../platform/text/language.ts';
import { BATCH_WORDING } from '../batches/wording.ts';
import { BOARD_WORDING } from '../board/wording.ts';
import { FOLLOW_UP_WORDING } from '../follow-up/wording.ts';
import { HOME_WORDING } from '../home/wording.ts';
import { INCOMING_WORDING } from '../incoming/wording.ts';
import { REQUESTS_WORDING } from '../requests/wording.ts';

/** In their order. Each has a picture in `assets/guide`, which `npm run guide` makes. */
export const STEPS = ['folder', 'plan', 'board', 'behind', 'ask', 'incoming'] as const;
export type Step = (typeof STEPS)[number];

/** In CSS pixels. */
export const PICTURE_SIZE = { width: 900, height: 560 };
export const pictureName = (step: Step, language: Language): string => `${step}.${language}.webp`;

interface StepWords {
  heading: string;
  text: string;
  /** What the picture shows. */
  alt: string;
}

/** The pages' own words, so that the guide names each button as it reads. */
const labelsIn = (language: Language) => ({
  batches: BATCH_WORDING[language],
  board: BOARD_WORDING[language],
  followUp: FOLLOW_UP_WORDING[language],
  home: HOME_WORDING[language],
  incoming: INCOMING_WORDING[language],
  requests: REQUESTS_WORDING[language],
});
const [en, ru] = [labelsIn('en'), labelsIn('ru')];

export const MONTH_WORDING: Translated<Record<Step, StepWords>> = {
  en: {
    folder: {
      heading: 'Send the folder',
      text: `Put the month’s files in one folder, with a folder inside it for each client, named by the client’s code or name. Under “${en.batches.title}”, press “${en.batches.sendFolder}” and choose it. Nothing is sent yet.`,
      alt: 'The page for sending a folder, with the place to drop it.',
    },
    plan: {
      heading: 'Check the plan',
      text: `The plan shows which file goes to whom. A file that Talon is not sure of is held until you say whose it is, and a folder’s name is remembered for next month. Then send. You can still press “${en.batches.undo}” while the countdown runs.`,
      alt: 'A plan that suggests a client for a folder, and counts the files to send and those that are held.',
    },
    board: {
      heading: 'Watch the board',
      text: `“${en.board.title}” has a row for what each client was sent, and says how far it has got. Talon tells the clients and reminds them by itself.`,
      alt: 'The board, with a row for each client and the count of documents collected.',
    },
    behind: {
      heading: 'See who is behind',
      text: `The home page lists them, your own clients first. Open a row to press “${en.followUp.remind}” or “${en.followUp.save}”. “${en.board.calls}” has those whom reminders do not reach, with their phones.`,
      alt: 'The home page’s list of clients who have not collected everything.',
    },
    ask: {
      heading: 'Ask for files',
      text: `Under “${en.requests.title}”, press “${en.requests.ask}”. List what you need, set a date and tick the clients. They get a checklist, and reminders until they have answered.`,
      alt: 'The form of a request, with a title, three items and a date.',
    },
    incoming: {
      heading: 'Take the files from clients',
      text: `Whatever clients send is under “${en.incoming.title}”. Download a file, then press “${en.incoming.markDone}”. If an answer is wrong, open its request and press “${en.requests.return}”.`,
      alt: 'The list of new files from clients, each with its download.',
    },
  },
  ru: {
    folder: {
      heading: 'Разошлите папку',
      text: `Сложите файлы за месяц в одну папку, а внутри заведите папку на каждого клиента — с его кодом или названием. В разделе «${ru.batches.title}» нажмите «${ru.batches.sendFolder}» и выберите её. Пока ничего не отправляется.`,
      alt: 'Страница рассылки с областью, куда можно перетащить папку.',
    },
    plan: {
      heading: 'Проверьте план',
      text: `План показывает, какой файл кому уйдёт. Если Talon не уверен, файл задерживается, пока вы не укажете клиента; название папки запомнится на следующий месяц. Затем отправьте. Пока идёт обратный отсчёт, можно нажать «${ru.batches.undo}».`,
      alt: 'План: предложен клиент для папки, подсчитаны готовые к отправке и задержанные файлы.',
    },
    board: {
      heading: 'Следите за доставкой',
      text: `В разделе «${ru.board.title}» у каждого комплекта своя строка: видно, что клиент уже забрал. Уведомления и напоминания Talon отправляет сам.`,
      alt: 'Раздел доставки: строка на каждого клиента и число полученных документов.',
    },
    behind: {
      heading: 'Посмотрите, кто не забрал',
      text: `Такие клиенты перечислены на главной, ваши — первыми. Откройте строку, чтобы нажать «${ru.followUp.remind}» или «${ru.followUp.save}». Те, на кого напоминания не действуют, собраны с телефонами в разделе «${ru.board.calls}».`,
      alt: 'Список клиентов, которые забрали не всё, на главной странице.',
    },
    ask: {
      heading: 'Запросите файлы',
      text: `В разделе «${ru.requests.title}» нажмите «${ru.requests.ask}». Перечислите, что нужно, укажите срок и отметьте клиентов. Они получат список, и Talon будет напоминать, пока они не ответят.`,
      alt: 'Форма запроса с заголовком, тремя пунктами и сроком.',
    },
    incoming: {
      heading: 'Заберите файлы клиентов',
      text: `Всё, что присылают клиенты, попадает в раздел «${ru.incoming.title}». Скачайте файл и нажмите «${ru.incoming.markDone}». Если прислали не то, откройте запрос и нажмите «${ru.requests.return}».`,
      alt: 'Список новых файлов от клиентов, каждый можно скачать.',
    },
  },
};
