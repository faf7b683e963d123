import type { Translated } from '../../platform/text/language.ts';

const en = {
  name: 'English',
  choose: 'Choose a language',
  chosen: 'I will write in English from now on.',
};

export const LANGUAGE_WORDING: Translated<typeof en> = {
  en,
  ru: { name: 'Русский', choose: 'Выберите язык', chosen: 'Теперь я буду писать по-русски.' },
};
