import type { Link } from '../domain/links/link.ts';
import type { Language, Translated } from '../platform/text/language.ts';
import { BUNDLE_WORDING } from './bundle-wording.ts';
import { WORDING, type Wording } from '../domain/links/page-wording.ts';

/** Replaces each mention of the bot, for a link that was made in the web inbox. */
const FOR_WEB_INBOX: Translated<(words: Wording) => Partial<Wording>> = {
  en: ({ reissued, notHolder, superseded, budget }) => {
    const again = 'Start the download again from your documents.';
    return {
      openBot: 'My documents',
      ifThatFails: 'If that fails too:',
      reissued: {
        ...reissued,
        text: 'A newer link has replaced it.',
        advice: 'You can get another.',
      },
      notHolder: {
        ...notHolder,
        text: `It goes on only in the browser or on the network where it began. ${again}`,
      },
      superseded: { ...superseded, text: again },
      budget: { ...budget, text: again },
      limit: (time) => `You have reached the limit of new links, and can ask again from ${time}.`,
    };
  },
  ru: ({ reissued, notHolder, superseded, budget }) => {
    const again = 'Начните загрузку заново из списка документов.';
    return {
      openBot: 'Мои документы',
      ifThatFails: 'Если и это не помогло:',
      reissued: { ...reissued, text: 'Вместо неё выдана новая.' },
      notHolder: {
        ...notHolder,
        text: `Продолжить её можно только в том браузере или в той сети, где она началась. ${again}`,
      },
      superseded: { ...superseded, text: again },
      budget: { ...budget, text: again },
      limit: (time) => `Лимит новых ссылок исчерпан. Следующую можно запросить после ${time}.`,
    };
  },
};

export function wordsFor(language: Language, link?: Link): Wording {
  const words = (link?.bundle ? BUNDLE_WORDING : WORDING)[language];
  return link?.inWebInbox ? { ...words, ...FOR_WEB_INBOX[language](words) } : words;
}
