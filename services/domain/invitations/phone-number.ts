import { isSupportedCountry, parsePhoneNumberFromString as parse } from 'libphonenumber-js/min';

/** A number as staff type it, in E.164. Null if it is not one whole number. */
export function readPhoneNumber(typed: string, country: string): string | null {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();
  const defaultCountry = isSupportedCountry(country) ? country : undefined;
  const asDialled = parse(text, { defaultCountry, extract: false });
  const isInternational = /^\(?\+/.test(text);
  if (isInternational ? asDialled?.isPossible() : asDialled?.isValid()) {
    return asDialled!.ext ? null : asDialled!.number;
  }
  // A foreign number with its plus left out, or with 00 in its place.
  const abroad = parse(`+${text.replace(/^00|^\(\+/, '')}`, { extract: false });
  return abroad?.isValid() && !abroad.ext ? abroad.number : null;
}

/** Telegram always gives the country code, and only some of its apps the plus. */
export function readSharedNumber(shared: string): string | null {
  return parse(`+${shared.replace(/\D/g, '')}`)?.number ?? null;
}
