import type { Translated } from '../../platform/text/language.ts';

const en = {
  choose: 'Choose a language',
  chosen: 'I will write in English from now on.',
};

export const LANGUAGE_WORDING: Translated<typeof en> = {
  en,
  ru: { choose: 'Выберите язык', chosen: 'Теперь я буду писать по-русски.' },
};
