export const LANGUAGES = ['en', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

/** One value for each language. The type checker refuses a wording that lacks a phrase. */
export type Translated<T> = Record<Language, T>;

/** Which of our languages a tag such as `ru-RU` names, if any. */
export function languageOf(tag: string | null | undefined): Language | undefined {
  const primary = tag?.toLowerCase().split('-')[0];
  return LANGUAGES.find((language) => language === primary);
}
