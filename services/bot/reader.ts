import type { Office } from '../platform/config/settings.ts';
import { createFormats, type Formats } from '../platform/text/formats.ts';
import { inEachLanguage, type Language, type Translated } from '../platform/text/language.ts';

/** An account of any channel. */
export interface AnyAccount {
  id: number;
  language: Language;
}

export interface Account extends AnyAccount {
  telegramId: number;
}

/** Whom a message is for, and all that is needed to word it. */
export interface Reader<Of extends AnyAccount = Account> {
  account: Of;
  office: Office;
  formats: Formats;
  /** A feature's wording in the account's language. */
  words: <Wording>(wording: Translated<Wording>) => Wording;
}

/** An account whose language is unknown reads the office's. */
export type ReaderOf = <Known extends { id: number; language: Language | null }>(
  account: Known,
) => Reader<Known & { language: Language }>;

export function createReaders(office: Office): ReaderOf {
  const formats = inEachLanguage((language) => createFormats(language, office.timeZone));
  return (account) => {
    const language = account.language ?? office.language;
    return {
      account: { ...account, language },
      office,
      formats: formats[language],
      words: (wording) => wording[language],
    };
  };
}
