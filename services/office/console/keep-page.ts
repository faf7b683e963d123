import { unescape } from 'node:querystring';
import { may } from '../../domain/access/principal.ts';
import { html } from '../../platform/text/html.ts';
import { Problem } from '../problems.ts';
import { refusalNotice, showsRefusal } from './forms.ts';
import { CONSOLE_ROOT, queryOf, type View, type Visit } from './page.ts';
import { PAGES } from './pages.ts';
import { noPost } from './read-post.ts';
import { refusalText } from './refusal-text.ts';
import { refused, statusOf } from './refusals.ts';

const SHOWN = PAGES.filter(({ method }) => method === 'get').map((page) => ({
  page,
  pattern: new RegExp(`^${CONSOLE_ROOT}${page.path.replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));
/** No page lies deeper. */
const MAX_SEGMENTS = 8;

/** As in `/console/clients/7/name`, `/console/clients/7`, `/console/clients`. */
function upwards({ pathname }: URL): string[] {
  const segments = pathname.split('/', MAX_SEGMENTS);
  return segments.map((_, cut) => segments.slice(0, segments.length - cut).join('/')).slice(0, -2);
}

/** Where the member was, most likely first. That page may itself be gone, as an erased client's is. */
function placesOf({ url, form }: Visit, isPost: boolean): string[] {
  const paths = upwards(url);
  if (isPost) return [form.get('page') ?? [], paths].flat();
  return url.search ? paths : paths.slice(1);
}

async function show(
  asked: Visit,
  place: string,
  refusal: Visit['refusal'],
): Promise<[View, Visit] | null> {
  const url = URL.parse(place, asked.url.origin);
  const shown = url && SHOWN.find(({ pattern }) => pattern.test(url.pathname));
  if (!shown || !may(asked.staff, shown.page.right)) return null;
  const encoded = Object.entries(shown.pattern.exec(url.pathname)!.groups ?? {});
  const params = Object.fromEntries(encoded.map(([name, value]) => [name, unescape(value)]));
  const visit = { ...asked, ...noPost(), url, params, query: queryOf(url), refusal };
  const reply = await Promise.resolve(visit)
    .then((own) => shown.page.handle(own))
    .catch(refused);
  return reply instanceof Problem || !('content' in reply) ? null : [reply, visit];
}

/**
 * The page on which a form or a filter was refused, drawn afresh. The form itself says why and holds
 * what was typed: see `forms.ts`. If it is a mere button, or is no longer on the page, the reason
 * stands at the top. Null if there is no such page.
 */
export async function keepPage(
  asked: Visit,
  problem: Problem,
  isPost: boolean,
): Promise<[View, Visit] | null> {
  const { url, form } = asked;
  const refusal = isPost
    ? { problem, action: url.pathname, typed: form }
    : { problem, action: null, typed: url.searchParams };
  for (const place of new Set(placesOf(asked, isPost))) {
    const shown = await show(asked, place, refusal);
    if (!shown) continue;
    const [view, visit] = shown;
    const top = !showsRefusal(view.content) && refusalNotice(refusalText(visit, problem));
    return [{ ...view, status: statusOf(problem), content: html`${top}${view.content}` }, visit];
  }
  return null;
}
