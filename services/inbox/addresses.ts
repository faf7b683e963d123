import { INBOX_PATH } from '../domain/web-inbox/paths.ts';

const OWN_ADDRESS = new RegExp(`^${INBOX_PATH}(/[\\w-]+)*(\\?[!-~]*)?$`);

/** The address, if it is in the web inbox and a header can carry it. Otherwise the front page. */
export const ownAddress = (asked: string | null): string =>
  asked?.match(OWN_ADDRESS)?.[0] ?? INBOX_PATH;

/** The address with these parameters set. An empty value takes its parameter away. */
export function withQuery(address: string, parameters: Record<string, string | undefined>): string {
  const url = new URL(address, 'https://host');
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.pathname + url.search;
}
