import type { Office } from '../platform/config/settings.ts';
import { createFormats, type Formats } from '../platform/text/formats.ts';
import { inEachLanguage, type Language, type Translated } from '../platform/text/language.ts';

export interface Account {
  id: number;
  telegramId: number;
  language: Language;
}

/** Whom a message is for, and all that is needed to word it. */
export interface Reader {
  account: Account;
  office: Office;
  formats: Formats;
  /** A feature's wording in the account's language. */
  words: <Wording>(wording: Translated<Wording>) => Wording;
}

/** An account whose language is unknown reads the office's. */
export type ReaderOf = (
  account: Omit<Account, 'language'> & { language: Language | null },
) => Reader;

export function createReaders(office: Office): ReaderOf {
  const formats = inEachLanguage((language) => createFormats(language, office.timeZone));
  return ({ id, telegramId, language: known }) => {
    const language = known ?? office.language;
    return {
      account: { id, telegramId, language },
      office,
      formats: formats[language],
      words: (wording) => wording[language],
    };
  };
}
