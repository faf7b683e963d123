import type { FailureReason } from '../../domain/media/job.ts';
import type { MediaPolicy } from '../../domain/media/policy.ts';
import type { Translated } from '../../platform/text/language.ts';
import type { Reader } from '../reader.ts';

type Lines = (facts: {
  size: string;
  duration: string;
  contact: string;
}) => Record<FailureReason, string>;

const FAILURE_WORDING: Translated<Lines> = {
  en: ({ size, duration, contact }) => ({
    unsupported: 'I found no video or track at this link, or I do not know this site.',
    private: 'This is private or needs a login. I can only fetch what is open to everybody.',
    gone: 'There is nothing at this link. It may have been deleted, or copied only in part.',
    drm: 'This is protected against copying (DRM), so I cannot fetch it.',
    'country-blocked': 'The site does not offer this in the country where my server is.',
    'unknown-host': 'There is no site with this name. Check the link for a typo.',
    live: 'This is a live stream or a radio station. I can only fetch a finished recording.',
    playlist: 'This is a playlist or a channel. Send a link to one video or track.',
    'too-long': `This is too long. The limit is ${duration}.`,
    'too-large': `This is too large. The limit is ${size}; a lower quality in /settings may fit.`,
    empty: 'The site sent an empty file.',
    'not-media': 'What is at this link is not a video or a recording that I can read.',
    'forbidden-address': 'This link leads to an address that is not on the public internet.',
    'not-found': 'I could not find this very recording. Check the artist and the title.',
    'no-open-copy': 'I found this recording, but every copy is private, deleted or unreadable.',
    cancelled: 'Cancelled.',
    off: 'Sorry, the office has switched off videos and tracks, so I cannot fetch this.',
    blocked:
      'The site would not show this to my server. If the link opens for you without a login, the site is blocking me: please try again later.',
    'needs-cookies': `This site gives videos only to signed-in visitors, and I am not signed in there. The office can set that up: ${contact}`,
    'timed-out': 'Sorry, this took too long, and I had to stop. Please try again later.',
    'source-failed': 'The site did not give me the file. Please try again later.',
    'no-room': 'Sorry, there is no room for more downloads just now. Please try again later.',
    fault: 'Something went wrong on our side. Please try again later.',
  }),
  ru: ({ size, duration, contact }) => ({
    unsupported: 'По этой ссылке не нашлось ни видео, ни трека, или этот сайт мне незнаком.',
    private: 'Запись закрыта или требует входа. Я скачиваю только то, что доступно всем.',
    gone: 'По этой ссылке ничего нет. Возможно, запись удалили или ссылка скопирована не целиком.',
    drm: 'Запись защищена от копирования (DRM), скачать её я не могу.',
    'country-blocked': 'В стране, где стоит мой сервер, сайт эту запись не показывает.',
    'unknown-host': 'Сайта с таким именем нет. Проверьте, нет ли в ссылке опечатки.',
    live: 'Это прямой эфир или радио. Я скачиваю только готовые записи.',
    playlist: 'Это плейлист или канал. Пришлите ссылку на одно видео или трек.',
    'too-long': `Запись слишком длинная. Предел — ${duration}.`,
    'too-large': `Файл слишком большой. Предел — ${size}; попробуйте качество пониже в /settings.`,
    empty: 'Сайт прислал пустой файл.',
    'not-media': 'По этой ссылке не видео и не аудиозапись, либо файл повреждён.',
    'forbidden-address': 'Эта ссылка ведёт на адрес за пределами открытого интернета.',
    'not-found': 'Именно эту запись найти не удалось. Проверьте исполнителя и название.',
    'no-open-copy': 'Запись нашлась, но все её копии закрыты, удалены или повреждены.',
    cancelled: 'Отменено.',
    off: 'Извините, офис отключил скачивание видео и треков, поэтому прислать этот файл я не могу.',
    blocked:
      'Сайт не показал эту запись моему серверу. Если у вас ссылка открывается без входа, значит, сайт меня блокирует: попробуйте позже.',
    'needs-cookies': `Этот сайт отдаёт видео только после входа, а я туда не вошёл. Настроить вход может офис: ${contact}`,
    'timed-out': 'Извините, это заняло слишком много времени. Попробуйте позже.',
    'source-failed': 'Сайт не отдал файл. Попробуйте позже.',
    'no-room': 'Извините, для новых загрузок сейчас нет места. Попробуйте позже.',
    fault: 'У нас что-то пошло не так. Попробуйте позже.',
  }),
};

export function failureLine(
  { words, formats, office }: Reader,
  reason: FailureReason,
  { maxSize, maxDuration }: MediaPolicy,
): string {
  const limits = { size: formats.size(maxSize), duration: formats.duration(maxDuration) };
  return words(FAILURE_WORDING)({ ...limits, contact: office.contact })[reason];
}
