import { html } from '../platform/text/html.ts';
import { languagesBeside } from '../platform/text/language.ts';
import { layout } from './layout.ts';
import { messageMarkup, type Site } from './pages.ts';
import { WORDING } from '../domain/links/page-wording.ts';

export { PAGE_SECURITY_POLICY } from './layout.ts';

/** Pages that nginx serves without the issuer. It cannot pick a language, so all are shown. */
export function staticPages({
  office,
}: Pick<Site, 'office'>): Record<'unavailable' | 'tooMany', string> {
  const { language } = office;
  const languages = [language, ...languagesBeside(language)];
  const page = (name: 'unavailable' | 'tooMany'): string =>
    layout(
      {
        language,
        title: `${WORDING[language][name].heading} · ${office.name}`,
        header: html`${office.name}`,
        footer: WORDING[language].contact(office.contact),
      },
      html`${languages.map((each) => html`<section lang="${each}">${messageMarkup(WORDING[each][name])}</section>`)}`,
    );
  return { unavailable: page('unavailable'), tooMany: page('tooMany') };
}
