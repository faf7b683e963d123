import { clientCode, type Client } from '../../../domain/directory/clients.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Reader, Visit } from '../page.ts';
import { choice } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { WordedProblem } from '../refusal-text.ts';
import { refused } from '../refusals.ts';
import { tickList } from './tick-list.ts';
import { ADMIN_WORDING } from './wording.ts';

/** Clients' codes. Null is the whole office. */
type Limits = readonly string[] | null;

const CODES_TOLD = 5;

const folded = (code: string): string => code.normalize('NFC').toLowerCase();

export const readClients = ({ call }: Visit): Promise<Client[]> =>
  readAll('clients', (query) => call('listClients', { query }));

const postedCodes = ({ form }: Visit): string[] => [
  ...form.getAll('clients'),
  ...(form.get('codes')?.match(/[^\s,;]+/g) ?? []),
];

/** Only a form that says so, or names no client at all, gives the whole office. */
export function postedLimits(visit: Visit): Limits {
  const [reach, codes] = [visit.form.get('reach'), postedCodes(visit)];
  return reach === 'all' || (reach === null && codes.length === 0) ? null : codes;
}

function some(codes: readonly string[]): string {
  return codes.slice(0, CODES_TOLD).join(', ') + (codes.length > CODES_TOLD ? '…' : '');
}

/** For `catch`. Among hundreds of pasted codes, "no such client" is no help unless it says which. */
export const namingUnknownCodes =
  (visit: Visit) =>
  async (error: unknown): Promise<never> => {
    const problem = refused(error);
    if (problem.kind !== 'unknown-client' && problem.kind !== 'invalid-request') throw problem;
    const known = new Set((await readClients(visit)).map(({ code }) => folded(code)));
    const unknown = (postedLimits(visit) ?? []).filter(
      (code) => !clientCode.safeParse(code).success || !known.has(folded(code)),
    );
    if (unknown.length === 0) throw problem;
    throw new WordedProblem(
      problem.kind,
      ADMIN_WORDING[visit.language].unknownCodes(some(unknown)),
    );
  };

interface Holder {
  kind: 'member' | 'key';
  id?: string;
  limits: Limits;
}

/** The view needs `tick-list.js` among its assets. */
export function limitFields(visit: Visit, clients: Client[], { kind, id, limits }: Holder): Html {
  const words = ADMIN_WORDING[visit.language];
  const isLimited = limits !== null;
  const ticked = new Set(limits);
  const isOwn = ({ responsible }: Client): boolean => id !== undefined && responsible?.id === id;
  const rank = (client: Client): number => (ticked.has(client.code) ? 0 : isOwn(client) ? 1 : 2);
  const boxes = clients
    .toSorted((a, b) => rank(a) - rank(b))
    .map((client) => {
      const { code, name } = client;
      const label = html`${name} <small>${code}${isOwn(client) && ` · ${words.reachedAnyway}`}</small>`;
      return choice('checkbox', 'clients', code, label, ticked.has(code));
    });
  return html`<fieldset class="limits"><legend>${words.clients}</legend>
${choice('radio', 'reach', 'all', words.wholeOffice, !isLimited)}
${choice('radio', 'reach', 'some', words.someClients, isLimited)}
<div class="nested"><p class="soft">${kind === 'member' && words.alsoOwn} ${words.limitedLoses}</p>
${tickList(visit, boxes)}
<label class="field below"><span>${words.codes}</span><textarea name="codes" rows="3"></textarea><small>${words.codesHint}</small></label>
</div></fieldset>`;
}

export function limitsWords({ language }: Reader, limits: Limits, kind: Holder['kind']): Content {
  const words = ADMIN_WORDING[language];
  if (limits === null) return words.wholeOffice;
  if (kind === 'member' && limits.length === 0) return words.onlyOwn;
  return html`${words.chosenCount(limits.length)}${kind === 'member' && words.andOwn}<small>${some(limits)}</small>`;
}
