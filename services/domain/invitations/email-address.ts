import { domainToASCII } from 'node:url';
import { z } from 'zod';

/** As people paste it: `Name <name@example.com>` or `mailto:name@example.com`. */
const WRAPPED = /^(?:[^<>]*<([^<>]+)>|mailto:(.+))$/i;

/**
 * The one spelling under which an address is stored and looked up: in lower case, and with a domain
 * such as `пример.рф` in its ASCII form, which every mail server takes. Null if it is not one address.
 */
export function readEmailAddress(typed: string): string | null {
  const text = typed.replace(/\p{Cf}/gu, '').trim();
  const [, inBrackets, inLink] = WRAPPED.exec(text) ?? [];
  const [, mailbox, domain] =
    /^([^@\s]+)@([^@\s/?#%\\]+)$/.exec((inBrackets ?? inLink ?? text).trim()) ?? [];
  if (!mailbox || !domain) return null;
  const address = `${mailbox.toLowerCase()}@${domainToASCII(domain)}`;
  const isWhole = z.regexes.html5Email.test(address) && /@.+\..+/.test(address);
  return isWhole && address.length <= 254 ? address : null;
}
