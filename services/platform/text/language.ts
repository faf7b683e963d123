/**
 * The languages that clients and staff read. To add one, add its line here and run `npm run types`:
 * the compiler names each wording that lacks its translation.
 */
export const LANGUAGE = {
  en: { ownName: 'English', locale: 'en-GB' },
  ru: { ownName: 'Русский', locale: 'ru-RU' },
};
export type Language = keyof typeof LANGUAGE;
export const LANGUAGES = Object.keys(LANGUAGE) as Language[];

/** One value for each language. The type checker refuses a wording that lacks a phrase. */
export type Translated<T> = Record<Language, T>;

export function inEachLanguage<T>(make: (language: Language) => T): Translated<T> {
  const entries = LANGUAGES.map((language) => [language, make(language)]);
  return Object.fromEntries(entries) as Translated<T>;
}

export function languagesBeside(language: Language): Language[] {
  return LANGUAGES.filter((other) => other !== language);
}

/** Which of our languages a tag such as `ru-RU` names, if any. */
export function languageOf(tag: string | null | undefined): Language | undefined {
  const primary = tag?.toLowerCase().split('-')[0];
  return LANGUAGES.find((language) => language === primary);
}
